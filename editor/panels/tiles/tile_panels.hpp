// Each panel is one function, in the file of its name, that fills the current Dear ImGui window.
#pragma once

#include "editor/files/art_chooser.hpp"
#include "editor/tools/tile_kit.hpp"
#include "editor/view/camera.hpp"
#include "editor/widgets/actions.hpp"
#include "editor/widgets/host.hpp"
#include "editor/widgets/swatch.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

struct PaletteState {
  /// The one on show, by name.
  std::string tileset;
  /// The picked tiles, by column and row.
  std::optional<Box> block;
  std::optional<Vec2> drag_start;
  Camera camera;
  /// What the camera was fitted to.
  std::string fitted;
  /// The corners of the shape that is being drawn.
  std::optional<std::vector<Vec2>> corners;
  std::size_t known_sheets = 0;
};

struct TileParts {
  PaletteState& state;
  TileKit& kit;
  Editing& editing;
  ArtChooser& art;
  ImageStore& images;
  Prompts& prompts;
  const Host& host;
};

/// The ways to paint, and to turn what is painted.
std::vector<Action> brush_actions(TileKit& kit, Editing& editing);
/// A button for each of those.
void brush_rows(Widgets& ui, const TileParts& parts);
/// The tilesets, and the tiles to paint with.
void palette_panel(Widgets& ui, const TileParts& parts);
/// What the picked tiles collide as, and their terrain.
void tile_rows(Widgets& ui, const TileParts& parts, const std::vector<Swatch>& picked);
void layers_panel(Widgets& ui, const TileParts& parts);

/// The roles that a tile can be given, and what a list calls them.
inline constexpr std::array tile_roles{Role::ignore, Role::wall, Role::one_way, Role::hazard, Role::ladder,
                                       Role::spring, Role::goal, Role::pickup,  Role::door,   Role::crate};
inline constexpr std::array<std::string_view, tile_roles.size()> tile_role_labels{
    "nothing", "wall", "one-way wall", "hazard", "ladder", "spring", "goal", "pickup", "door", "crate"};

}  // namespace shadowbox
