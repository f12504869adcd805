// What maps, tiles and objects all have: properties, a class and an image.

#include "core/formats/tiled/tiled_parts.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {

namespace {

std::vector<MapElement> property_nodes(const MapElement& node) {
  return (node.is_xml() ? node.child("properties") : node).children("property", "properties");
}

MapProperty property_of_json(std::string name, const Json& value) {
  const bool is_text = value.type == Json::Type::string;
  return {std::move(name), is_text ? value.text : json_text(value), is_text};
}

std::vector<MapProperty> read_properties(const std::vector<MapElement>& nodes, int depth);

/// Its members go to `members`.
MapProperty read_xml_property(const MapElement& node, int depth, std::vector<MapProperty>& members) {
  const std::string_view type = node.text("type");
  MapProperty property{std::string(node.text("name")), std::string(node.text("value", node.content()))};
  if (type == "class" || type == "list") {
    JsonList list = type == "class" ? JsonList::object() : JsonList::array();
    for (MapProperty& inner :
         read_properties(type == "class" ? property_nodes(node) : node.items("item"), depth + 1)) {
      const std::string json = inner.is_text ? json_string(inner.value) : inner.value;
      if (!inner.is_member) type == "class" ? list.add(inner.name, json) : list.add(json);
      inner.is_member = true;
      if (type == "class") members.push_back(std::move(inner));
    }
    return {property.name, list.text(), false};
  }
  if (type != "bool" && type != "int" && type != "float" && type != "object") return property;
  const auto parsed = parse_json(property.value);
  const bool fits =
      parsed && (parsed->root.type == Json::Type::number || parsed->root.type == Json::Type::flag);
  return fits ? property_of_json(property.name, parsed->root) : property;
}

std::vector<MapProperty> read_properties(const std::vector<MapElement>& nodes, int depth) {
  constexpr int most_depth = 8;
  std::vector<MapProperty> properties;
  std::vector<MapProperty> members;
  std::set<std::string> names;
  for (const MapElement& node : depth > most_depth ? std::vector<MapElement>{} : nodes) {
    const bool is_keyed = !node.is_xml() && !node.json()->key.empty();  // Before version 1.2.
    const Json* value = is_keyed ? node.json() : (node.is_xml() ? nullptr : node.child("value").json());
    if (!node.is_xml() && value == nullptr) continue;
    MapProperty property =
        node.is_xml() ? read_xml_property(node, depth, members)
                      : property_of_json(is_keyed ? value->key : std::string(node.text("name")), *value);
    if (node.tag() == "item" || names.insert(property.name).second) properties.push_back(std::move(property));
    if (value == nullptr || value->type != Json::Type::object) continue;
    for (const Json& member : value->items)
      members.emplace_back(property_of_json(member.key, member)).is_member = true;
  }
  std::ranges::copy_if(members, std::back_inserter(properties),
                       [&](const MapProperty& member) { return !names.contains(member.name); });
  return properties;
}

}  // namespace

std::vector<Property> properties_of(const MapElement& node) {
  std::vector<Property> properties;
  for (const MapElement& item : property_nodes(node)) {
    if (!item.is_xml() && !item.json()->key.empty()) {
      properties.push_back({item.json()->key, "", item.content()});  // Before version 1.2.
    } else {
      properties.push_back(
          {item.text("name"), item.text("type", "string"), item.text("value", item.content())});
    }
  }
  return properties;
}

std::vector<MapProperty> map_properties_of(const MapElement& node) {
  return read_properties(property_nodes(node), 0);
}

std::vector<std::string> references_of(const MapElement& node) {
  std::vector<std::string> ids;
  for (const Property& property : properties_of(node)) {
    if (property.type == "object" && property.value != "0") ids.emplace_back(property.value);
  }
  return ids;
}

std::vector<MapProperty> ClassDefaults::under(std::string_view name, const std::vector<MapProperty>& own) {
  if (name.empty()) return own;
  if (!std::exchange(is_read_, true)) read();
  const auto found = classes_.find(name);
  if (found == classes_.end()) return own;
  std::vector<MapProperty> all = found->second;
  lay_over(all, own);
  return all;
}

void ClassDefaults::read() {
  namespace fs = std::filesystem;
  constexpr int most_folders = 5;
  fs::path folder = map_.parent_path();
  for (int up = 0; up < most_folders && source_.empty(); ++up, folder = folder.parent_path()) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      if (entry->path().extension() == ".tiled-project" && (source_.empty() || entry->path() < source_))
        source_ = entry->path();
    }
  }
  std::error_code error;
  auto bytes = fs::is_regular_file(source_, error) ? read_file(source_) : Error{};
  if (!bytes) return;
  SourceFiles files;
  for (const MapElement& type : files.parse(*std::move(bytes), source_).items("propertyTypes"))
    classes_[std::string(type.text("name"))] = read_properties(type.items("members"), 0);
  if (files.error)
    notes_.add("A Tiled project cannot be read, so its classes have no defaults",
               source_.string() + ": " + files.error->message);
}

/// Version 1.9 alone wrote `class`.
std::string_view class_of(const MapElement& node) {
  return node.text("class").empty() ? node.text("type") : node.text("class");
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
