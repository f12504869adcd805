// Tiled's custom properties, with their types. A typed property is an object as in Tiled's JSON, but for a
// class, which has a list of typed `members` in place of a value.
#pragma once

#include "core/formats/tiled/tiled_tree.hpp"

namespace shadowbox {

/// A property as it is spelt in the file.
struct Property {
  std::string_view name;
  std::string_view type;
  std::string_view value;
};

std::vector<Property> properties_of(const MapElement& node);
/// The same as a level keeps them, followed by the members of their classes.
std::vector<MapProperty> map_properties_of(const MapElement& node);
/// Likewise for a list of property elements, such as the members of a project's class.
std::vector<MapProperty> read_properties(const std::vector<MapElement>& nodes);
/// The ids of the objects that a node's properties name.
std::vector<std::string> references_of(const MapElement& node);

/// The reverse of `keep_properties`. A file's value is its absolute path.
std::vector<MapProperty> kept_properties_of(const TiledObject& kept);

MapProperty untyped_property(std::string name, const Json& value);
Json value_of(const MapProperty& property);
TiledObject typed_property(const MapProperty& property);
/// Adds the properties to an object, but for the mark of an export.
void keep_properties(std::span<const MapProperty> properties, TiledObject& kept);

}  // namespace shadowbox
