#pragma once

// The words of a scene's `lesson`. docs/learning.md says what each means.

#include <array>
#include <shadowbox/scene.hpp>
#include <string_view>

namespace shadowbox {

inline constexpr std::array<std::string_view, 9> lab_view_names{"line",  "xy",       "lamp",   "plot", "axes",
                                                                "steps", "push_out", "motion", "code"};

struct TaskRow {
  std::string_view name;
  /// What the learner is asked, unless the lesson has its own words.
  std::string_view prompt;
  /// The view in which it is done, if only one will do.
  std::optional<LabView> view{};
};

/// In the order of the enumeration.
inline constexpr std::array task_rows{
    TaskRow{"none", ""},
    TaskRow{"overlap", "Drag the shapes until they overlap."},
    TaskRow{"touch", "Drag the shapes until they touch, and no further."},
    TaskRow{"one_axis", "Make the shadows overlap on one of X and Y, but not on the other."},
    TaskRow{"hidden_gap", "Make the shadows overlap on both X and Y while the shapes stay apart."},
    TaskRow{"gap", "Turn the axis until there is a gap between the shadows.", LabView::lamp},
    TaskRow{"normal_gap", "Turn the axis onto a normal that has a gap.", LabView::plot},
    TaskRow{"last_step", "Step through the test until it returns.", LabView::steps},
    TaskRow{"least_push", "Choose the axis with the shortest way out.", LabView::push_out},
    TaskRow{"corner_gap", "Place the circle so that only the axis through a corner has a gap."},
    TaskRow{"split", "Find a place where the test is wrong, and then split the shape."},
    TaskRow{"tunnel", "Make a move that starts and ends clear of B, yet goes through it.", LabView::motion},
    TaskRow{"code", "Write overlap(a, b) so that it passes every test.", LabView::code},
};

constexpr const TaskRow& row_of(LessonTask task) { return task_rows[static_cast<std::size_t>(task)]; }

inline constexpr auto task_names = [] {
  std::array<std::string_view, task_rows.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = task_rows[i].name;
  return names;
}();

/// Whether a learner can do the task in this view. The plot has a lamp too.
constexpr bool can_be_done_in(LessonTask task, LabView view) {
  const std::optional<LabView> needed = row_of(task).view;
  return !needed || needed == view || (needed == LabView::lamp && view == LabView::plot);
}

/// The lessons of the built-in course, in order, as presets are named.
inline constexpr std::array<std::string_view, 11> course_lessons{
    "learn-intervals", "learn-boxes",   "learn-turning", "learn-dot-product", "learn-normals", "learn-loop",
    "learn-push-out",  "learn-circles", "learn-concave", "learn-motion",      "learn-code"};

}  // namespace shadowbox
