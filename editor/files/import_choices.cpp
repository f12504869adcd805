#include "editor/files/import_choices.hpp"

#include "core/io/json/json_reader.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/platform/files.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

constexpr const char* choices_file = "imports.json";
constexpr std::size_t most_maps = 200;

/// A member for each map, the newest first. A damaged file has none.
std::vector<Json> load(const fs::path& folder) {
  auto bytes = folder.empty() ? Error{} : read_file(folder / choices_file);
  auto parsed = parse_json(bytes ? *std::move(bytes) : "");
  return parsed ? std::move(parsed->root.items) : std::vector<Json>{};
}

}  // namespace

std::optional<ImportOptions> recall_choices(const fs::path& folder, const fs::path& map) {
  const std::vector<Json> maps = load(folder);
  const auto found = std::ranges::find(maps, real_path(map).string(), &Json::key);
  if (found == maps.end()) return std::nullopt;
  Reading reading;
  Object object({*found, "", reading});
  ImportOptions options{object.required("level").text()};
  if (const auto model = object.optional("model")) options.model = model->word<Model>(builtin_model_names);
  if (const auto size = object.optional("player_size")) options.player_size = size->size();
  if (const auto place = object.optional("player_place")) options.player_place = place->point();
  if (const auto shapes = object.optional("shapes")) {
    for (const Value& shape : shapes->members()) {
      std::vector<Vec2>& corners = options.shapes[shape.json().key];
      for (const Value& corner : shape.items()) corners.push_back(corner.point());
      if (corners.size() < 3 || corners.size() > max_polygon_points) corners.clear();
    }
  }
  for (const Value& role : object.required("roles").members()) {
    options.changes[role.json().key] =
        role.json().type == Json::Type::null ? std::nullopt : std::optional{role.word<Role>(role_names)};
  }
  return reading.error ? std::nullopt : std::optional{options};
}

Result<void> remember_choices(const fs::path& folder, const fs::path& map, const ImportOptions& options) {
  if (folder.empty()) return {};
  JsonList roles = JsonList::object();
  for (const auto& [what, role] : options.changes)
    roles.add(what, role ? json_string(name_of(*role)) : "null");
  JsonList choices = JsonList::object();
  choices.add("level", json_string(options.level));
  if (options.model) choices.add("model", json_string(name_of(*options.model)));
  if (options.player_size) choices.add("player_size", json_pair(*options.player_size));
  if (options.player_place) choices.add("player_place", json_pair(*options.player_place));
  JsonList shapes = JsonList::object();
  for (const auto& [what, corners] : options.shapes) {
    JsonList list = JsonList::array();
    for (const Vec2 corner : corners) list.add(json_pair(corner));
    shapes.add(what, list.text());
  }
  if (!shapes.empty()) choices.add("shapes", shapes.text());
  const std::string key = real_path(map).string();
  JsonList root = JsonList::object().on_lines(0);
  root.add(key, choices.add("roles", roles.text()).text());
  std::vector<Json> others = load(folder);
  others.resize(std::min(others.size(), most_maps));
  for (const Json& other : others) {
    if (other.key != key) root.add(other.key, json_text(other));
  }
  if (auto made = make_private_folder(folder); !made) return made;
  return write_file(folder / choices_file, root.text() + '\n');
}

bool has_choices(const ImportOptions& options) {
  return !options.changes.empty() || options.model || options.player_size || options.player_place ||
         !options.shapes.empty();
}

Result<OpenedScene> share_choices(const MapOrigin& map) {
  auto project = project_to_change(map.path);
  if (!project) return project.error();
  const ImportOptions& options = map.options;
  for (const auto& [what, role] : options.roles.value_or(Roles{})) project->roles[what] = role;
  if (options.roles) project->guess = options.guess;
  for (const auto& [what, role] : options.changes) project->roles[what] = role;
  if (options.model) project->set_rule({find_parameter("model"), static_cast<std::int64_t>(*options.model)});
  if (options.player_size) project->player_size = options.player_size;
  if (options.player_place)
    project->starts[project->start_key(map.path, map.contents.level_name())] = *options.player_place;
  project->shapes = with_changes(project->shapes, options.shapes);
  if (const auto saved = save_project(*project); !saved) return saved.error();
  return open_scene(map.path.string(), {options.level});
}

Result<fs::path> share_rules(const MapOrigin& map, const Rules& imported, const Rules& tuned) {
  auto project = project_to_change(map.path);
  if (!project) return project.error();
  for (const Parameter& rule : parameters()) {
    const bool is_shared = rule.group != Parameter::Group::level || rule.get(tuned) != rule.get(imported);
    if (rule.applies_to(tuned.model) && is_shared) project->set_rule({&rule, rule.get(tuned)});
  }
  if (const auto saved = save_project(*project); !saved) return saved.error();
  return project->path;
}

OpenedScene with_last_choices(const fs::path& folder, OpenedScene opened) {
  auto options =
      opened.map && !opened.map->options.roles ? recall_choices(folder, opened.map->path) : std::nullopt;
  if (!options) return opened;
  const MapOrigin& map = *opened.map;
  if (!map.options.level.empty() && std::exchange(options->level, map.options.level) != map.options.level)
    options->player_place.reset();
  options->guess = map.options.guess;
  auto chosen = open_scene(map.path.string(), *options);
  if (!chosen) {  // The level may be gone.
    options->level = map.options.level;
    chosen = open_scene(map.path.string(), *options);
  }
  return chosen ? *std::move(chosen) : std::move(opened);
}

}  // namespace shadowbox
