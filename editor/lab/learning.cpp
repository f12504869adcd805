#include "editor/lab/learning.hpp"

#include <algorithm>

#include "assets/assets.hpp"
#include "core/formats/open_scene.hpp"
#include "core/scene/lessons.hpp"

namespace shadowbox {
namespace {

std::string course_source(std::size_t index) {
  return std::string(builtin_prefix) + std::string(course_lessons[index]);
}

}  // namespace

void Learning::open_course() {
  std::size_t index = 0;
  while (index < course_lessons.size() && is_course_lesson_done(index)) ++index;
  open_course_lesson(index % course_lessons.size());
}

void Learning::open_course_lesson(std::size_t index) {
  earlier_.clear();
  open_source(course_source(index));
}

bool Learning::open_source(const std::string& source) {
  const auto opened = open_scene(source);
  const bool is_lesson = opened && opened->file.scene.about.lesson;
  auto made = is_lesson ? Lab::of_lesson(opened->file.scene) : Error{"this scene is not a lesson"};
  if (!made) {
    prompts_.alert("The lesson cannot be opened",
                   opened ? source + ": " + made.error().message : opened.error().message);
    return false;
  }
  at_first_ = *std::move(made);
  source_ = source;
  start_again();
  return true;
}

void Learning::open_lesson(const Scene& scene, std::string source) {
  auto made = Lab::of_lesson(scene);
  if (!made)
    return prompts_.alert("The lesson cannot be opened", "It is not ready: " + made.error().message + '.');
  open_lab(*std::move(made));
  source_ = std::move(source);
}

void Learning::open_free_lab() {
  Lab free({shape_in_form(LabForm::pentagon, {240, 220}, 85),
            shape_in_form(LabForm::box, {390, 270}, 95).turned(-25)},
           {"A", "B"});
  free.view = LabView::plot;
  open_lab(std::move(free));
}

void Learning::open_lab(Lab pair) {
  close();
  at_first_ = std::move(pair);
  start_again();
}

void Learning::close() {
  lab.reset();
  drag.reset();
  source_.clear();
  earlier_.clear();
}

std::optional<std::size_t> Learning::course_index() const {
  for (std::size_t i = 0; i < course_lessons.size(); ++i) {
    if (source_ == course_source(i)) return i;
  }
  return std::nullopt;
}

const std::string& Learning::course_title(std::size_t index) {
  static const std::vector<std::string> titles = [] {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < course_lessons.size(); ++i) {
      const auto opened = open_scene(course_source(i));
      all.push_back(opened ? opened->file.scene.about.name : "");
    }
    return all;
  }();
  return titles[index];
}

bool Learning::is_course_lesson_done(std::size_t index) const {
  return (preferences_.lessons_done >> index & 1) != 0;
}

void Learning::go_back() {
  if (earlier_.empty()) return open_course_lesson(course_index().value_or(1) - 1);
  std::tie(source_, at_first_) = earlier_.back();
  earlier_.pop_back();
  start_again();
}

void Learning::go_on() {
  if (!at_first_) return;
  if (at_first_->about.next.empty()) return open_free_lab();
  std::pair here{source_, *at_first_};
  if (open_source(here.second.about.next)) earlier_.push_back(std::move(here));
}

void Learning::start_again() {
  const std::optional<LabView> view =
      lab && at_first_ && !at_first_->about.lesson ? std::optional{lab->view} : std::nullopt;
  lab = at_first_;
  if (lab && view) lab->view = *view;
  drag.reset();
}

std::string& Learning::code() {
  if (preferences_.own_overlap.empty()) preferences_.own_overlap = asset("lessons/starter.lua");
  return preferences_.own_overlap;
}

void Learning::examine() {
  if (!lab) return;
  lab->examined_code = code();
  lab->exam = examine_own_overlap(code());
  lab->own_answer.reset();
  lab->exam_group.reset();
  const auto wrong =
      std::ranges::find_if(lab->exam, [](const GroupResult& group) { return group.first_wrong.has_value(); });
  if (wrong != lab->exam.end()) show_wrong_pair(static_cast<std::size_t>(wrong - lab->exam.begin()));
}

void Learning::show_wrong_pair(std::size_t group) {
  if (!lab || !lab->exam[group].first_wrong) return;
  lab->is_split = false;
  lab->set_shapes(exam_groups()[group].pairs[*lab->exam[group].first_wrong].shapes);
  lab->names = {"A", "B"};
  lab->exam_group = group;
}

void Learning::update() {
  if (!lab) return;
  lab->check_task();
  if (const auto index = course_index(); index && lab->is_done) preferences_.lessons_done |= 1 << *index;
  if (lab->view != LabView::code || lab->exam.empty()) return;
  if (const LabPair pair = lab->tested(); !lab->own_answer || lab->own_answer->first != pair)
    lab->own_answer = {pair, ask_own_overlap(lab->examined_code, pair)};
}

}  // namespace shadowbox
