#pragma once

#include "editor/checking/game_hunt.hpp"
#include "editor/debugger/on_show.hpp"
#include "editor/debugger/what_if.hpp"
#include "editor/document/layer_grids.hpp"
#include "editor/files/preferences.hpp"
#include "editor/view/overlays/reach_overlay.hpp"
#include "editor/view/overlays/tool_preview.hpp"
#include "editor/view/tiles/tile_blocks.hpp"

namespace shadowbox {

/// The whole picture of what is on show, for the window, play mode and `render` alike.
class FieldPainter {
 public:
  FieldPainter(const OnShow& shown, const WhatIf& what_if, const BackgroundSearch& searches,
               const Preferences& preferences, ImageStore& images)
      : shown_(shown), what_if_(what_if), searches_(searches), preferences_(preferences), images_(images) {}

  /// The field with its overlays, and the rulers round it in the rest of `area`.
  DrawList field_picture(const Camera& camera, const Rect& area, double scale,
                         const ToolPreview& preview = {});
  /// Only the game, filling the area: the whole field if it is small enough, and otherwise what is round the
  /// player.
  DrawList play_picture(const Playback& playback, const Rect& area);

  /// Whether the selection's projections are drawn while editing.
  bool projects_selection() const { return preferences_.projects_while_editing || shows_overlap; }

  /// The selection has been dragged into an overlap, and is still in it.
  bool shows_overlap = false;
  /// Its places are drawn, if it is given.
  const GameHunt* hunt = nullptr;
  /// How long the ghosts of the selection have travelled their paths.
  double seconds = 0;
  /// For animated tiles while editing, and whether the last picture had any.
  double clock = 0;
  bool animates = false;
  /// While Paint or Erase is in hand: the cells that they work on.
  std::optional<Lattice> painted_cells;
  /// The pointer is on the rules, so every kind of jump is of interest.
  bool tunes_rules = false;

 private:
  void draw_run(Canvas& canvas, const Snapshot& snapshot);

  const OnShow& shown_;
  const WhatIf& what_if_;
  const BackgroundSearch& searches_;
  const Preferences& preferences_;
  ImageStore& images_;
  TileBlocks tile_blocks_;
  ReachOverlay reach_;
};

}  // namespace shadowbox
