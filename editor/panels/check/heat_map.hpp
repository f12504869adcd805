#pragma once

#include "core/search/parameter_sweep.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

/// Fills the rest of the window with a sweep's cells and their legend. Returns the cell that was clicked.
std::optional<std::size_t> heat_map(Widgets& ui, const ParameterSweep& sweep,
                                    std::optional<std::size_t> chosen);

}  // namespace shadowbox
