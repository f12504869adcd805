#include "core/formats/tiled/patch/map_draft.hpp"

#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

namespace {

/// Above the ids of these parts, and above those that Tiled will give to the ones that have none.
std::int64_t first_free_id(const MapText& text, const std::vector<const MapText::Part*>& parts,
                           const char* counter) {
  std::int64_t next = std::max<std::int64_t>(text.id(text.root(), counter), 1);
  std::int64_t unnumbered = 0;
  for (const MapText::Part* part : parts) {
    next = std::max(next, text.id(*part) + 1);
    if (text.id(*part) == 0) ++unnumbered;
  }
  return next + unnumbered;
}

template <class Id>
unsigned birth_of(const std::map<Id, unsigned>& births, Id id) {
  const auto found = births.find(id);
  return found != births.end() ? found->second : 0;
}

/// `first` is the lowest id that the map itself leaves free.
std::int64_t lasting_id(SaveRecord::Ids& ids, std::int64_t first, std::string_view part, std::int64_t own_id,
                        unsigned birth, const std::string& name) {
  const std::string named = fmt::format("{} {}", part, json_string(name));
  const auto [known, is_new] = ids.by_identity.try_emplace(fmt::format("{} {} {}", part, own_id, birth));
  if (is_new && birth == 0 && ids.recovered.contains(named)) {
    known->second = ids.recovered.extract(named).mapped();
  } else if (is_new) {
    known->second = std::max({first, ids.next, ids.least});
    ids.next = known->second + 1;
  }
  return ids.by_name[named] = known->second;
}

/// An import skips the terrain sets that an export marks as its own, but in a map they are all that there is.
void unmark_terrain_sets(TiledObject& tileset) {
  for (Json& list : tileset.json.items) {
    if (list.key != "wangsets") continue;
    for (Json& set : list.items) {
      if (!mark_of({nullptr, nullptr, &set}).json.items.empty())
        std::erase_if(set.items, [](const Json& member) { return member.key == "properties"; });
    }
  }
}

}  // namespace

MapDraft::MapDraft(const MapLink& map, const Scene& imported_scene, const Scene& edited_scene,
                   const std::filesystem::path& folder, SaveRecord earlier)
    : link(map),
      imported(imported_scene),
      edited(edited_scene),
      old_layers(with_worn_tiles(imported)),
      new_layers(with_worn_tiles(edited)),
      text(link.bytes),
      tilesets(new_layers, folder, link.cell_size, &link),
      record(std::move(earlier)) {
  record.objects.by_name.clear();
  record.layers.by_name.clear();
  std::vector<const MapText::Part*> layer_parts;
  std::vector<const MapText::Part*> object_parts;
  find_parts(text.root(), layer_parts, object_parts);
  first_layer_ = first_free_id(text, layer_parts, "nextlayerid");
  first_object_ = first_free_id(text, object_parts, "nextobjectid");
  std::erase_if(layer_parts, [this](const MapText::Part* part) { return text.type_of(*part) == "group"; });
  matches_import_ = text.is_regular() && layer_parts.size() == link.origins.size() &&
                    object_parts.size() == link.object_numbers.size();
  if (!matches_import_) return;
  for (std::size_t i = 0; i < layer_parts.size(); ++i)
    layers[link.layer_ids[i]] = {layer_parts[i], link.origins[i] + to_point(link.shift)};
  for (std::size_t i = 0; i < object_parts.size(); ++i) objects[link.object_numbers[i]] = object_parts[i];
}

void MapDraft::find_parts(const MapText::Part& owner, std::vector<const MapText::Part*>& layer_parts,
                          std::vector<const MapText::Part*>& object_parts) {
  for (const MapText::Part* part : text.children(owner, "", "layers")) {
    const std::string_view type = text.type_of(*part);
    if (type == "group" || is_layer_type(type)) layer_parts.push_back(part);
    if (type == "group") find_parts(*part, layer_parts, object_parts);
    if (type == "objectgroup")
      std::ranges::copy(text.children(*part, "object", "objects"), std::back_inserter(object_parts));
  }
}

std::int64_t MapDraft::id_for(const Layer& layer) {
  return lasting_id(record.layers, first_layer_, "layer", layer.id, birth_of(record.layer_births, layer.id),
                    layer.name);
}

std::int64_t MapDraft::id_for(const Body& body, std::string_view part) {
  return lasting_id(record.objects, first_object_, part, body.id, birth_of(record.body_births, body.id),
                    body.name);
}

void MapDraft::note(std::string line, const std::string& topic) {
  MapChange change{std::move(line), topic, text.take_trace()};
  if (topic.empty()) change.topic = change.line;
  changes.push_back(std::move(change));
}

std::string MapDraft::finish() {
  const MapText::Part& map = text.root();
  // In XML, a tileset must come before the layers that use it.
  const MapText::Part* after_tilesets = nullptr;
  for (const MapText::Part* part : text.is_xml() ? map.children : std::vector<const MapText::Part*>{}) {
    if (part->name == "tileset") after_tilesets = nullptr;
    if (after_tilesets == nullptr && (part->name == "group" || is_layer_type(part->name)))
      after_tilesets = part;
  }
  for (TiledObject& tileset : tilesets.tilesets()) {
    unmark_terrain_sets(tileset);
    text.add(map, "tileset", "tilesets", tileset, after_tilesets);
    note(fmt::format("the tileset {} is added", in_quotes(tileset.fields().text("name"))));
  }
  for (NewLayer& layer : added_layers) text.add(map, "layers", std::move(layer.text), layer.next);
  if (record.layers.next != 0 && text.find(map, "nextlayerid"))
    text.set(map, TiledObject().number("nextlayerid", record.layers.next));
  if (record.objects.next != 0 && text.find(map, "nextobjectid"))
    text.set(map, TiledObject().number("nextobjectid", record.objects.next));
  return std::move(text).changed();
}

void avoid_ids_of(const std::string& map, SaveRecord& record) {
  const MapText text(map);
  record.layers.least = std::max(record.layers.least, text.id(text.root(), "nextlayerid"));
  record.objects.least = std::max(record.objects.least, text.id(text.root(), "nextobjectid"));
}

}  // namespace shadowbox
