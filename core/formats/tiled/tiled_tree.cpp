#include "core/formats/tiled/tiled_tree.hpp"

#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/tiled_parts.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/unicode.hpp"

namespace shadowbox {

namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_scalar_json(const Json& value) { return value.type <= Json::Type::string; }

class XmlElement {
 public:
  XmlElement(std::string_view tag, const Json& object, std::size_t depth, bool& replaced)
      : tag_(tag), object_(object), depth_(depth), replaced_(replaced) {
    for (const Json& member : object.items) {
      if (member.key == "properties") add_list("properties", "property", member);
    }
    for (const Json& member : object.items)
      is_scalar_json(member) ? add_scalar(member) : add_container(member);
  }

  std::string text() const {
    const std::string head = fmt::format("{:{}}<{}{}", "", depth_, tag_, attributes_);
    if (tag_ == "text" || (tag_ == "chunk" && children_.empty()))
      return fmt::format("{}>{}</{}>\n", head, xml_text(field("text"), replaced_), tag_);
    return children_.empty() ? head + "/>\n"
                             : fmt::format("{}>\n{}{:{}}</{}>\n", head, children_, "", depth_, tag_);
  }

 private:
  std::string_view field(const char* key) const { return MapElement(nullptr, nullptr, &object_).text(key); }
  void add_child(std::string_view tag, const Json& object) {
    children_ += tiled_xml(tag, object, depth_ + 1, replaced_);
  }

  void add_list(std::string_view wrapper, std::string_view tag, const Json& list) {
    if (list.items.empty()) return;
    children_ += fmt::format("{:{}}<{}>\n", "", depth_ + 1, wrapper);
    for (const Json& item : list.items) children_ += tiled_xml(tag, item, depth_ + 2, replaced_);
    children_ += fmt::format("{:{}}</{}>\n", "", depth_ + 1, wrapper);
  }

  bool goes_unsaid(const Json& member) const {
    const std::string& key = member.key;
    const bool is_layer = is_among(tag_, {"layer", "objectgroup", "imagelayer"});
    // A scene file may have given the key, so it must be a plain word.
    if (key.empty() || !std::ranges::all_of(key, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
      return true;
    if (key == "type")
      return is_layer || tag_ == "map" || member.text.empty() ||
             (tag_ == "property" && member.text == "string");
    return is_among(key, {"imagewidth", "imageheight", "transparentcolor", "text"}) ||
           (is_layer && is_among(key, {"x", "y"})) ||
           (is_among(key, {"opacity", "visible"}) && is_among(member.text, {"1", "true"})) ||
           (tag_ == "object" && is_among(key, {"rotation", "width", "height"}) && member.text == "0");
  }

  void add_scalar(const Json& member) {
    if (member.key == "image") {
      TiledObject image;
      image.text("source", member.text);
      if (!field("transparentcolor").empty()) image.text("trans", field("transparentcolor").substr(1));
      if (!field("imagewidth").empty())
        image.text("width", field("imagewidth")).text("height", field("imageheight"));
      add_child("image", image.json);
    } else if (is_among(member.key, {"ellipse", "point", "capsule"})) {
      add_child(member.key, {});
    } else if (!goes_unsaid(member)) {
      const bool is_switch = member.type == Json::Type::flag && tag_ != "property";
      attributes_ +=
          fmt::format(R"( {}="{}")", member.key,
                      is_switch ? (member.text == "true" ? "1" : "0") : xml_text(member.text, replaced_));
    }
  }

  void add_container(const Json& member) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> lists{
        {{"tilesets", "tileset"},
         {"tiles", "tile"},
         {"objects", "object"},
         {"colors", "wangcolor"},
         {"wangtiles", "wangtile"}}};
    const std::string& key = member.key;
    const auto bare = [&] { return std::string_view(member.text).substr(1, member.text.size() - 2); };
    if (key == "animation") add_list(key, "frame", member);
    if (key == "wangsets") add_list(key, "wangset", member);
    if (is_among(key, {"objectgroup", "tileoffset", "text"})) add_child(key, member);
    if (key == "data" && member.type == Json::Type::packed)
      children_ += fmt::format("{:{}}<data encoding=\"csv\">{}</data>\n", "", depth_ + 1, bare());
    if (key == "wangid" && member.type == Json::Type::packed)
      attributes_ += fmt::format(R"( wangid="{}")", bare());
    std::string points;
    for (const Json& item : member.items) {
      const MapElement fields(nullptr, nullptr, &item);
      if (const auto* list = std::ranges::find(lists, key, &decltype(lists)::value_type::first);
          list != lists.end())
        add_child(list->second, item);
      if (key == "layers")
        add_child(fields.tag() == "tilelayer" ? "layer"
                                              : (fields.tag() == "imagelayer" ? "imagelayer" : "objectgroup"),
                  item);
      if (is_among(key, {"polygon", "polyline"}))
        points += fmt::format("{}{},{}", points.empty() ? "" : " ", fields.text("x"), fields.text("y"));
    }
    if (!points.empty()) add_child(key, TiledObject().text("points", points).json);
  }

  std::string_view tag_;
  const Json& object_;
  std::size_t depth_;
  bool& replaced_;
  std::string attributes_;
  std::string children_;
};

}  // namespace

TiledObject::TiledObject(const std::string& text) {
  if (auto parsed = parse_json(text); parsed && parsed->root.type == Json::Type::object)
    json = std::move(parsed->root);
}

TiledObject& TiledObject::set(std::string_view key, Json value) {
  value.key = key;
  const auto found = std::ranges::find(json.items, key, &Json::key);
  (found == json.items.end() ? json.items.emplace_back() : *found) = std::move(value);
  return *this;
}

TiledObject& TiledObject::add(std::string_view key, const TiledObject& item) {
  if (std::ranges::find(json.items, key, &Json::key) == json.items.end()) set(key, {Json::Type::array});
  std::ranges::find(json.items, key, &Json::key)->items.push_back(item.json);
  return *this;
}

TiledObject& TiledObject::property(std::string_view name, std::string_view type, Json value) {
  return add("properties",
             TiledObject().text("name", name).text("type", type).set("value", std::move(value)));
}

TiledObject& TiledObject::property(std::string_view name, const Json& value) {
  if (value.type == Json::Type::flag) return property(name, "bool", value);
  if (value.type != Json::Type::number)
    return property(
        name, "string",
        {Json::Type::string, "", value.type == Json::Type::string ? value.text : json_text(value)});
  return property(
      name,
      parse_whole(value.text, -max_coordinate, max_coordinate) && value.text.find('.') == std::string::npos
          ? "int"
          : "float",
      value);
}

TiledObject& TiledObject::points(std::string_view key, const std::vector<Point>& corners) {
  for (const Point corner : corners) add(key, TiledObject().number("x", corner.x).number("y", corner.y));
  return *this;
}

std::string TiledObject::text() const { return json.items.empty() ? "" : json_text(json); }

void keep_properties(const MapElement& node, std::span<const MapProperty> properties, TiledObject& kept) {
  std::map<std::string_view, std::string_view> types;
  for (const Property& stated : properties.empty() ? std::vector<Property>{} : properties_of(node))
    types[stated.name] = stated.type;
  for (const MapProperty& property : properties) {
    if (property.is_member || property.name == export_mark) continue;
    const Json value =
        property.is_text ? Json{Json::Type::string, "", property.value} : json_of(property.value);
    const std::string_view type = types[property.name];
    is_among(type, {"color", "file", "object", "float"}) && is_scalar_json(value)
        ? kept.property(property.name, type, value)
        : kept.property(property.name, value);
  }
}

std::string tiled_xml(std::string_view tag, const Json& object, std::size_t depth, bool& replaced) {
  return XmlElement(tag, object, depth, replaced).text();
}

std::string xml_text(std::string_view text, bool& replaced) {
  std::string xml;
  for (const char32_t letter : letters_of(text)) {
    const bool spacing = letter == '\t' || letter == '\n' || letter == '\r';
    const bool allowed = spacing || (letter >= ' ' && letter != 0xFFFE && letter != 0xFFFF);
    replaced = replaced || !allowed;
    if (spacing || letter == '<' || letter == '>' || letter == '&' || letter == '"') {
      xml += fmt::format("&#{};", static_cast<unsigned>(letter));
    } else {
      append_letter(xml, allowed ? letter : replacement_letter);
    }
  }
  return xml;
}

std::string tiled_json(const Json& value, std::size_t depth) {
  const auto is_long = [](const Json& member) {
    return is_among(member.key, {"layers", "tilesets", "objects", "tiles", "wangtiles", "wangsets", "data"});
  };
  const bool is_object = value.type == Json::Type::object;
  if (is_object ? std::ranges::none_of(value.items, is_long)
                : value.type != Json::Type::array || (!is_long(value) && depth > 1))
    return json_text(value);
  JsonList list = (is_object ? JsonList::object() : JsonList::array()).on_lines(depth);
  for (const Json& item : value.items)
    is_object ? list.add(item.key, tiled_json(item, depth + 1)) : list.add(tiled_json(item, depth + 1));
  return list.text();
}

TiledObject plain_object(std::int64_t id, std::string_view name, std::string_view type, const Piece& piece) {
  const Vec2 size = piece.shape.is_polygon() ? Vec2{} : piece.shape.bounds().size();
  TiledObject object;
  object.number("id", id)
      .text("name", name)
      .text("type", type)
      .number("x", piece.position.x)
      .number("y", piece.position.y);
  object.number("width", size.x).number("height", size.y).number("rotation", 0).flag("visible", true);
  if (piece.shape.is_circle()) object.flag("ellipse", true);
  std::vector<Point> corners;
  for (const Vec2 point : piece.shape.points()) corners.push_back(to_point(point));
  return object.points("polygon", corners);
}

}  // namespace shadowbox
