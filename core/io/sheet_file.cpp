#include "core/io/sheet_file.hpp"

#include <fmt/format.h>
#include "core/io/json/json_writer.hpp"
#include "core/io/scene_writer.hpp"
#include "core/io/tiled_fields.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

Piece read_piece(const Value& value) {
  Object object(value);
  const auto position = object.optional("position");
  Piece piece{position ? position->point() : Vec2{}};
  if (const auto points = object.optional("points")) {
    std::vector<Vec2> corners;
    for (const Value& point : points->items()) corners.push_back(point.point());
    piece.shape = points->take(Shape::polygon(std::move(corners)));
  } else {
    piece.shape = Shape::box(object.required("size", "size or points").size());
  }
  return piece;
}

void read_traits(const Value& value, Sheet& sheet) {
  Object object(value);
  TileTraits& traits = sheet.traits_for(object.required("at").point());
  traits = {};
  if (const auto role = object.optional("role")) traits.role = role->word<Role>(role_names);
  if (const auto shapes = object.optional("shapes")) traits.shapes = read_pieces(*shapes);
  if (const auto frames = object.optional("frames")) {
    for (const Value& frame : frames->items()) {
      const std::vector<Value> parts = frame.items(3, "[x, y, milliseconds]");
      traits.frames.push_back({{parts[0].whole(0, max_image_side), parts[1].whole(0, max_image_side)},
                               parts[2].whole(1, max_coordinate)});
    }
  }
  if (const auto terrain = object.optional("terrain")) traits.terrain = terrain->text();
  if (const auto joins = object.optional("joins"))
    traits.joins = static_cast<std::uint8_t>(joins->whole(0, 255));
  if (const auto tiled = object.optional("tiled")) traits.tiled = read_tiled_fields(*tiled);
  traits.unknown = object.rest();
}

std::string traits_json(Vec2 corner, const TileTraits& traits, const std::filesystem::path& folder) {
  JsonList object = JsonList::object();
  object.add("at", json_pair(corner));
  if (traits.role != Role::ignore) object.add("role", json_string(name_of(traits.role)));
  if (!traits.shapes.empty()) object.add("shapes", pieces_json(traits.shapes));
  JsonList frames = JsonList::array();
  for (const auto& [at, milliseconds] : traits.frames)
    frames.add(fmt::format("[{}, {}, {}]", at.x, at.y, milliseconds));
  if (!frames.empty()) object.add("frames", frames.text());
  if (!traits.terrain.empty()) object.add("terrain", json_string(traits.terrain));
  if (traits.joins != 0) object.add("joins", std::to_string(traits.joins));
  if (!traits.tiled.empty()) object.add("tiled", tiled_fields_json(traits.tiled, folder));
  return object.add(traits.unknown).text();
}

Sheet usual_sheet(const std::string& image) {
  return image == builtin_tiles ? builtin_sheet() : Sheet{image};
}

}  // namespace

std::vector<Piece> read_pieces(const Value& value) {
  std::vector<Piece> pieces;
  for (const Value& item : value.items()) pieces.push_back(read_piece(item));
  return pieces;
}

std::string pieces_json(const std::vector<Piece>& pieces) {
  JsonList list = JsonList::array();
  for (const Piece& piece : pieces) {
    JsonList shape = JsonList::object();
    if (piece.position != Vec2{}) shape.add("position", json_pair(piece.position));
    add_shape(shape, piece.shape);
    list.add(shape.text());
  }
  return list.text();
}

Sheet read_sheet(const Value& value) {
  Object object(value);
  Sheet sheet = usual_sheet(object.required("image").path());
  if (const auto key = object.optional("color_key")) sheet.color_key = key->color();
  const auto gap = [](const Value& item) { return item.whole(0, max_image_side); };
  object.read_new_key("tileset", sheet.name, &Value::text);
  object.read_new_key("tile_size", sheet.tile_size, &Value::size);
  object.read_new_key("margin", sheet.margin, gap);
  object.read_new_key("spacing", sheet.spacing, gap);
  object.read_new_key("offset", sheet.offset, &Value::point);
  object.read_new_key("traits", sheet.traits, [](const Value& list) {
    Sheet all;
    for (const Value& item : list.items()) read_traits(item, all);
    return all.traits;
  });
  if (const auto tiled = object.optional_since(3, "tiled")) sheet.tiled = read_tiled_fields(*tiled);
  sheet.unknown = object.rest();
  return sheet;
}

std::string sheet_json(const Sheet& sheet, const std::filesystem::path& folder) {
  const Sheet usual = usual_sheet(sheet.image);
  JsonList object = JsonList::object();
  object.add("image", path_json(sheet.image, folder));
  if (sheet.color_key) object.add("color_key", json_string(color_text(*sheet.color_key)));
  if (sheet.name != usual.name) object.add("tileset", json_string(sheet.name));
  if (sheet.tile_size != usual.tile_size) object.add("tile_size", json_pair(sheet.tile_size));
  if (sheet.margin != 0) object.add("margin", std::to_string(sheet.margin));
  if (sheet.spacing != 0) object.add("spacing", std::to_string(sheet.spacing));
  if (sheet.offset != Vec2{}) object.add("offset", json_pair(sheet.offset));
  JsonList traits = JsonList::array().on_lines(3);
  for (const auto& [corner, each] : sheet.traits)
    traits.add(traits_json({corner.second, corner.first}, each, folder));
  if (sheet.traits != usual.traits) object.add("traits", traits.text());
  if (!sheet.tiled.empty()) object.add("tiled", tiled_fields_json(sheet.tiled, folder));
  return object.add(sheet.unknown).text();
}

}  // namespace shadowbox
