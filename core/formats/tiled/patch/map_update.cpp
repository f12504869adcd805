#include "core/formats/tiled/patch/map_update.hpp"

#include <algorithm>
#include "core/formats/tiled/patch/differences.hpp"
#include "core/formats/tiled/patch/map_draft.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {

namespace {

/// Null if it has none.
const Body* first_player(const Scene& scene) {
  const auto found = std::ranges::find(scene.bodies, Kind::player, &Body::kind);
  return found == scene.bodies.end() ? nullptr : &*found;
}

/// An infinite map's field starts at whatever lies furthest up and left, which an edit may change.
void shift_scene(Scene& scene, Vec2 by) {
  if (by == Vec2{}) return;
  for (Body& body : scene.bodies) body.position = body.position + by;
  Backdrop::Content content = layers_of(scene.field);
  if (content.parallax_origin != Vec2{}) content.parallax_origin = content.parallax_origin + by;
  for (Layer& layer : content.layers) {
    layer.position = layer.position + by;
    for (Stamp& stamp : layer.stamps) stamp.place = shifted(stamp.place, by);
  }
  scene.field = with_layers(scene.field, std::move(content));
}

class MapUpdater {
 public:
  MapUpdater(const MapLink& link, const std::filesystem::path& path, const ImportOptions& options,
             const Scene& imported, const Scene& edited, SaveRecord& record)
      : link_(link), path_(path), options_(options), imported_(imported), edited_(edited), record_(record) {}

  Result<MapUpdate> update() {
    follow_the_start();
    auto best = attempt();
    if (!best) return best.error();
    // An import may put a body a little way from its object: it frees a player from a wall, lifts a crate
    // onto the floor, and hangs a tile as its tileset says. So what lands amiss is tried once more.
    const Corrections first = corrections_;
    if (add_corrections(best->differences.misplaced)) {
      auto next = attempt();
      // A correction that did not help would only move the object further.
      if (next && take_back_corrections(next->differences.misplaced, first)) next = attempt();
      if (next) best = std::move(next);
    }
    best->update.left_out = std::move(best->differences.lines);
    best->update.start = start_;
    record_ = std::move(best->record);
    record_.file_hash = std::hash<std::string>{}(best->update.bytes);
    return std::move(best->update);
  }

 private:
  struct Attempt {
    MapUpdate update;
    Differences differences;
    SaveRecord record;
  };

  std::string start_key() const { return options_.project->start_key(path_, ""); }
  bool has_start() const {
    return options_.player_place || (options_.project && options_.project->starts.contains(start_key()));
  }

  /// A start that the user gave goes before the map's own, so it must follow the player. The player's object
  /// goes to the same place, wherever it was.
  void follow_the_start() {
    const Body* old = first_player(imported_);
    const Body* now = first_player(edited_);
    if (!has_start() || old == nullptr || now == nullptr) return;
    if (now->position != old->position && old->from_object != 0) {
      ImportOptions no_start = options_;
      no_start.player_place.reset();
      if (no_start.project) no_start.project->starts.clear();
      if (const auto plain = parse_tiled_map(link_.bytes, path_, no_start))
        corrections_[now->id] = old->position - first_player(plain->scene)->position;
    }
    Vec2& start = options_.player_place ? *options_.player_place : options_.project->starts[start_key()];
    if (start == now->position) return;
    // The start may be in a wall, and the player freed from it.
    if (now->position == old->position) {
      const auto unchanged = parse_tiled_map(link_.bytes, path_, options_);
      if (unchanged && first_player(unchanged->scene)->position == now->position) return;
    }
    start = now->position;
    start_ = start;
  }

  /// Only for the bodies that have been edited. Returns whether there are any.
  bool add_corrections(const std::map<BodyId, Vec2>& misplaced) {
    std::map<std::int32_t, const Body*> unedited;
    for (const Body& body : imported_.bodies) unedited.emplace(body.from_object, &body);
    bool has_any = false;
    for (const Body& body : edited_.bodies) {
      const auto error = misplaced.find(body.id);
      if (error == misplaced.end()) continue;
      const auto old = body.from_object != 0 ? unedited.find(body.from_object) : unedited.end();
      if (old != unedited.end() && old->second->position == body.position && old->second->shape == body.shape)
        continue;
      corrections_[body.id] = corrections_[body.id] + error->second;
      has_any = true;
    }
    return has_any;
  }

  /// Returns whether any of these bodies had one that `first` lacks.
  bool take_back_corrections(const std::map<BodyId, Vec2>& misplaced, Corrections first) {
    bool has_any = false;
    for (auto& [body, correction] : corrections_) {
      if (!misplaced.contains(body) || correction == first[body]) continue;
      correction = first[body];
      has_any = true;
    }
    return has_any;
  }

  Result<Attempt> attempt() const {
    MapDraft draft(link_, imported_, edited_, real_path(path_).parent_path(), record_);
    if (!draft.matches_import())
      return Error{path_.string() + ": it is not laid out as Tiled writes a map. Save it from Tiled first"};
    draft.has_start = has_start();
    if (options_.project) draft.classes = options_.project->types;
    if (const auto patched = patch_layers(draft); !patched) return patched.error();
    Scene wanted = patch_objects(draft, corrections_);
    MapUpdate update{follow_gone_objects(draft, draft.finish(), wanted)};
    for (const MapChange& change : draft.changes) update.changes.push_back(change.line);
    draft.record.changes = std::move(draft.changes);
    update.uses_builtin_tiles = draft.tilesets.uses_builtin_tiles;

    auto again = parse_tiled_map(update.bytes, path_, options_);
    if (!again) return Error{"the map would not open again: " + again.error().message};
    if (!again->contents.link)
      return Error{path_.string() + ": it would open again as an export, and not as a map"};
    shift_scene(again->scene, link_.shift - again->contents.link->shift);
    return Attempt{std::move(update), differences_between(wanted, again->scene, imported_),
                   std::move(draft.record)};
  }

  const MapLink& link_;
  const std::filesystem::path& path_;
  ImportOptions options_;
  const Scene& imported_;
  const Scene& edited_;
  SaveRecord& record_;
  Corrections corrections_;
  std::optional<Vec2> start_;
};

}  // namespace

Result<MapUpdate> update_map(const MapLink& link, const std::filesystem::path& path,
                             const ImportOptions& options, const Scene& imported, const Scene& edited) {
  SaveRecord first;
  return update_map(link, path, options, imported, edited, first);
}

Result<MapUpdate> update_map(const MapLink& link, const std::filesystem::path& path,
                             const ImportOptions& options, const Scene& imported, const Scene& edited,
                             SaveRecord& record) {
  if (link.bytes.find('\0') != std::string::npos)
    return Error{path.string() + ": it is in UTF-16. Save it from Tiled first, which writes UTF-8"};
  return MapUpdater(link, path, options, imported, edited, record).update();
}

}  // namespace shadowbox
