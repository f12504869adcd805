// What the Check and ParameterSweep panels share.
#pragma once

#include "editor/shell/editor.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

/// A bar with these words on it, filled this far, and Cancel. The prover must be running.
void progress_row(Editor& bench, Widgets& ui, const std::string& words, double done);

/// A line that says that the answers below are about an earlier scene.
void stale_line(Widgets& ui);

}  // namespace shadowbox
