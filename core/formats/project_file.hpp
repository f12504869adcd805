#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "core/formats/class_types.hpp"
#include "core/formats/roles.hpp"
#include "core/platform/file_stamp.hpp"
#include "core/scene/edit.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

inline constexpr std::string_view project_file_name = "shadowbox.project.json";

/// The corners of what an IntGrid value fills, from its cell's top left, by the value as a role names it.
using CellShapes = std::map<std::string, std::vector<Vec2>>;

/// The choices that hold for all of a game's maps.
struct Project {
  std::filesystem::path path;
  RoleChanges roles;
  std::optional<bool> guess;
  std::optional<Vec2> player_size;
  std::vector<RuleValue> rules;
  /// Where the player starts, by `start_key`.
  std::map<std::string, Vec2> starts;
  CellShapes shapes;
  /// The kinds of fault that are part of the game.
  EventMask allowed = 0;
  ClassTypes types;

  UnknownKeys unknown;
  UnknownKeys unknown_rules;
  std::vector<std::string> warnings;
  bool had_comments = false;
  /// Of the file, from before it was read. No other version of it is replaced.
  FileStamp stamp;

  std::optional<Model> model() const;
  /// Replaces any value of the same rule.
  void set_rule(const RuleValue& rule);
  /// The map's path from this file, and after a # any level's name.
  std::string start_key(const std::filesystem::path& map, std::string_view level) const;

  bool operator==(const Project&) const = default;
};

/// Errors and warnings start with the path.
Result<Project> parse_project(std::string bytes, const std::filesystem::path& path);

/// The file in a map's folder or the nearest one above it, if there is any.
Result<std::optional<Project>> project_for(const std::filesystem::path& map);

/// Its `allowed`, for any file of a game.
Result<EventMask> allowed_by_project(const std::filesystem::path& file);

/// The project, or else an empty one that would go beside the map.
Result<Project> project_to_change(const std::filesystem::path& map);

std::string project_json(const Project& project);
/// Refuses to drop a file's comments.
Result<void> save_project(const Project& project);

}  // namespace shadowbox
