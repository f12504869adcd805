#pragma once

// Makes scenes of Tiled, LDtk and Sokoban files. docs/importing.md says what becomes what.

#include "core/formats/guess/guessed.hpp"
#include "core/formats/level/cell_shapes.hpp"
#include "core/formats/project_file.hpp"
#include "core/formats/roles.hpp"

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

namespace shadowbox {

struct MapFormat;
struct Level;
struct MapLink;

struct ImportOptions {
  /// A number from 1, or a name. Empty for the first.
  std::string level;
  /// They go over the project's. With any, nothing else is guessed unless `guess` is set.
  std::optional<Roles> roles;
  /// Absent for the project's, or else a guess.
  std::optional<Model> model;
  /// Laid over all other roles, so that they suit any level.
  RoleChanges changes;
  bool guess = false;
  std::optional<Vec2> player_size;
  /// Of the player's top left.
  std::optional<Vec2> player_place;
  /// Laid over the shapes of the project. One with no corners takes a shape away.
  CellShapes shapes;
  /// Whether to keep `MapContents::whole`.
  bool keeps_level = false;
  /// `import_map` finds it.
  std::optional<Project> project;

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
  /// Of each subject that is why something has a role, given or guessed.
  Roles roles;
  /// Of each IntGrid value, by its subject.
  ValueShapes value_shapes;
  /// For asking what is where.
  std::shared_ptr<const Level> whole;
  /// What was guessed and from what, and what is missing, in a few sentences.
  std::vector<std::string> summary;
  /// Those of "rules", "walls", "player" and "goal", in that order, that the importer chose and the user did
  /// not.
  std::vector<std::string> guessed;
  /// The same in detail, from which `guessed` is worked out again after `--set`.
  OpenGuesses open_guesses;
  /// If the guesses found no walls, the sentence that says so. No search of such a level means anything.
  std::string no_walls;
  /// By a type's name, where that is not zero: from its objects' top left to that of their picture.
  std::map<std::string, Vec2> picture_offsets;
  /// Empty if there is no project file.
  std::filesystem::path project;
  /// Whether the file itself settles the rules, as a Sokoban board and an export do.
  bool has_rules = false;
  /// The map, and every tileset, template and level file that it led to.
  std::vector<std::filesystem::path> sources;
  /// The files that those name, images too.
  std::set<std::string> named;

  /// Null unless it is a Tiled map that edits can be saved to.
  std::shared_ptr<const MapLink> link;

  /// Empty if the file has only the one.
  std::string_view level_name() const { return levels.size() > 1 ? std::string_view(levels[level]) : ""; }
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

/// Errors start with the path.
Result<Import> import_map(const std::filesystem::path& path, const ImportOptions& options = {});

/// The same, for bytes that are already read. `path` names them, and the files they refer to are beside it.
Result<Import> parse_map(const MapFormat& format, std::string bytes, const std::filesystem::path& path,
                         const ImportOptions& options = {});
/// The same for a Tiled map.
Result<Import> parse_tiled_map(std::string bytes, const std::filesystem::path& path,
                               const ImportOptions& options = {});

}  // namespace shadowbox
