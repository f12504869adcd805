#include "core/formats/tiled/patch/map_draft.hpp"

#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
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
                   const std::filesystem::path& folder)
    : link(map),
      imported(imported_scene),
      edited(edited_scene),
      old_layers(with_worn_tiles(imported)),
      new_layers(with_worn_tiles(edited)),
      text(link.bytes),
      tilesets(new_layers, folder, link.cell_size, &link) {
  std::vector<const MapText::Part*> layer_parts;
  std::vector<const MapText::Part*> object_parts;
  find_parts(text.root(), layer_parts, object_parts);
  next_layer_ = first_layer_ = first_free_id(text, layer_parts, "nextlayerid");
  next_object_ = first_object_ = first_free_id(text, object_parts, "nextobjectid");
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
    changes.push_back(fmt::format("the tileset {} is added", in_quotes(tileset.fields().text("name"))));
  }
  for (NewLayer& layer : added_layers) text.add(map, "layers", std::move(layer.text), layer.next);
  if (next_layer_ != first_layer_ && text.find(map, "nextlayerid"))
    text.set(map, TiledObject().number("nextlayerid", next_layer_));
  if (next_object_ != first_object_ && text.find(map, "nextobjectid"))
    text.set(map, TiledObject().number("nextobjectid", next_object_));
  return std::move(text).changed();
}

}  // namespace shadowbox
