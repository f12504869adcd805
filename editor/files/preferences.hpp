#pragma once

#include "core/platform/memory_limit.hpp"
#include "core/search/budget.hpp"

#include <shadowbox/result.hpp>

#include <filesystem>
#include <vector>

namespace shadowbox {

/// Where the program keeps things between launches. An empty path keeps nothing.
struct Folders {
  std::filesystem::path config;
  std::filesystem::path state;

  /// Where file dialogs offer to go.
  std::filesystem::path home;

  /// Of the user's own.
  std::filesystem::path presets() const { return config.empty() ? config : config / "presets"; }
};

inline constexpr auto max_search_megabytes = static_cast<std::int32_t>(most_memory_for_a_job / 1'000'000);

struct Preferences {
  /// Percent, on top of the screen's own scale.
  std::int32_t ui_scale = 100;
  // Panel sizes before scaling.
  std::int32_t left_width = 252;
  std::int32_t source_width = 460;
  std::int32_t right_width = 336;
  std::int32_t bottom_height = 118;
  std::int32_t palette_width = 200;
  std::int32_t inspector_width = 264;
  std::int32_t edit_panel_height = 210;
  std::int32_t plots_height = 170;
  std::int32_t sprite_height = 250;
  std::int32_t search_height = 200;
  // The percentage of a column's height that its upper part takes.

  std::int32_t right_split = 55;
  std::int32_t source_split = 70;
  std::int32_t search_megabytes = std::min(2000, max_search_megabytes);
  std::int32_t hunt_seconds = 30;
  std::int32_t grid = 16;
  /// A bit for each lesson of the course.
  std::int32_t lessons_done = 0;
  bool snap_to_grid = true;
  bool snap_to_bodies = true;
  bool show_grid = true;
  bool show_projections = true;
  bool projects_while_editing = false;
  bool show_outlines = true;
  bool show_jump = true;
  bool live_check = false;
  bool check_details = false;
  bool show_welcome = true;
  bool smooth_play = true;
  bool speeds_by_the_second = false;
  /// Newest first.
  std::vector<std::string> recent;
  /// Of the last game that was linked. They are only ever offered.
  std::string game_command;
  std::string game_folder;
  /// The learner's own `overlap`. Empty for the one that the lesson starts with.
  std::string own_overlap;
  /// Where the last image came from.
  std::string image_folder;

  /// Whatever is missing or damaged takes its default.
  static Preferences load(const std::filesystem::path& folder);
  Result<void> save(const std::filesystem::path& folder) const;
  void add_recent(const std::string& path);
  /// Takes in what another copy has changed, from `before` to `after`.
  void take_changes(const Preferences& before, const Preferences& after);

  Budget search_budget() const { return {.memory = static_cast<std::size_t>(search_megabytes) * 1'000'000}; }

  bool operator==(const Preferences&) const = default;
};

inline constexpr std::int32_t max_hunt_seconds = 86'400;
inline constexpr std::int32_t max_grid = 1024;

}  // namespace shadowbox
