// What maps, tiles and objects all have: properties, a class and an image.

#include "core/formats/tiled/tiled_parts.hpp"

#include "core/formats/guesses.hpp"

namespace shadowbox {

std::vector<Property> properties_of(const MapElement& node) {
  std::vector<Property> properties;
  for (const MapElement& item :
       (node.is_xml() ? node.child("properties") : node).children("property", "properties")) {
    if (!item.is_xml() && !item.json()->key.empty()) {
      properties.push_back({item.json()->key, "", item.content()});  // Before version 1.2.
    } else {
      properties.push_back(
          {item.text("name"), item.text("type", "string"), item.text("value", item.content())});
    }
  }
  return properties;
}

std::string collision_property(const MapElement& node) {
  std::string chosen;
  for (const auto& [name, type, value] : properties_of(node)) {
    const auto role = role_of_property(name, value);
    if (role && (chosen.empty() || role == Role::one_way)) chosen = fmt::format("{}:{}", name, value);
  }
  return chosen;
}

/// Version 1.9 alone wrote `class`.
std::string_view class_of(const MapElement& node) {
  return node.text("type").empty() ? node.text("class") : node.text("type");
}

std::pair<Sheet, Vec2> read_image(const MapElement& owner, Notes& notes) {
  const MapElement image = owner.is_xml() ? owner.child("image") : owner;
  const auto key = [&](const char* xml, const char* json) { return owner.is_xml() ? xml : json; };
  if (owner.is_xml() && image.child("data")) notes.add("Images that are embedded in the map are not drawn");
  return {{image.path(key("source", "image")), image.color(key("trans", "transparentcolor"))},
          {image.whole(key("width", "imagewidth"), 0, max_coordinate, 0),
           image.whole(key("height", "imageheight"), 0, max_coordinate, 0)}};
}

}  // namespace shadowbox
