#include "editor/files/map_saver.hpp"

#include <fmt/format.h>
#include "core/formats/tiled/map_export.hpp"
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/write_guard.hpp"
#include "core/platform/files.hpp"
#include "editor/files/import_choices.hpp"

namespace shadowbox {

namespace {

constexpr const char* not_saved_to_map = "The map was not changed";
/// Backups have a folder of their own, since a world's pattern would take one beside the map for a level.
constexpr const char* map_backup_folder = "shadowbox-backups";

std::string bulleted(std::string_view heading, const std::vector<std::string>& items) {
  constexpr std::size_t most = 9;
  std::string text(items.empty() ? "" : heading);
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) text += "\n  •  " + items[i];
  return items.size() > most ? fmt::format("{}\n  •  and {} more", text, items.size() - most) : text;
}

std::string left_out_text(const MapUpdate& update) {
  return bulleted("The map cannot hold these, so they stay unsaved. Save as a scene keeps them:",
                  update.left_out);
}

/// Copies the map, with its permissions, to a name that is free. Returns that, from the map's folder.
Result<std::filesystem::path> back_up_map(const std::filesystem::path& map) {
  namespace fs = std::filesystem;
  const std::string name = map.filename().string();
  const fs::path folder = map.parent_path() / map_backup_folder;
  fs::path backup = folder / (name + ".bak");
  for (int number = 2; FileStamp::of(backup).exists; ++number)
    backup = folder / fmt::format("{}.{}.bak", name, number);
  std::error_code error;
  fs::create_directory(folder, error);
  if (!error) fs::copy_file(map, backup, error);
  if (error) return Error{fmt::format("{}: cannot keep a backup: {}", backup.string(), error.message())};
  return map_backup_folder / backup.filename();
}

}  // namespace

std::string MapSaver::why_there_is_no_map() const {
  constexpr const char* instead = " File > Export for Tiled writes a new map.";
  if (!file_.map && has_map_extension(file_.title))
    return fmt::format("This work was recovered without its link to {}.{}", file_.title, instead);
  if (!file_.map) return fmt::format("This scene was not imported from a Tiled map.{}", instead);
  const MapOrigin& origin = file_.map->origin;
  const std::string name = origin.path.filename().string();
  if (file_.map->on_disk)
    return fmt::format("This scene was reloaded from its own file, so it no longer stems from {}.{}", name,
                       instead);
  if (lower_case(origin.path.extension().string()) == ".world")
    return fmt::format("{} is a world. Open this level's own map, {}, to save to it.", name,
                       origin.contents.levels[origin.contents.level]);
  return fmt::format("{} is not a map that was made in Tiled, but an export or another program's file.{}",
                     name, instead);
}

Result<void> MapSaver::check_unchanged() const {
  const FollowedMap& map = *file_.map;
  const auto changed = [](const std::filesystem::path& path) {
    return Error{path.string() +
                 " has been changed by another program since it was read. Save as a scene keeps your work, "
                 "and opening the map again takes in theirs."};
  };
  const auto bytes = read_file(map.origin.path);
  if (!bytes) return bytes.error();
  if (!map.on_disk || *bytes != *map.on_disk) return changed(map.origin.path);
  const std::vector<FileStamp> now = map.stamps_now();
  for (std::size_t i = 1; i < map.agreed.size(); ++i) {
    const std::filesystem::path& source = map.origin.contents.sources[i];
    if (now[i] != map.agreed[i] && source != map.origin.contents.project) return changed(source);
  }
  return {};
}

void MapSaver::save() {
  editing_.commit();
  const FollowedMap::Base base = file_.map ? file_.map->base_of(editing_.document()) : FollowedMap::Base{};
  if (!base.link) return prompts_.alert("There is no map to save to", why_there_is_no_map());
  if (const auto unchanged = check_unchanged(); !unchanged)
    return prompts_.alert(not_saved_to_map, unchanged.error().message);
  const MapOrigin& origin = file_.map->origin;
  const auto project = project_for(origin.path);
  if (!project) return prompts_.alert(not_saved_to_map, project.error().message);
  ImportOptions options = origin.options;
  options.project = *project;
  // Each save is worked out afresh from the version that the scene's bodies and layers refer to.
  const auto update =
      update_map(*base.link, origin.path, options, *base.imported, editing_.document().scene());
  if (!update) return prompts_.alert(not_saved_to_map, update.error().message);
  if (update->bytes == *file_.map->on_disk && !update->start) {
    note_what_is_saved(*update);
    return update->left_out.empty() ? prompts_.tell("The map already has all of this")
                                    : prompts_.alert(not_saved_to_map, left_out_text(*update));
  }
  prompts_.questions.push_back({"Save to " + origin.path.filename().string() + '?',
                                question_for(*update, *base.link),
                                {{"Save to map", [this, agreed = *update] { write(agreed); }}, {"Cancel"}}});
}

std::string MapSaver::question_for(const MapUpdate& update, const MapLink& base) const {
  const FollowedMap& map = *file_.map;
  const bool is_as_opened = *map.on_disk == base.bytes;
  std::vector<std::string> changes = update.changes;
  if (update.start)
    changes.push_back(fmt::format("the start in {} becomes ({}, {})",
                                  map.origin.options.player_place ? "Import options" : project_file_name,
                                  update.start->x, update.start->y));
  std::string text;
  if (!is_as_opened && !map.is_saved_to)
    text = "You have undone a reload, so this takes back what another program changed in the map.\n\n";
  text += changes.empty() ? "It goes back to what it was when it was opened."
                          : bulleted(is_as_opened ? "This will change:"
                                                  : "It will differ so from the map that was opened:",
                                     changes);
  if (!update.left_out.empty()) text += "\n\n" + left_out_text(update);
  return fmt::format("{}\n\nAll else in it stays as it is, and the old file is kept in the folder {}.", text,
                     map_backup_folder);
}

Result<void> MapSaver::write_start(Vec2 start) {
  MapOrigin& origin = file_.map->origin;
  if (origin.options.player_place) {
    origin.options.player_place = start;
    return remember_choices(config_, origin.path, origin.options);
  }
  auto project = project_to_change(origin.path);
  if (!project) return project.error();
  project->starts[project->start_key(origin.path, "")] = start;
  return save_project(*project);
}

void MapSaver::write(const MapUpdate& update) {
  FollowedMap& map = *file_.map;
  const std::filesystem::path& path = map.origin.path;
  Destination to(path);
  to.known = FileStamp::of(path);
  if (const auto unchanged = check_unchanged(); !unchanged)
    return prompts_.alert(not_saved_to_map, unchanged.error().message);
  std::string news = "Saved to " + path.string();
  if (update.bytes != *map.on_disk) {
    if (!map.is_saved_to) {
      const auto backup = back_up_map(path);
      if (!backup) return prompts_.alert(not_saved_to_map, backup.error().message);
      news += ". The old one is " + backup->string();
    }
    Result<void> written =
        update.uses_builtin_tiles ? write_builtin_tiles(real_path(path).parent_path()) : Result<void>{};
    if (written) written = write_user_file(to, update.bytes);
    if (!written) return prompts_.alert(not_saved_to_map, written.error().message);
    map.on_disk = std::make_shared<const std::string>(update.bytes);
    map.is_saved_to = true;
  }
  const Result<void> started = update.start ? write_start(*update.start) : Result<void>{};
  map.seen = map.stamps_now();
  if (!started) {
    if (file_.path.empty()) editing_.mark_unsaved();
    return prompts_.alert("The map was saved, but not the player's start", started.error().message);
  }
  note_what_is_saved(update);
  prompts_.tell(update.left_out.empty() ? news : news + ". What it cannot hold is still unsaved",
                !update.left_out.empty());
}

void MapSaver::note_what_is_saved(const MapUpdate& update) {
  // A scene that has a file of its own is saved when that file has it.
  if (!file_.path.empty()) return;
  update.left_out.empty() ? editing_.mark_saved() : editing_.mark_unsaved();
}

}  // namespace shadowbox
