#pragma once

#include "editor/panels/widgets.hpp"
#include "editor/panels/workbench.hpp"

namespace shadowbox {

/// Fills the rest of the window with a sweep's cells and their legend. Returns the cell that was clicked.
std::optional<std::size_t> heat_map(Widgets& ui, const Sweep& sweep, std::optional<std::size_t> chosen);

}  // namespace shadowbox
