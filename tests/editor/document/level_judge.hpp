// Plain, slow views of a level, which share nothing with the code that edits it.
#pragma once

#include <map>
#include <set>
#include "tests/support/temp_folder.hpp"

#include <shadowbox/scene.hpp>

namespace shadowbox {

using Spot = std::pair<std::int32_t, std::int32_t>;

/// By their top left on the field plus `by`: the tiles and stamps that are drawn there, the lowest first.
std::map<Spot, std::vector<std::string>> pictures_in(const Scene& scene, Vec2 by = {});
/// Every other pixel of every other row that a body covers, plus `by`, with that body's role.
std::set<std::pair<Spot, std::string>> pixels_in(const Scene& scene, Vec2 by = {});

/// Writes an LDtk level of 12 by 8 cells of 8 pixels, and returns its path. A sky fills it. Its IntGrid has a
/// floor along the bottom row and a pillar on that at column 6, from row 4. The pillar's top has a second
/// tile piled on it, and a third that is off the grid.
std::string write_ldtk_level(const TempFolder& folder);

}  // namespace shadowbox
