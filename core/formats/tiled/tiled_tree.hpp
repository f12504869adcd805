#pragma once

#include <fmt/format.h>
#include <concepts>
#include "core/formats/level/level.hpp"
#include "core/formats/level/map_element.hpp"
#include "core/io/json/json.hpp"

namespace shadowbox {

/// An object of Tiled's JSON, as it is built. XML is made from the same.
class TiledObject {
 public:
  TiledObject() = default;
  /// From JSON that is known to be an object, or is empty.
  explicit TiledObject(const std::string& text);

  /// Each replaces any value of that key.
  TiledObject& set(std::string_view key, Json value);
  TiledObject& text(std::string_view key, std::string_view value) {
    return set(key, {Json::Type::string, "", std::string(value)});
  }
  TiledObject& flag(std::string_view key, bool value) {
    return set(key, {Json::Type::flag, "", value ? "true" : "false"});
  }
  template <class Number>
  TiledObject& number(std::string_view key, Number value) {
    return set(key, {Json::Type::number, "", fmt::format("{}", value + 0)});
  }
  /// Adds to the list of that key.
  TiledObject& add(std::string_view key, const TiledObject& item);
  /// Adds a `plain_property`.
  TiledObject& property(std::string_view name, const Json& value);
  TiledObject& erase(std::string_view key);
  TiledObject& points(std::string_view key, const std::vector<Point>& corners);

  MapElement fields() const { return {nullptr, nullptr, &json}; }
  /// Empty if it has nothing.
  std::string text() const;

  Json json{Json::Type::object};
};

/// The type of property that suits a value. Any that is no flag or number is a string.
std::string_view tiled_type_of(const Json& value);
/// A property of that type. An array, an object or null is written as its JSON, which every loader can take.
TiledObject plain_property(std::string_view name, const Json& value);

/// As TMX has it. `replaced` is set if a letter that XML cannot hold was.
std::string tiled_xml(std::string_view tag, const Json& object, std::size_t depth, bool& replaced);
/// For an attribute or for text.
std::string xml_text(std::string_view text, bool& replaced);
/// With each layer, tileset and object on a line of its own.
std::string tiled_json(Json value, std::size_t depth = 0);

/// An object that is only a shape.
TiledObject plain_object(std::int64_t id, std::string_view name, std::string_view type, const Piece& piece);

}  // namespace shadowbox
