// The parts of the lab's screen. Each fills the current Dear ImGui window.
#pragma once

#include "editor/lab/learning.hpp"
#include "editor/widgets/actions.hpp"

namespace shadowbox {

/// Back, the course's lessons and Next, or in the free lab its views.
void lab_bar(Widgets& ui, Learning& learning, const Actions& actions);
/// The lesson's title, sentences and task. They take this much room.
double lesson_height(Widgets& ui, const Lab& lab, double width);
void lesson_card(Widgets& ui, const Lab& lab);
/// Takes the pointer over the shapes.
void lab_field(Widgets& ui, Learning& learning);
/// For the status bar.
void lab_hint(Widgets& ui, const Learning& learning, const Prompts& prompts);
/// The numbers of the lab's view.
void lab_panel(Widgets& ui, Learning& learning, const Actions& actions);

// The parts of that for each view.
void interval_rows(Widgets& ui, const Lab& lab);
void dot_product_rows(Widgets& ui, const Lab& lab);
void gap_plot(Widgets& ui, Lab& lab);
void axis_list(Widgets& ui, Lab& lab);
void step_rows(Widgets& ui, Lab& lab);
void motion_rows(Widgets& ui, Lab& lab);
void own_code_rows(Widgets& ui, Learning& learning, const Actions& actions);

/// Above 0 for a gap, 0 for a touch, and below 0 for an overlap.
inline Color color_of_gap(double gap) {
  return gap < 0 ? theme::overlap : (gap == 0 ? theme::touching : theme::apart);
}
/// "gap of 12 px", "touching" or "overlap of 3 px".
std::string gap_words(double gap);

}  // namespace shadowbox
