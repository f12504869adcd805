#include "core/formats/tiled/shared_names.hpp"

#include <algorithm>
#include "core/formats/tiled/engine_collision.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/scene/properties.hpp"

namespace shadowbox {

namespace {

/// Its `keys` are those of ours that could not have their names, and its `unknown` the names of the unknown
/// keys. Its `own` has the user's properties that need it: each with its true `name`, and `json` if its text
/// is that.
constexpr std::string_view names_mark = "shadowbox.names";

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

/// Whether a property of this name is taken for a key of ours, as when it is added in Tiled.
bool is_our_key(std::string_view name, Owner owner) {
  const std::string key = lower_case(trimmed(name));
  if (owner == Owner::map)
    return is_export_name(name) ||
           is_one_of(key, {"name", "note", "script", "script_phase", "next", "lesson"});
  return is_one_of(key, {"kind", "size", "points", "diameter", phaser_flag, sti_flag}) ||
         std::ranges::count(body_properties(), key, &BodyProperty::key) > 0;
}

/// pytmx refuses a whole map if a property has the name of one of its own fields.
bool is_unusable_name(std::string_view name, Owner owner) {
  if (name.empty() || is_one_of(name, {export_mark, export_seal, names_mark})) return true;
  return owner == Owner::body &&
         is_one_of(name,
                   {"id", "name", "type", "x", "y", "width", "height", "rotation", "gid", "visible", "closed",
                    "template", "parent", "properties", "image", "as_points", "custom_types"});
}

bool looks_like_json(std::string_view text) {
  return text.starts_with('[') || text.starts_with('{') || text == "null";
}

/// A property as the member of a scene file that it was written from.
Json key_of_property(const MapProperty& property) {
  const std::string_view key =
      property.name.starts_with("field.") ? std::string_view(property.name).substr(6) : property.name;
  Json member = value_of(property);
  if (property.is_text && looks_like_json(member.text) &&
      !is_one_of(key, {"name", "note", "text", "next", "background"})) {
    if (auto parsed = parse_json(member.text)) member = std::move(parsed->root);
  }
  member.key = property.name;
  return member;
}

}  // namespace

void write_shared(TiledObject& element, Owner owner, const SharedProperties& properties,
                  std::set<std::string>& notes) {
  std::set<std::string> taken;
  for (const MapProperty& property : properties.own) taken.insert(property.name);
  TiledObject displaced;
  TiledObject unknown;
  for (const Json& key : properties.keys) {
    taken.contains(key.key) || is_unusable_name(key.key, owner) ? displaced.set(key.key, key)
                                                                : element.property(key.key, key);
  }
  for (const Json& key : properties.unknown) {
    const bool is_misread = key.type == Json::Type::string && looks_like_json(key.text);
    if (taken.contains(key.key) || is_unusable_name(key.key, owner) || is_misread) {
      displaced.set(key.key, key);
    } else {
      element.property(key.key, key);
      unknown.flag(key.key, true);
    }
  }
  TiledObject own;
  for (const MapProperty& property : properties.own) {
    std::string name = property.name;
    if (is_unusable_name(name, owner)) {
      while (!taken.insert(name).second) name.insert(0, "user.");
      notes.insert(fmt::format("The property {} is written as {}, since some loaders refuse its own name",
                               in_quotes(property.name), in_quotes(name)));
    }
    TiledObject typed = typed_property(property);
    TiledObject facts;
    if (name != property.name) facts.text("name", property.name);
    if (!property.is_text && typed.fields().text("type") == "string") facts.flag("json", true);
    if (!facts.json.items.empty() || is_our_key(name, owner)) own.set(name, facts.json);
    element.add("properties", typed.text("name", name));
  }
  TiledObject mark;
  for (const auto& [key, part] : {std::pair{"keys", &displaced}, {"unknown", &unknown}, {"own", &own}}) {
    if (!part->json.items.empty()) mark.set(key, part->json);
  }
  if (!mark.json.items.empty()) element.property(names_mark, mark.json);
}

SharedProperties read_shared(const MapElement& element, Owner owner, int version) {
  std::vector<MapProperty> all = map_properties_of(element);
  const auto found = std::ranges::find(all, names_mark, &MapProperty::name);
  const TiledObject mark(found != all.end() ? found->value : "");
  std::map<std::string_view, MapElement> own;
  for (const MapElement& facts : mark.fields().items("own")) own.emplace(facts.json()->key, facts);
  std::set<std::string_view> unknown;
  for (const MapElement& key : mark.fields().items("unknown")) unknown.insert(key.json()->key);

  SharedProperties shared;
  for (MapProperty& property : all) {
    if (property.is_member || is_one_of(property.name, {export_mark, export_seal, names_mark})) continue;
    const auto facts = own.find(property.name);
    if (version < 3 || unknown.contains(property.name)) {
      shared.keys.push_back(key_of_property(property));
    } else if (facts == own.end() && is_our_key(property.name, owner)) {
      if (!is_one_of(property.name, {phaser_flag, sti_flag}))
        shared.keys.push_back(key_of_property(property));
    } else {
      if (facts != own.end()) {
        if (facts->second.find("json") && parse_json(property.value)) property.is_text = false;
        property.name = std::string(facts->second.text("name", property.name));
        if (!property.typed.empty())
          property.typed = TiledObject(property.typed).text("name", property.name).text();
      }
      shared.own.push_back(std::move(property));
    }
  }
  for (const MapElement& key : mark.fields().items("keys")) shared.keys.push_back(*key.json());
  return shared;
}

}  // namespace shadowbox
