// What the Check and Sweep panels share.
#pragma once

#include "editor/checking/background_search.hpp"
#include "editor/debugger/debugger.hpp"
#include "editor/view/field_view.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

/// A bar with these words on it, filled this far, and Cancel. Returns whether that was clicked.
bool progress_row(Widgets& ui, const std::string& words, double done);
/// A line of a report, after a mark for good news, bad news or none.
void answer_line(Widgets& ui, const std::string& text, std::optional<bool> is_good, bool stale);

/// A line that says that the answers below are about what the importer guessed, if it guessed anything.
void guess_line(Widgets& ui, const std::vector<std::string>& guessed);
/// A line that says that the answers below are about an earlier scene.
void stale_line(Widgets& ui);
/// Puts its keys in the timeline, stopped at the last chance to win.
void show_dead_end(const DeadEnd& dead_end, Debugger& debugger, FieldView& view, Prompts& prompts);

/// `KEY=VALUE` texts, as one step.
void apply_as_one_step(const std::vector<std::string>& settings, Editing& editing, Prompts& prompts);

/// Plays a win, or goes straight to a fault.
void show_example(const Example& example, Debugger& debugger, FieldView& view);

}  // namespace shadowbox
