#include "core/formats/tiled/exported_map.hpp"

#include "core/formats/tiled/shared_names.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/scene_reader.hpp"

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

/// Unless the object has the key already.
void add_default(Json& object, const char* key, const std::string& json) {
  if (std::ranges::find(object.items, key, &Json::key) != object.items.end()) return;
  object.items.push_back(json_of(json));
  object.items.back().key = key;
}

}  // namespace

std::vector<MapProperty> read_exported_scene(const MapElement& map, Level& level) {
  std::vector<MapProperty> properties = map_properties_of(map);
  const auto mark = std::ranges::find(properties, export_mark, &MapProperty::name);
  if (mark == properties.end()) return properties;
  const auto version = parse_whole(mark->value, 1, max_coordinate);
  level.export_version = version ? *version : scene_format_version;
  if (level.export_version > scene_format_version)
    map.refuse(
        fmt::format("found an export of version {}, from a newer Shadowbox; this one reads up to version {}",
                    level.export_version, scene_format_version));
  SharedProperties shared = read_shared(map, Owner::map, level.export_version);
  Json about{Json::Type::object};
  Json field = about;
  Json rules = about;
  for (Json& member : shared.keys) {
    if (member.key == clashing_keys) {
      std::ranges::move(member.items, std::back_inserter(about.items));
      continue;
    }
    if (member.key == export_types) member.key = "types";
    Json& owner =
        member.key.starts_with("field.") ? field : (member.key.starts_with("rules.") ? rules : about);
    if (&owner != &about) member.key.erase(0, 6);
    owner.items.push_back(std::move(member));
  }
  Reading reading{.folder = map.folder(), .version = level.export_version};
  Object root({about, "properties", reading});
  Scene& scene = level.exported.emplace(
      Scene{read_about(root), read_field({field, "field", reading}), read_rules({rules, "rules", reading})});
  scene.types = read_types(root);
  scene.about.unknown = root.rest();
  // These would come twice in a saved scene.
  std::erase_if(scene.about.unknown, [](const UnknownKey& unknown) {
    static constexpr std::array<std::string_view, 6> taken{"version", "field",    "rules",
                                                           "bodies",  "backdrop", "run"};
    return static_cast<bool>(parse_word(unknown.key, taken));
  });
  if (reading.error) map.refuse(reading.error->message);
  return std::move(shared.own);
}

std::shared_ptr<const Body> read_exported_body(const MapElement& object, std::string_view type, int version,
                                               const TypeIndex& types) {
  const auto role = parse_word(type, Words(role_names).first(role_names.size() - 1));
  const BodyType* of_class = types.find(type);
  if (!role && of_class == nullptr) return nullptr;
  SharedProperties shared = read_shared(object, Owner::body, version);
  Json body{.type = Json::Type::object, .items = std::move(shared.keys)};
  const auto stated = [&](std::string_view key) {
    const auto found = std::ranges::find(body.items, key, &Json::key);
    return found != body.items.end() ? found->text : "";
  };
  // A type may be named like a role. The bodies that are classed by their type all state their kind.
  if (role && stated("kind").empty() && type == role_names[*role]) of_class = nullptr;
  if (of_class != nullptr && stated("type") != type) {
    // It was added in Tiled, or given another class there.
    if (!stated("type").empty()) body.items.clear();
    add_default(body, "type", json_string(type));
  }
  const auto own_kind = parse_word(stated("kind"), kind_names);
  const Kind kind = own_kind              ? static_cast<Kind>(*own_kind)
                    : of_class != nullptr ? of_class->body.kind
                                          : kind_of(static_cast<Role>(*role));
  if (of_class == nullptr && !object.child("properties") && kind != Kind::label) return nullptr;
  add_default(body, "kind", json_string(name_of(kind)));
  add_default(body, "position", "[0, 0]");
  // A diameter says that the ellipse is a circle, unless it is the user's own on another shape.
  const bool is_round =
      std::ranges::count(body.items, "diameter", &Json::key) > 0 &&
      (object.is_xml() ? static_cast<bool>(object.child("ellipse")) : object.flag("ellipse", false));
  if (kind != Kind::label && !is_round) add_default(body, "size", "[1, 1]");
  Reading reading{.folder = object.folder(), .version = version};
  Body details = read_body({body, "properties", reading}, types);
  if (reading.error) object.refuse(reading.error->message);
  Properties own;
  for (const MapProperty& property : shared.own)
    own.push_back({property.name, json_text(value_of(property))});
  details.properties = merged_values(details.properties, own);
  return std::make_shared<const Body>(std::move(details));
}

}  // namespace shadowbox
