// What the Check and Sweep panels share.
#pragma once

#include "editor/checking/background_search.hpp"
#include "editor/debugger/debugger.hpp"
#include "editor/view/field_view.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

/// A bar with these words on it, filled this far, and Cancel. A search must be running.
void progress_row(Widgets& ui, BackgroundSearch& searches, const std::string& words, double done);

/// A line that says that the answers below are about an earlier scene.
void stale_line(Widgets& ui);
/// Plays a win, or goes straight to a fault.
void show_example(const Example& example, Debugger& debugger, FieldView& view);

}  // namespace shadowbox
