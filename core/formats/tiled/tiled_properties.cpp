#include "core/formats/tiled/tiled_properties.hpp"

#include "core/formats/tiled/exported_map.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/tiled_fields.hpp"

namespace shadowbox {

namespace {

constexpr int max_property_depth = 8;

std::vector<MapElement> property_nodes(const MapElement& node) {
  return (node.is_xml() ? node.child("properties") : node).children("property", "properties");
}

/// Before version 1.2, JSON had an object of values by name.
bool is_keyed(const MapElement& property) { return !property.is_xml() && !property.json()->key.empty(); }

Json typed_item(const MapElement& node, int depth);

/// Gives a property a value from JSON, and the type that the value has unless one is stated.
void set_json_value(TiledObject& property, std::string_view type, const Json& value, int depth) {
  const bool is_class = value.type == Json::Type::object;
  if (!is_class && value.type != Json::Type::array) {
    property.text("type", type.empty() ? tiled_type_of(value) : type).set("value", value);
    return;
  }
  Json inner{Json::Type::array};
  for (const Json& item : depth < max_property_depth ? std::span(value.items) : std::span<const Json>{}) {
    const MapElement node(nullptr, nullptr, &item);
    if (!is_class && node.find("type") && node.find("value")) {
      inner.items.push_back(typed_item(node, depth + 1));
      continue;
    }
    TiledObject member;
    if (is_class) member.text("name", item.key);
    set_json_value(member, "", item, depth + 1);
    inner.items.push_back(std::move(member.json));
  }
  property.text("type", is_class ? "class" : "list").set(is_class ? "members" : "value", std::move(inner));
}

void set_xml_value(TiledObject& property, const MapElement& node, int depth) {
  const std::string_view type = node.text("type", "string");
  property.text("type", type);
  if (type == "class" || type == "list") {
    Json inner{Json::Type::array};
    for (const MapElement& item : type == "class" ? property_nodes(node) : node.items("item")) {
      if (depth < max_property_depth) inner.items.push_back(typed_item(item, depth + 1));
    }
    property.set(type == "class" ? "members" : "value", std::move(inner));
    return;
  }
  const std::string text(node.text("value", node.content()));
  property.text("value", text);
  if (type != "bool" && type != "int" && type != "float" && type != "object") return;
  const auto parsed = parse_json(text);
  if (parsed && (parsed->root.type == Json::Type::number || parsed->root.type == Json::Type::flag)) {
    property.set("value", parsed->root);
  } else {
    property.text("type", "string");
  }
}

Json typed_item(const MapElement& node, int depth) {
  TiledObject property;
  if (const auto name = node.find("name")) property.text("name", *name);
  if (node.is_xml()) {
    set_xml_value(property, node, depth);
  } else {
    set_json_value(property, node.text("type"), *node.child("value").json(), depth);
  }
  // A project file spells it with a capital.
  const std::string_view custom = node.text("propertytype", node.text("propertyType"));
  if (!custom.empty()) property.text("propertytype", custom);
  return std::move(property.json);
}

/// A typed property's value with no types: an array for a list, and an object for a class.
Json plain_value(const Json& typed) {
  const MapElement property(nullptr, nullptr, &typed);
  const Json* members = property.child("members").json();
  const Json* value = members != nullptr ? members : property.child("value").json();
  if (value == nullptr) return {Json::Type::null, "", "null"};
  if (value->type != Json::Type::array) return {value->type, "", value->text, value->items};
  Json plain{members != nullptr ? Json::Type::object : Json::Type::array};
  std::set<std::string_view> names;
  for (const Json& item : value->items) {
    const std::string_view name = MapElement(nullptr, nullptr, &item).text("name");
    if (members == nullptr) plain.items.push_back(plain_value(item));
    if (members != nullptr && names.insert(name).second)
      plain.items.emplace_back(plain_value(item)).key = name;
  }
  return plain;
}

void list_members(const Json& value, std::vector<MapProperty>& members) {
  if (value.type != Json::Type::object) return;
  for (const Json& member : value.items) {
    members.emplace_back(untyped_property(member.key, member)).is_member = true;
    list_members(member, members);
  }
}

/// `keyed_types` is the object in which JSON from before version 1.2 has the types.
std::vector<MapProperty> read_property_nodes(const std::vector<MapElement>& nodes,
                                             const MapElement& keyed_types) {
  std::vector<MapProperty> properties;
  std::vector<MapProperty> members;
  std::set<std::string> names;
  for (const MapElement& node : nodes) {
    TiledObject typed;
    if (is_keyed(node)) {
      const std::string& name = node.json()->key;
      set_json_value(typed.text("name", name), keyed_types.text(name.c_str()), *node.json(), 0);
    } else if (node.is_xml() || node.child("value")) {
      typed.json = typed_item(node, 0);
    } else {
      continue;
    }
    const std::string name(typed.fields().text("name"));
    if (!names.insert(name).second) continue;
    const Json value = plain_value(typed.json);
    MapProperty& property = properties.emplace_back(untyped_property(name, value));
    list_members(value, members);
    if (typed.fields().find("propertytype") || typed.fields().text("type") != tiled_type_of(value)) {
      make_files_absolute(typed.json, node.folder());
      property.typed = typed.text();
    }
  }
  std::ranges::copy_if(members, std::back_inserter(properties),
                       [&](const MapProperty& member) { return !names.contains(member.name); });
  return properties;
}

}  // namespace

std::vector<Property> properties_of(const MapElement& node) {
  std::vector<Property> properties;
  for (const MapElement& item : property_nodes(node)) {
    if (is_keyed(item)) {
      properties.push_back({item.json()->key, "", item.content()});
    } else {
      properties.push_back(
          {item.text("name"), item.text("type", "string"), item.text("value", item.content())});
    }
  }
  return properties;
}

std::vector<MapProperty> map_properties_of(const MapElement& node) {
  return read_property_nodes(property_nodes(node), node.child("propertytypes"));
}

std::vector<MapProperty> read_properties(const std::vector<MapElement>& nodes) {
  return read_property_nodes(nodes, {});
}

std::vector<std::string> references_of(const MapElement& node) {
  std::vector<std::string> ids;
  for (const Property& property : properties_of(node)) {
    if (property.type == "object" && property.value != "0") ids.emplace_back(property.value);
  }
  return ids;
}

Json value_of(const MapProperty& property) {
  return property.is_text ? Json{Json::Type::string, "", property.value} : json_of(property.value);
}

MapProperty untyped_property(std::string name, const Json& value) {
  const bool is_text = value.type == Json::Type::string;
  return {std::move(name), is_text ? value.text : json_text(value), is_text};
}

std::vector<MapProperty> kept_properties_of(const TiledObject& kept) {
  std::vector<MapProperty> properties;
  for (const MapElement& typed : kept.fields().items("properties")) {
    if (typed.json()->type != Json::Type::object) continue;
    properties.push_back(untyped_property(std::string(typed.text("name")), plain_value(*typed.json())));
    properties.back().typed = json_text(*typed.json());
  }
  return properties;
}

TiledObject typed_property(const MapProperty& property) {
  return property.typed.empty() ? plain_property(property.name, value_of(property))
                                : TiledObject(property.typed);
}

void keep_properties(std::span<const MapProperty> properties, TiledObject& kept) {
  for (const MapProperty& property : properties) {
    if (!property.is_member && property.name != export_mark) kept.add("properties", typed_property(property));
  }
}

}  // namespace shadowbox
