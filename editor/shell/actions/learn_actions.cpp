// The lab and the course.
#include "editor/shell/actions/action_groups.hpp"
#include "editor/shell/actions/action_table.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

void study_pair(Editor& e) {
  const auto pair = e.shown.pair();
  if (!pair) return;
  const Snapshot& snapshot = e.shown.snapshot();
  const World& world = *snapshot.world;
  const Point closing =
      snapshot.velocity(pair->first).value_or(Point{}) - snapshot.velocity(pair->second).value_or(Point{});
  e.learning.open_lab(
      {{lab_shape_of(snapshot.silhouette(pair->first)), lab_shape_of(snapshot.silhouette(pair->second))},
       {world.body(pair->first).name, world.body(pair->second).name},
       closing});
}

}  // namespace

std::vector<Action> learn_actions(Editor& e) {
  Learning& learning = e.learning;
  const auto in_lab = [&learning] { return learning.lab.has_value(); };
  const auto action = [](const char* id, const char* label, const char* icon, const char* help,
                         std::function<void()> run, std::function<bool()> enabled = {},
                         Shortcut shortcut = {}) {
    return Action{id, label, shortcut, with_panels, std::move(run), std::move(enabled), {}, icon, help};
  };
  return {
      action("learn", "The course", icon::learn,
             "A short course on the separating axis test, which ends with your own code",
             [&learning] { learning.open_course(); }),
      action("free_lab", "The lab", icon::lab, "Any two shapes, with every view of the test",
             [&learning] { learning.open_free_lab(); }),
      action(
          "study_pair", "Open this pair in the lab", icon::lab,
          "Study these two shapes as they are now, with every view of the test", [&e] { study_pair(e); },
          [&e] { return e.shown.pair().has_value(); }, ctrl('L')),
      action(
          "try_lesson", "Try the lesson", icon::learn, "See it as a learner will",
          [&e] { e.learning.open_lesson(e.editing.scene(), ""); },
          [&e] { return e.editing.scene().about.lesson.has_value(); }),
      action(
          "lesson_back", "Back", icon::back, "The lesson before", [&learning] { learning.go_back(); },
          [&learning] { return learning.can_go_back(); }),
      action(
          "lesson_next", "Next", icon::forward, "The next lesson. After the last comes the lab",
          [&learning] { learning.go_on(); }, in_lab),
      action(
          "lab_again", "Start again", icon::restart, "Put the shapes back as they were",
          [&learning] { learning.start_again(); }, in_lab),
      action(
          "examine", "Test", icon::play, "Try your code against ours, on thousands of pairs",
          [&learning] { learning.examine(); },
          [&learning] { return learning.lab && learning.lab->view == LabView::code; }, {key::function(9)}),
      action(
          "close_lab", "Close", icon::close, "Go back to the scene", [&learning] { learning.close(); },
          in_lab),
  };
}

bool suits_the_lab(const Action& action) {
  constexpr std::string_view ids =
      " learn free_lab lesson_back lesson_next lab_again examine close_lab new new_platformer open quit "
      "save save_as copy_link larger smaller help ";
  return ids.find(' ' + action.id + ' ') != std::string_view::npos;
}

}  // namespace shadowbox
