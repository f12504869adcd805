#pragma once

// What panels remember between frames. None of it is a copy of the scene.

#include <array>
#include <filesystem>

#include "core/search/parameter_sweep.hpp"
#include "editor/debugger/pair_census.hpp"
#include "editor/debugger/trail.hpp"
#include "editor/document/images.hpp"
#include "editor/view/camera.hpp"

namespace shadowbox {

enum class Tab : std::uint8_t {
  timeline,
  plots,
  breakpoints,
  check,
  sweep,
  problems,
  history,
  sprite,
  performance
};

/// The stretch of the run that the timeline and the plots show.
struct TimeRange {
  double first = 0;
  double span = 40;
  /// Whether it grows with the run, until the user zooms.
  bool whole = true;
  Tick last_cursor = 0;
};

struct SpriteState {
  enum class Pick : std::uint8_t { frame, collision_box, color_key };

  Pick pick = Pick::frame;
  std::optional<Facing> facing;
  std::size_t frame = 0;
  /// What the camera was last fitted to.
  std::pair<BodyId, std::string> subject;
  Camera camera;
  std::optional<Vec2> drag_start;
};

struct BrowserState {
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  bool open = false;
  std::filesystem::path folder;
  std::vector<Entry> entries;
  std::string name;
  std::string error;
  bool all_files = false;
  bool wants_keyboard = false;
};

struct ImportState {
  /// The level last clicked, and the last scrolled to.
  std::optional<std::size_t> level;
  std::optional<std::size_t> revealed;
  std::shared_ptr<const Image> preview;
  /// Of the draft that the preview shows.
  unsigned revision = 0;
};

/// The values of one setting in a sweep, in hundredths. With no key it varies nothing.
struct SweepRange {
  std::string key;
  std::int32_t first = 0;
  std::int32_t last = 0;
  std::int32_t stride = 100;
};

struct SweepForm {
  std::array<SweepRange, 2> ranges;

  /// The cell last applied.
  std::optional<std::size_t> chosen;
};

/// The bodies that the list shows, and the search and the scene's revision that they are for.
struct Listing {
  std::optional<std::pair<std::string, unsigned>> source;
  std::vector<BodyIndex> bodies;
};

struct PanelState {
  Tab tab = Tab::timeline;

  std::size_t preset_group = 0;
  std::int32_t sweep_states = states_for_a_cell;
  bool help_open = false;
  bool note_dismissed = false;
  /// A field of the inspector that is to get the keyboard.
  std::string focus;
  std::string search;
  Listing listing;
  BodyId list_anchor = 0;
  BodyId list_revealed = 0;
  std::pair<Tick, std::optional<std::size_t>> phase_revealed;
  /// On the field, if the pointer is.
  std::optional<Point> pointer;
  double wheel = 0;
  double play_seconds = 0;
  TimeRange time;
  Trail plotted;
  SpriteState sprite;
  SweepForm sweep;
  PairCensus census;
  /// While the stress scene's slider is dragged.
  std::optional<std::int32_t> stress_bodies;
  BrowserState browser;
  ImportState import;
};

}  // namespace shadowbox
