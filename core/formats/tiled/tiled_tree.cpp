#include "core/formats/tiled/tiled_tree.hpp"

#include <algorithm>
#include <charconv>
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
      if (member.key == "properties" || member.key == "members") add_list("properties", "property", member);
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
  bool is_property() const { return tag_ == "property" || tag_ == "item"; }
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
      return is_layer || tag_ == "map" || member.text.empty() || (is_property() && member.text == "string");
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
      const bool is_switch = member.type == Json::Type::flag && !is_property();
      attributes_ +=
          fmt::format(R"( {}="{}")", member.key,
                      is_switch ? (member.text == "true" ? "1" : "0") : xml_text(member.text, replaced_));
    }
  }

  void add_container(const Json& member) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> lists{
        {{"tilesets", "tileset"},
         {"value", "item"},
         {"tiles", "tile"},
         {"objects", "object"},
         {"colors", "wangcolor"},
         {"wangtiles", "wangtile"}}};
    const std::string& key = member.key;
    if (key == "animation") add_list(key, "frame", member);
    if (key == "wangsets") add_list(key, "wangset", member);
    if (is_among(key, {"objectgroup", "tileoffset", "text"})) add_child(key, member);
    if (key == "data" && member.type == Json::Type::packed)
      children_ += fmt::format("{:{}}<data encoding=\"csv\">{}</data>\n", "", depth_ + 1,
                               std::string_view(member.text).substr(1, member.text.size() - 2));
    if (key == "wangid") {
      std::string colors;
      for (const Json& item : member.items)
        colors += (colors.empty() ? "" : ",") + xml_text(item.text, replaced_);
      attributes_ += fmt::format(R"( wangid="{}")", colors);
    }
    std::string points;
    for (const Json& item : member.items) {
      const MapElement fields(nullptr, nullptr, &item);
      for (const auto& [list, tag] : lists) {
        if (key == list) add_child(tag, item);
      }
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

/// Tiled's JSON has no types for the members of a class.
void give_classes_values(Json& json) {
  for (Json& item : json.items) {
    give_classes_values(item);
    if (item.key != "members" || MapElement(nullptr, nullptr, &json).tag() != "class") continue;
    TiledObject values;
    for (const Json& member : item.items) {
      const MapElement fields(nullptr, nullptr, &member);
      if (const Json* value = fields.child("value").json()) values.set(fields.text("name"), *value);
    }
    item = std::move(values.json);
    item.key = "value";
  }
}

std::string laid_out_json(const Json& value, std::size_t depth) {
  const auto is_long = [](const Json& member) {
    return is_among(member.key, {"layers", "tilesets", "objects", "tiles", "wangtiles", "wangsets", "data"});
  };
  const bool is_object = value.type == Json::Type::object;
  if (is_object ? std::ranges::none_of(value.items, is_long)
                : value.type != Json::Type::array || (!is_long(value) && depth > 1))
    return json_text(value);
  JsonList list = (is_object ? JsonList::object() : JsonList::array()).on_lines(depth);
  for (const Json& item : value.items) {
    const std::string text = laid_out_json(item, depth + 1);
    is_object ? list.add(item.key, text) : list.add(text);
  }
  return list.text();
}

}  // namespace

TiledObject::TiledObject(const std::string& text) {
  if (auto parsed = parse_json(text); parsed && parsed->root.type == Json::Type::object)
    json = std::move(parsed->root);
}

TiledObject& TiledObject::set(std::string_view key, Json value) {
  value.key = key;
  if (const auto found = std::ranges::find(json.items, key, &Json::key); found != json.items.end()) {
    *found = std::move(value);
  } else {
    json.items.push_back(std::move(value));
  }
  return *this;
}

TiledObject& TiledObject::add(std::string_view key, const TiledObject& item) {
  if (std::ranges::find(json.items, key, &Json::key) == json.items.end()) set(key, {Json::Type::array});
  std::ranges::find(json.items, key, &Json::key)->items.push_back(item.json);
  return *this;
}

TiledObject& TiledObject::property(std::string_view name, const Json& value) {
  return add("properties", plain_property(name, value));
}

TiledObject& TiledObject::erase(std::string_view key) {
  std::erase_if(json.items, [key](const Json& item) { return item.key == key; });
  return *this;
}

TiledObject& TiledObject::points(std::string_view key, const std::vector<Point>& corners) {
  for (const Point corner : corners) add(key, TiledObject().number("x", corner.x).number("y", corner.y));
  return *this;
}

std::string TiledObject::text() const { return json.items.empty() ? "" : json_text(json); }

std::string_view tiled_type_of(const Json& value) {
  if (value.type == Json::Type::flag) return "bool";
  if (value.type != Json::Type::number) return "string";
  std::int32_t whole = 0;
  const char* const end = value.text.data() + value.text.size();
  const auto read = std::from_chars(value.text.data(), end, whole);
  return read.ec == std::errc{} && read.ptr == end ? "int" : "float";
}

TiledObject plain_property(std::string_view name, const Json& value) {
  TiledObject property;
  property.text("name", name).text("type", tiled_type_of(value));
  const bool is_json = value.type == Json::Type::null || !is_scalar_json(value);
  return is_json ? property.text("value", json_text(value)) : property.set("value", value);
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

std::string tiled_json(Json value, std::size_t depth) {
  give_classes_values(value);
  return laid_out_json(value, depth);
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
