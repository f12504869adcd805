#pragma once

// Makes scenes of Tiled, LDtk and Sokoban files. docs/importing.md says what becomes what.

#include "core/formats/roles.hpp"

#include <array>
#include <filesystem>
#include <map>
#include <set>

namespace shadowbox {

enum class MapFormat : std::uint8_t { tiled, ldtk, sokoban };

/// For a file dialog to list.
inline constexpr std::array<std::string_view, 6> map_extensions{".tmx", ".tmj", ".ldtk",
                                                                ".xsb", ".sok", ".txt"};

struct ImportOptions {
  /// A number from 1, or a name. Empty for the first.
  std::string level;
  /// Absent to have them guessed.
  std::optional<Roles> roles;
  /// Absent to have it guessed.
  std::optional<Model> model;
  /// Laid over the roles, whether given or guessed, so that they suit any level. An empty one takes a role
  /// away.
  std::map<std::string, std::optional<Role>> changes;

  bool operator==(const ImportOptions&) const = default;
};

/// What there is to choose from, and what was chosen.
struct MapContents {
  /// The names of all the levels, in file order.
  std::vector<std::string> levels;
  /// From 0.
  std::size_t level = 0;
  /// Those of this level. A Sokoban board has none.
  std::vector<Subject> subjects;
  Roles roles;
  /// Whether the file itself settles the rules, as a Sokoban board and an export do.
  bool has_rules = false;
  /// The map, and every tileset, template and level file that it led to.
  std::vector<std::filesystem::path> sources;
  /// The files that those name, images too.
  std::set<std::string> named;
};

struct Import {
  Scene scene;
  /// What was skipped, rounded or approximated.
  std::vector<std::string> notes;
  MapContents contents;
};

/// Whether the name alone says that a file is a map.
bool has_map_extension(const std::filesystem::path& path);
/// Whether the content does, as for a .json or .txt file that is no scene.
bool looks_like_map(const std::filesystem::path& path);

/// By the name, or else by the content.
std::optional<MapFormat> format_of(const std::filesystem::path& path, const std::string& bytes);

/// Errors start with the path.
Result<Import> import_map(const std::filesystem::path& path, const ImportOptions& options = {});

/// The same, for bytes that are already read. `path` names them, and the files they refer to are beside it.
Result<Import> parse_map(MapFormat format, std::string bytes, const std::filesystem::path& path,
                         const ImportOptions& options = {});

}  // namespace shadowbox
