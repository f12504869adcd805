#pragma once

#include "editor/panels/check/check_panels.hpp"
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/panels/tiles/tile_panels.hpp"

namespace shadowbox {

enum class Tab : std::uint8_t {
  timeline,
  plots,
  breakpoints,
  problems,
  history,
  sprite,
  check,
  sweep,
  levels,
  performance,
  /// The lower panel is closed.
  none
};

/// What the panels remember between frames about the open scene. None of it is a copy of the scene.
struct PanelState {
  bool note_dismissed = false;
  /// A field of the inspector that is to get the keyboard.
  std::string focus;
  BodyListState bodies;
  std::string thing_search;
  RevealedPhase phase;
  SourceState source;
  /// In Edit mode, on the last frame. Absent until there has been one.
  std::optional<bool> was_lower_open;
  double wheel = 0;
  double play_seconds = 0;
  TimeRange time;
  PlotState plots;
  SpriteState sprite;
  PaletteState palette;
  SweepForm sweep;
  PerformanceState performance;
};

}  // namespace shadowbox
