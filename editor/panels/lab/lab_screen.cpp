// What every view of the lab has: its bar, the lesson's words and the field.
#include <fmt/core.h>

#include "core/scene/lessons.hpp"
#include "editor/panels/lab/lab_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

void course_buttons(Widgets& ui, Learning& learning, const Actions& actions) {
  actions.button(ui, "lesson_back", actions.look("lesson_back"));
  const auto current = learning.course_index();
  for (std::size_t i = 0; current && i < course_lessons.size(); ++i) {
    ImGui::SameLine(0, static_cast<float>(ui.px(i == 0 ? 8 : 2)));
    const bool is_done = learning.is_course_lesson_done(i);
    const std::string number = std::to_string(i + 1);
    if (ui.button(number.c_str(),
                  {.text = number,
                   .tip = fmt::format("{}{}", Learning::course_title(i), is_done ? " (done)" : ""),
                   .lit = i == *current,
                   .flat = true,
                   .width = ui.px(27)}))
      learning.open_course_lesson(i);
    const Rect area = Widgets::last_item();
    if (is_done)
      Widgets::fill({{area.min.x + ui.px(5), area.max.y - ui.px(2)}, {area.max.x - ui.px(5), area.max.y}},
                    theme::apart);
  }
  ImGui::SameLine(0, static_cast<float>(ui.px(8)));
  Button next = actions.look("lesson_next");
  next.icon_last = true;
  next.lit = learning.lab && learning.lab->is_done;
  actions.button(ui, "lesson_next", next);
}

void view_tabs(Widgets& ui, Lab& lab) {
  for (const auto& [view, title] : {std::pair{LabView::xy, "X and Y"},
                                    {LabView::plot, "Any axis"},
                                    {LabView::axes, "Normals"},
                                    {LabView::steps, "Steps"},
                                    {LabView::push_out, "Push-out"},
                                    {LabView::motion, "Motion"},
                                    {LabView::code, "Your code"}}) {
    if (!ui.tab(lab_view_names[static_cast<std::size_t>(view)].data(), title, lab.view == view)) continue;
    const bool needs_other_room = (lab.view == LabView::motion) != (view == LabView::motion);
    lab.view = view;
    lab.chosen_axis.reset();
    if (needs_other_room) lab.fit();
  }
  Widgets::space({});
}

std::string task_words(const Lab& lab) {
  const Lesson lesson = lab.about.lesson.value_or(Lesson{});
  if (lab.is_done) return "Done. " + lesson.after;
  return lesson.prompt.empty() ? std::string(row_of(lesson.task).prompt) : lesson.prompt;
}

}  // namespace

void lab_bar(Widgets& ui, Learning& learning, const Actions& actions) {
  const Widgets::Scope scope(ui, "lab");
  if (!learning.lab) return;
  const bool is_lesson = learning.lab->about.lesson.has_value();
  is_lesson ? course_buttons(ui, learning, actions) : view_tabs(ui, *learning.lab);
  const std::array<const char*, 3> ids{"lab_again", is_lesson ? "free_lab" : "learn", "close_lab"};
  double width = 0;
  for (const char* id : ids) width += ui.width_of(actions.look(id)) + ui.px(6);
  Widgets::align_right(width - ui.px(6));
  for (const char* id : ids) {
    actions.button(ui, id, actions.look(id));
    ImGui::SameLine(0, static_cast<float>(ui.px(6)));
  }
}

double lesson_height(Widgets& ui, const Lab& lab, double width) {
  if (!lab.about.lesson) return 0;
  // It has room for the task before it is done and after, so that the field does not move under a drag.
  const Lesson& lesson = *lab.about.lesson;
  const double wrap = width - ui.px(20);
  const double task = std::max(
      ui.measure(lesson.prompt.empty() ? row_of(lesson.task).prompt : lesson.prompt, Type::strong, wrap).y,
      ui.measure("Done. " + lesson.after, Type::strong, wrap).y);
  return ui.measure("A", Type::title).y + ui.measure(lab.about.note, Type::body, width).y + ui.px(12) +
         (lesson.task == LessonTask::none ? 0 : task + ui.px(22));
}

void lesson_card(Widgets& ui, const Lab& lab) {
  const Widgets::Scope scope(ui, "lesson");
  ui.paragraph(ui.fitted(lab.about.name, Widgets::room(), Type::title), theme::text, Type::title);
  ui.paragraph(lab.about.note, theme::text, Type::body);
  if (!lab.about.lesson || lab.about.lesson->task == LessonTask::none) return;
  ui.plate(task_words(lab), lab.is_done ? theme::apart : theme::accent_bright);
  ui.mark(lab.is_done ? "done" : "task");
}

void lab_hint(Widgets& ui, const Learning& learning, const Prompts& prompts) {
  if (!prompts.notice.empty() && prompts.notice_is_warning)
    return ui.text(prompts.notice, theme::fault, Type::small);
  ui.text(learning.lab && learning.lab->view == LabView::line
              ? "Drag A or B along the line"
              : "Drag a shape, a corner, or the knob that turns it     Shift whole pixels and steps of 15°   "
                "  Ctrl no snapping     Wheel zoom     Right drag pan",
          theme::muted, Type::small);
}

void lab_field(Widgets& ui, Learning& learning) {
  if (!learning.lab) return;
  Lab& lab = *learning.lab;
  const Point size = to_point(ImGui::GetContentRegionAvail());
  ImGui::InvisibleButton("lab_field", to_imgui(Point{std::max(size.x, 1.0), std::max(size.y, 1.0)}),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark("lab_field");
  lab.set_area(Widgets::last_item(), ui.scale());
  const ImGuiIO& io = ImGui::GetIO();
  const Point pointer = to_point(io.MousePos);
  if (learning.drag) {
    learning.drag->drag(lab, pointer, io.KeyShift, io.KeyCtrl);
    if (!io.MouseDown[0]) learning.drag.reset();
    return;
  }
  lab.grip = ImGui::IsItemHovered() ? grip_at(lab, pointer) : std::nullopt;
  if (lab.grip && ImGui::IsMouseClicked(0)) {
    learning.drag.emplace(lab, *lab.grip, pointer);
    return;
  }
  const bool pans = ImGui::IsItemActive() && !ImGui::IsItemActivated() && to_point(io.MouseDelta) != Point{};
  const int notches = ImGui::IsItemHovered() ? static_cast<int>(std::lround(io.MouseWheel)) : 0;
  if (pans) lab.camera.pan(to_point(io.MouseDelta));
  if (notches != 0) lab.camera.zoom_at(pointer, notches);
  lab.is_fitted = lab.is_fitted && !pans && notches == 0;
}

}  // namespace shadowbox
