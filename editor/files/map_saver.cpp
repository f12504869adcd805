#include "editor/files/map_saver.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include "core/formats/format_table.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/patch/save_record.hpp"
#include "core/formats/write_guard.hpp"
#include "core/platform/files.hpp"
#include "editor/files/import_choices.hpp"

namespace shadowbox {

namespace {

constexpr const char* not_saved_to_map = "Not saved to the map";
/// Backups have a folder of their own, since a world's pattern would take one beside the map for a level.
constexpr const char* map_backup_folder = "shadowbox-backups";

std::string bulleted(std::string_view heading, const std::vector<std::string>& items) {
  constexpr std::size_t most = 9;
  std::string text(items.empty() ? "" : heading);
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) text += "\n  •  " + items[i];
  return items.size() > most ? fmt::format("{}\n  •  and {} more", text, items.size() - most) : text;
}

bool is_ldtk_project(const std::filesystem::path& path) {
  const MapFormat* format = format_named(path);
  if (const auto bytes = format == nullptr && path.is_absolute() ? read_file(path) : Error{}; bytes)
    format = format_of_content(path, *bytes);
  return format != nullptr && format->maker == "LDtk";
}

std::string left_out_text(const MapUpdate& update) {
  return bulleted("The map cannot hold these, so they stay unsaved. Save as a scene keeps them:",
                  update.left_out);
}

/// Finds the last step that made each of the scene's bodies and layers.
void note_births(const Document& document, SaveRecord& record) {
  record.body_births.clear();
  record.layer_births.clear();
  for (const Document::Step& step : std::span(document.steps()).first(document.done())) {
    // A step that reorders bodies removes them and inserts them again.
    std::unordered_set<BodyId> older;
    for (const Insertion& insertion : step.reverse.inserted) older.insert(insertion.body.id);
    for (const BodyId id : step.reverse.removed) {
      if (!older.contains(id)) record.body_births[id] = step.serial;
    }
    if (!step.reverse.field) continue;
    for (const Layer& layer : layers_of(document.scene().field).layers) {
      if (layer.id > static_cast<std::int32_t>(max_layers) &&
          !layers_of(*step.reverse.field).find_layer(layer.id))
        record.layer_births[layer.id] = step.serial;
    }
  }
}

/// The changes that the earlier save did not have, and then those of its own that are taken back.
std::vector<std::string> changes_since(const SaveRecord& earlier, const SaveRecord& record) {
  std::unordered_map<std::string_view, const MapChange*> old;
  for (const MapChange& change : earlier.changes) old.emplace(change.topic, &change);
  std::vector<std::string> lines;
  for (const MapChange& change : record.changes) {
    const auto same = old.extract(change.topic);
    if (same.empty() || same.mapped()->line != change.line || same.mapped()->trace != change.trace)
      lines.push_back(change.line);
  }
  for (const MapChange& change : earlier.changes) {
    if (old.contains(change.topic)) lines.push_back("taken back: " + change.line);
  }
  return lines;
}

/// Whether each global id stands for the same tile in both.
bool number_tiles_alike(const MapLink& a, const MapLink& b) {
  const auto are_alike = [](const auto& one, const auto& other) {
    return one.first == other.first && one.second.first_id == other.second.first_id &&
           one.second.columns == other.second.columns && one.second.second_tile == other.second.second_tile;
  };
  return std::ranges::equal(a.sheets, b.sheets, are_alike) && a.pictures == b.pictures;
}

/// A changed tileset or template may make the map open differently even with no edits. Returns whether it
/// does, or fails if the edits would then not come back as they were made.
Result<bool> check_other_files(const FollowedMap::Base& base, const std::filesystem::path& path,
                               const ImportOptions& options, const MapUpdate& update) {
  if (update.left_out.empty()) return false;
  const auto unedited = update_map(*base.link, path, options, *base.imported, *base.imported);
  if (!unedited) return unedited.error();
  const std::unordered_set<std::string> theirs(unedited->left_out.begin(), unedited->left_out.end());
  const auto is_of_rules = [](const std::string& line) { return line.starts_with("the rules"); };
  if (std::ranges::all_of(theirs, is_of_rules)) return false;
  const auto now = parse_tiled_map(base.link->bytes, path, options);
  if (!now) return now.error();
  const auto is_harmless = [&](const std::string& line) {
    return theirs.contains(line) || is_of_rules(line);
  };
  if (now->contents.link && number_tiles_alike(*base.link, *now->contents.link) &&
      std::ranges::all_of(update.left_out, is_harmless))
    return true;
  return Error{
      bulleted("A tileset, a template or the project file has been changed by another program, and "
               "the map would now open with other things than you see:",
               update.left_out) +
      "\n\nSave as a scene keeps your work, and opening the map again loads the other program's changes."};
}

/// Copies the map, with its permissions, to a name that is free. Returns that name.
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
  return backup.filename();
}

}  // namespace

std::string MapSaver::why_there_is_no_map() const {
  if (!file_.map && has_map_extension(file_.title))
    return fmt::format("This work was recovered without its link to {}.", file_.title);
  if (!file_.map) return "This scene was not imported from a Tiled map.";
  const MapOrigin& origin = file_.map->origin;
  const std::string name = origin.path.filename().string();
  if (file_.map->on_disk)
    return fmt::format("This scene was reloaded from its own file, so it is no longer linked to {}.", name);
  if (lower_case(origin.path.extension().string()) == ".world")
    return fmt::format("{} is a world. Open this level's own map, {}, to save to it.", name,
                       origin.contents.levels[origin.contents.level]);
  return fmt::format("{} is not a map that was made in Tiled, but an export or another program's file.",
                     name);
}

void MapSaver::offer_other_files(std::string title, const std::string& why) {
  prompts_.questions.push_back({std::move(title),
                                why + "\n\nSave as a scene keeps all of your work, to open here again. "
                                      "Export for Tiled writes a new map, which most engines read.",
                                {{"Save as a scene…", [this] { saver_.save_as(); }},
                                 {"Export for Tiled…", [this] { saver_.export_map(); }},
                                 {"Cancel"}}});
}

Result<void> MapSaver::check_unchanged() const {
  const FollowedMap& map = *file_.map;
  const auto bytes = read_file(map.origin.path);
  if (!bytes) return bytes.error();
  if (map.on_disk && *bytes == *map.on_disk) return {};
  return Error{map.origin.path.string() +
               " has been changed by another program since it was read. Save as a scene keeps your work, "
               "and opening the map again loads the other program's changes."};
}

void MapSaver::save() {
  editing_.commit();
  const FollowedMap::Base base = file_.map ? file_.map->base_of(editing_.document()) : FollowedMap::Base{};
  if (!base.link && is_ldtk_project(file_.map ? file_.map->origin.path : std::filesystem::path(file_.title)))
    return offer_other_files(
        "LDtk levels are not written back",
        "Shadowbox reads LDtk projects, but never changes them. Your edits will not show in LDtk.");
  if (!base.link) return offer_other_files("There is no map to save to", why_there_is_no_map());
  if (const auto unchanged = check_unchanged(); !unchanged)
    return prompts_.alert(not_saved_to_map, unchanged.error().message);
  const MapOrigin& origin = file_.map->origin;
  const auto project = project_for(origin.path);
  if (!project) return prompts_.alert(not_saved_to_map, project.error().message);
  ImportOptions options = origin.options;
  options.project = *project;
  const std::string& on_disk = *file_.map->on_disk;
  const std::shared_ptr<const SaveRecord> earlier = base.link->saved;
  const auto record = std::make_shared<SaveRecord>(earlier ? *earlier : SaveRecord{});
  note_births(editing_.document(), *record);
  if (on_disk != base.link->bytes) avoid_ids_of(on_disk, *record);
  const std::vector<FileStamp> stamps = file_.map->stamps_now();
  // Each save is worked out afresh from the version that the scene's bodies and layers refer to.
  auto update =
      update_map(*base.link, origin.path, options, *base.imported, editing_.document().scene(), *record);
  if (!update) return prompts_.alert(not_saved_to_map, update.error().message);
  const auto others_differ = check_other_files(base, origin.path, options, *update);
  if (!others_differ) return prompts_.alert(not_saved_to_map, others_differ.error().message);
  const std::string cause = *others_differ
                                ? "\n\nWhat stays unsaved is due to another program's change to a tileset, "
                                  "a template or the project file. Opening the map again takes that in."
                                : "";
  if (update->bytes == on_disk && !update->start) {
    base.link->saved = record;
    note_what_is_saved(*update);
    return update->left_out.empty() ? prompts_.tell("The map already has all of this")
                                    : prompts_.alert(not_saved_to_map, left_out_text(*update) + cause);
  }
  if (earlier && earlier->file_hash == std::hash<std::string>{}(on_disk)) {
    std::vector<std::string> news = changes_since(*earlier, *record);
    if (!news.empty() || update->start) update->changes = std::move(news);
  }
  const auto agree = [this, agreed = *update, link = base.link, record, stamps] {
    // What was compared no longer holds if a file has changed while the question was open.
    if (file_.map->stamps_now() != stamps) return save();
    write(agreed);
    if (*file_.map->on_disk == agreed.bytes) link->saved = record;
  };
  prompts_.questions.push_back({"Save to " + origin.path.filename().string() + '?',
                                question_for(*update, *base.link) + cause,
                                {{"Save to map", agree}, {"Cancel"}}});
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
  text += changes.empty()
              ? "It goes back to what it was when it was opened."
              : bulleted(is_as_opened ? "This will change:"
                                      : "This will change (moves and counts are since the map was opened):",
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
  std::string news = "Saved to " + path.filename().string();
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
  map.take_changed_sources();
  if (!started) {
    if (file_.path.empty()) editing_.mark_unsaved();
    return prompts_.alert("The map was saved, but not the player's start", started.error().message);
  }
  note_what_is_saved(update);
  prompts_.tell(update.left_out.empty() ? news : "What the map cannot hold is still unsaved. " + news,
                !update.left_out.empty());
}

void MapSaver::note_what_is_saved(const MapUpdate& update) {
  // A scene that has a file of its own is saved when that file has it.
  if (!file_.path.empty()) return;
  update.left_out.empty() ? editing_.mark_saved() : editing_.mark_unsaved();
}

}  // namespace shadowbox
