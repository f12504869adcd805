// An action for each tool.
#pragma once

#include "editor/tools/toolbox.hpp"
#include "editor/widgets/actions.hpp"

namespace shadowbox {

/// Those of the toolbar.
std::vector<Action> tool_actions(Toolbox& tools);

/// They are on offer while Paint or Erase is in hand, and then have Tiled's keys before any other action.
std::vector<Action> tile_actions(Toolbox& tools, Editing& editing);

}  // namespace shadowbox
