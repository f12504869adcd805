#include "editor/files/autosave.hpp"

#include <sstream>
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/patch/save_record.hpp"
#include "core/io/saving.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <sstream>
#include "editor/files/import_choices.hpp"

namespace shadowbox {
namespace {

/// The next id, and then a line for each one that has an owner.
std::string ids_text(const SaveRecord::Ids& ids) {
  std::string text = std::to_string(ids.next) + '\n';
  for (const auto& [name, id] : ids.by_name) text += std::to_string(id) + ' ' + name + '\n';
  return text;
}

SaveRecord::Ids ids_in(const std::string& text) {
  SaveRecord::Ids ids;
  std::istringstream lines(text);
  lines >> ids.next;
  std::int64_t id = 0;
  for (std::string name; std::getline(lines >> id >> std::ws, name);) ids.by_name[name] = id;
  ids.recovered = ids.by_name;
  return ids;
}

namespace fs = std::filesystem;

std::string stamp_text(const std::optional<FileStamp>& stamp) {
  return stamp && stamp->exists ? fmt::format("{} {}", stamp->time.time_since_epoch().count(), stamp->size)
                                : "";
}

std::optional<FileStamp> parse_stamp(const std::string& text) {
  std::int64_t time = 0;
  std::uintmax_t size = 0;
  if (!(std::istringstream(text) >> time >> size)) return std::nullopt;
  return FileStamp{true, fs::file_time_type(fs::file_time_type::duration(time)), size};
}

/// The note with the map's path. It is there only while the map's other notes belong with the scene.
constexpr const char* map_note = "map";

/// Whether a link that was made with one scene serves for the other too.
bool have_same_parts(const Scene& a, const Scene& b) {
  const auto same_sheet = [](const Sheet& x, const Sheet& y) {
    return std::tie(x.image, x.name, x.tile_size, x.margin, x.spacing) ==
           std::tie(y.image, y.name, y.tile_size, y.margin, y.spacing);
  };
  const auto same_layer = [](const Layer& x, const Layer& y) {
    return x.id == y.id && x.position == y.position &&
           std::ranges::equal(x.objects, y.objects, {}, &KeptObject::number, &KeptObject::number);
  };
  return std::ranges::equal(layers_of(a.field).sheets, layers_of(b.field).sheets, same_sheet) &&
         std::ranges::equal(layers_of(a.field).layers, layers_of(b.field).layers, same_layer);
}

}  // namespace

Result<Autosave> Autosave::create(const fs::path& state) {
  auto folder = LockedFolder::create(state / "recovery");
  if (!folder) return folder.error();
  return Autosave(*std::move(folder));
}

std::vector<Autosave> Autosave::abandoned(const fs::path& state) {
  std::vector<Autosave> found;
  std::error_code error;
  for (fs::directory_iterator entry(state / "recovery", error); entry != fs::directory_iterator();
       entry.increment(error)) {
    // One with no scene may be a neighbour's that is just being made.
    if (!FileStamp::of(entry->path() / "scene.json").exists) continue;
    if (auto folder = LockedFolder::claim(entry->path())) found.push_back(Autosave(std::move(folder)));
  }
  std::ranges::sort(found, std::greater{}, &Autosave::time);
  return found;
}

bool Autosave::has_map(const OpenFile& file, const FollowedMap::Base& map) const {
  return link_ == map.link && (!map.link || map_on_disk_ == file.map->on_disk);
}

Result<void> Autosave::write_map(const FollowedMap& map, const FollowedMap::Base& base,
                                 const fs::path& paths_from) const {
  const ImportOptions& options = map.origin.options;
  const SaveRecord record = base.link->saved ? *base.link->saved : SaveRecord{};
  for (const auto& [name, text] : {std::pair{"map-base", base.link->bytes},
                                   {"map-object-ids", ids_text(record.objects)},
                                   {"map-layer-ids", ids_text(record.layers)},
                                   {"map-imported", scene_json(*base.imported, paths_from)},
                                   {"map-paths-from", paths_from.string()},
                                   {"map-on-disk", map.on_disk ? *map.on_disk : ""},
                                   {"map-is-saved-to", map.is_saved_to ? "yes" : ""},
                                   {"map-guesses", options.guess ? "yes" : ""}}) {
    if (auto written = write_file(folder_->path() / name, text); !written) return written;
  }
  if (options.roles) {
    const ImportOptions given{.changes = {options.roles->begin(), options.roles->end()}};
    if (auto written = remember_choices(folder_->path() / "map-roles", map.origin.path, given); !written)
      return written;
  }
  return remember_choices(folder_->path(), map.origin.path, options);
}

std::optional<FollowedMap> Autosave::read_map() const {
  const fs::path path = note(map_note);
  auto options = path.empty() ? std::nullopt : recall_choices(folder_->path(), path);
  if (!options) return std::nullopt;
  options->guess = !note("map-guesses").empty();
  if (const auto given = recall_choices(folder_->path() / "map-roles", path)) {
    options->roles.emplace();
    for (const auto& [what, role] : given->changes)
      options->roles->emplace(what, role.value_or(Role::ignore));
  }
  ImportOptions with_project = *options;
  if (const auto project = project_for(path)) with_project.project = *project;
  auto again = parse_tiled_map(note("map-base"), path, with_project);
  auto imported = parse_scene(note("map-imported"), note("map-paths-from"));
  if (!again || !imported || !have_same_parts(again->scene, imported->scene)) return std::nullopt;
  if (again->contents.link)
    again->contents.link->saved = std::make_shared<const SaveRecord>(
        SaveRecord{ids_in(note("map-object-ids")), ids_in(note("map-layer-ids"))});
  FollowedMap map({*std::move(imported),
                   {},
                   "",
                   MapOrigin{path, *options, std::move(again->contents), std::move(again->notes)}});
  map.on_disk = std::make_shared<const std::string>(note("map-on-disk"));
  map.is_saved_to = !note("map-is-saved-to").empty();
  return map;
}

Result<void> Autosave::write(const Scene& scene, const OpenFile& file, const FollowedMap::Base& map) {
  const fs::path base = check_paths(scene, {}) ? fs::path() : real_path(file.folder());
  if (auto named = check_paths(scene, base); !named) return named;
  for (const auto& [name, text] : {std::pair{"origin", file.path.string()},
                                   {"source", file.source().string()},
                                   {"stamp", stamp_text(file.agreed)},
                                   {"base", base.string()}}) {
    if (text == note(name)) continue;
    if (auto written = write_file(folder_->path() / name, text); !written) return written;
  }
  if (has_map(file, map)) return write_file(scene_path(), scene_json(scene, base));
  std::error_code ignored;
  fs::remove(folder_->path() / map_note, ignored);
  link_.reset();
  Result<void> written = write_file(scene_path(), scene_json(scene, base));
  if (!written || !map.link) return written;
  written = write_map(*file.map, map, base);
  if (written) written = write_file(folder_->path() / map_note, file.map->origin.path.string());
  if (!written) return written;
  link_ = map.link;
  map_on_disk_ = file.map->on_disk;
  return {};
}

void Autosave::discard() const {
  std::error_code ignored;
  fs::remove_all(folder_->path(), ignored);
}

std::string Autosave::note(const char* name) const {
  const auto text = read_file(folder_->path() / name);
  return text ? *text : "";
}

fs::path Autosave::source() const { return note(note("origin").empty() ? "source" : "origin"); }

Result<OpenedScene> Autosave::read() const {
  auto bytes = read_file(scene_path());
  if (!bytes) return bytes.error();
  auto file = parse_scene(*std::move(bytes), note("base"));
  if (!file) return Error{scene_path().string() + ": " + file.error().message};
  const fs::path origin = note("origin");
  attach_scripts(*file, origin.string());
  const auto original = load_scene(origin);
  file->had_comments = original && original->had_comments;
  return OpenedScene{*std::move(file),
                     origin,
                     source().empty() ? "untitled" : source().filename().string(),
                     {},
                     parse_stamp(note("stamp"))};
}

}  // namespace shadowbox
