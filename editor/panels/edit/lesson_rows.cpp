// What makes a scene a lesson, for a teacher.
#include "core/scene/lessons.hpp"
#include "editor/panels/edit/edit_panels.hpp"

namespace shadowbox {

void lesson_rows(Widgets& ui, const SceneParts& parts) {
  const Widgets::Scope scope(ui, "lesson");
  About about = parts.editing.scene().about;
  if (ui.checkbox("is_lesson", "This scene is a lesson", about.lesson.has_value()))
    about.lesson = about.lesson ? std::nullopt : std::optional{Lesson{}};
  ui.tip(
      "It then opens in the lab, with its name and its note. Its first two bodies are the shapes A and B.");
  if (auto& lesson = about.lesson) {
    ui.label("Shows", "The part of the lab that the learner sees.");
    if (const auto view = ui.choice("shows", lab_view_names, static_cast<std::size_t>(lesson->shows))) {
      lesson->shows = static_cast<LabView>(*view);
      if (!can_be_done_in(lesson->task, lesson->shows)) lesson->task = LessonTask::none;
    }
    ui.label("Task", "What the program looks out for, to say that the lesson is done.");
    if (const auto task = ui.choice("task", task_names, static_cast<std::size_t>(lesson->task))) {
      lesson->task = static_cast<LessonTask>(*task);
      if (!can_be_done_in(lesson->task, lesson->shows))
        lesson->shows = row_of(lesson->task).view.value_or(lesson->shows);
    }
    if (lesson->task != LessonTask::none) {
      ui.paragraph(row_of(lesson->task).prompt);
      ui.label("Prompt", "Your own words for the task.");
      if (auto text = ui.text_field("prompt", lesson->prompt)) lesson->prompt = *std::move(text);
      ui.label("After", "Shown once the task is done.");
      if (auto text = ui.text_field("after", lesson->after)) lesson->after = *std::move(text);
    }
    Button look = parts.actions.look("try_lesson");
    look.width = std::max(Widgets::room(), 1.0);
    parts.actions.button(ui, "try_lesson", look);
  }
  if (about != parts.editing.scene().about) parts.editing.change("Change the lesson", {.about = about});
}

}  // namespace shadowbox
