#include "core/formats/tiled/map_link.hpp"

#include <unordered_set>
#include "core/geometry/boxes.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// 0 unless the element has an id from 1 to `most`.
std::int32_t stated_id(const MapElement& element, std::int32_t most) {
  const auto text = element.find("id");
  if (!text) return 0;
  const auto id = parse_whole(*text, 1, most);
  return id ? *id : 0;
}

void gather_ids(const MapElement& owner, std::size_t depth, MapLink& link) {
  if (depth > max_group_depth) return;
  for (const MapElement& layer : owner.children("", "layers")) {
    if (layer.tag() == "group") gather_ids(layer, depth + 1, link);
    // The ids above that limit are for the layers that are added in the editor.
    if (is_layer_type(layer.tag()))
      link.layer_ids.push_back(stated_id(layer, static_cast<std::int32_t>(max_layers)));
    if (layer.tag() != "objectgroup") continue;
    for (const MapElement& object : layer.children("object", "objects"))
      link.object_numbers.push_back(stated_id(object, max_coordinate));
  }
}

void make_ids_unique(std::vector<std::int32_t>& ids) {
  std::unordered_set<std::int32_t> taken;
  for (std::int32_t& id : ids) {
    if (!taken.insert(id).second) id = 0;
  }
  std::int32_t spare = 0;
  for (std::int32_t& id : ids) {
    while (id == 0) {
      if (!taken.contains(++spare)) id = spare;
    }
  }
}

}  // namespace

void number_parts(const MapElement& map, MapLink& link) {
  gather_ids(map, 0, link);
  make_ids_unique(link.layer_ids);
  make_ids_unique(link.object_numbers);
}

}  // namespace shadowbox
