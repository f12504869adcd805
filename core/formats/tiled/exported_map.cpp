#include "core/formats/tiled/exported_map.hpp"

#include "core/formats/tiled/tiled_parts.hpp"
#include "core/io/format_version.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/scene_reader.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// The keys whose values are text, however much like JSON they look.
bool holds_text(std::string_view key) {
  return key == "name" || key == "note" || key == "text" || key == "next" || key == "background";
}

/// A property as the member of a scene file that it was written from.
Json member_of(const Property& property, std::string_view key) {
  const std::string_view value = property.value;
  Json member{Json::Type::string, "", std::string(value)};
  const bool typed = property.type == "bool" || property.type == "int" || property.type == "float";
  if (typed || (!holds_text(key) && (value.starts_with('[') || value.starts_with('{') || value == "null"))) {
    if (auto parsed = parse_json(member.text)) member = std::move(parsed->root);
  }
  member.key = key;
  return member;
}

/// Unless the object has the key already.
void add_default(Json& object, const char* key, const std::string& json) {
  if (std::ranges::find(object.items, key, &Json::key) != object.items.end()) return;
  object.items.push_back(json_of(json));
  object.items.back().key = key;
}

bool is_marked(const MapElement& map) {
  const std::vector<Property> properties = properties_of(map);
  return std::ranges::find(properties, export_mark, &Property::name) != properties.end();
}

bool has_only(const MapElement& element, std::initializer_list<std::string_view> tags) {
  return std::ranges::all_of(element.children("", ""), [&](const MapElement& child) {
    return std::ranges::count(tags, child.tag()) > 0;
  });
}

bool is_exported_object(const MapElement& object) {
  return parse_word(object.text("type", object.text("class")), role_names) && !object.text("name").empty() &&
         !object.find("gid") && !object.find("template") && object.number("rotation") == 0 &&
         has_only(object, {"properties", "polygon", "ellipse", "text"}) &&
         (!object.child("ellipse") ||
          std::ranges::count(properties_of(object), "diameter", &Property::name) > 0);
}

}  // namespace

std::optional<Scene> read_exported_scene(const MapElement& map, const fs::path& folder) {
  if (!is_marked(map)) return std::nullopt;
  Json about{Json::Type::object};
  Json field = about;
  Json rules = about;
  int version = 1;
  for (const Property& property : properties_of(map)) {
    if (property.name == export_mark && property.value != "1") version = scene_format_version;
    if (property.name == clashing_keys) {
      std::ranges::move(member_of(property, "").items, std::back_inserter(about.items));
      continue;
    }
    Json& owner =
        property.name.starts_with("field.") ? field : (property.name.starts_with("rules.") ? rules : about);
    if (property.name != export_mark && property.name != export_seal)
      owner.items.push_back(member_of(property, property.name.substr(&owner == &about ? 0 : 6)));
  }
  Reading reading{folder};
  Object root({about, "properties", reading});
  Scene scene{read_about(root), read_field({field, "field", reading}),
              read_rules({rules, "rules", reading}, version)};
  scene.about.unknown = root.rest();
  // These would come twice in a saved scene.
  std::erase_if(scene.about.unknown, [](const UnknownKey& unknown) {
    static constexpr std::array<std::string_view, 6> taken{"version", "field",    "rules",
                                                           "bodies",  "backdrop", "run"};
    return static_cast<bool>(parse_word(unknown.key, taken));
  });
  if (reading.error) map.refuse(reading.error->message);
  return scene;
}

std::shared_ptr<const Body> read_exported_body(const MapElement& object, std::string_view type,
                                               const fs::path& folder) {
  const auto role = parse_word(type, Words(role_names).first(role_names.size() - 1));
  if (!role) return nullptr;
  const Kind kind = kind_of(static_cast<Role>(*role));
  Json body{Json::Type::object};
  for (const Property& property : properties_of(object))
    body.items.push_back(member_of(property, property.name));
  if (body.items.empty() && kind != Kind::label) return nullptr;
  add_default(body, "kind", json_string(name_of(kind)));
  add_default(body, "position", "[0, 0]");
  // A diameter says that the ellipse is a circle, unless it is the user's own on another shape.
  const bool is_round =
      std::ranges::count(body.items, "diameter", &Json::key) > 0 &&
      (object.is_xml() ? static_cast<bool>(object.child("ellipse")) : object.flag("ellipse", false));
  if (kind != Kind::label && !is_round) add_default(body, "size", "[1, 1]");
  Reading reading{folder};
  auto details = std::make_shared<const Body>(read_body({body, "properties", reading}));
  if (reading.error) object.refuse(reading.error->message);
  return details;
}

bool is_bare_export(const MapElement& map) {
  if (!map.is_xml() || !is_marked(map) || !has_only(map, {"properties", "objectgroup", "editorsettings"}))
    return false;
  const std::vector<MapElement> groups = map.items("objectgroup");
  return groups.size() == 1 && has_only(groups[0], {"object"}) &&
         std::ranges::all_of(groups[0].items("object"), is_exported_object);
}

}  // namespace shadowbox
