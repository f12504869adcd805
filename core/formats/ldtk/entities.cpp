// An LDtk entity: its box, its fields and its picture.
#include <algorithm>

#include "core/formats/ldtk/definitions.hpp"
#include "core/geometry/boxes.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/route.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// On one axis: a part of the tile, and where it is drawn from the entity's top left.
struct Strip {
  double from = 0;
  double length = 0;
  double to = 0;
  double size = 0;
};

/// Repeats the part between two borders, and cuts the last repeat short.
std::vector<Strip> repeated(double tile, double room, double before, double after) {
  constexpr std::size_t most = 64;
  const double middle = tile - before - after;
  if (before < 0 || after < 0 || middle < 1 || room < before + after || room > middle * most)
    return {{0, tile, 0, room}};
  std::vector<Strip> strips{{0, before, 0, before}, {tile - after, after, room - after, after}};
  for (int i = 0; before + i * middle < room - after; ++i) {
    const double length = std::min(middle, room - after - before - i * middle);
    strips.push_back({before, length, before + i * middle, length});
  }
  return strips;
}

std::vector<Strip> strips_on(Axis axis, const LdtkEntity& entity, Point tile, Point room, Point pivot) {
  const std::string& mode = entity.render_mode;
  if (mode == "Repeat") return repeated(tile[axis], room[axis], 0, 0);
  if (mode == "NineSlice" && !entity.borders.empty())
    return repeated(tile[axis], room[axis], entity.borders[axis == Axis::x ? 3 : 0],
                    entity.borders[axis == Axis::x ? 1 : 2]);
  double scale = room[axis] / tile[axis];
  if (mode == "FitInside") scale = std::min(room.x / tile.x, room.y / tile.y);
  if (mode == "Cover") scale = std::max(room.x / tile.x, room.y / tile.y);
  if (mode.starts_with("FullSize")) scale = 1;
  const double size = mode == "FullSizeUncropped" ? tile[axis] : std::min(tile[axis] * scale, room[axis]);
  return {{(tile[axis] - size / scale) * pivot[axis], size / scale, (room[axis] - size) * pivot[axis], size}};
}

Box source_of(const MapElement& tile) {
  // Before version 1.0 it was a list.
  const std::vector<double> rect = tile.child("srcRect") ? tile.numbers("srcRect", 4)
                                                         : std::vector{tile.number("x"), tile.number("y"),
                                                                       tile.number("w"), tile.number("h")};
  return box_at(to_pixel({rect[0], rect[1]}), to_pixel({rect[2], rect[3]}));
}

void add_pictures(MapObject& object, const Sheet& sheet, const Box& source, const LdtkEntity& entity,
                  Point size, Point pivot, Level& level) {
  if (!fits_an_image(source) || size.x < 1 || size.y < 1) return;
  const Point tile = to_point(source.size());
  for (const Strip& down : strips_on(Axis::y, entity, tile, size, pivot)) {
    for (const Strip& across : strips_on(Axis::x, entity, tile, size, pivot)) {
      const Box part =
          whole_box(to_point(source.min) + Point{across.from, down.from}, {across.length, down.length});
      if (across.size > 0 && down.size > 0 && fits_an_image(part))
        object.stamps.push_back(
            {level.pictures.add(sheet, {.source = part, .opacity = entity.opacity}),
             whole_box(object.anchor + Point{across.to, down.to}, {across.size, down.size})});
    }
  }
}

/// A field becomes a property. Its points become a path too, and the entities that it names references.
void add_field(MapObject& object, const MapElement& field, const LdtkEntity& entity, Vec2 own_cell,
               Vec2 cell_size) {
  const MapElement value = field.child("__value");
  const std::string name(field.text("__identifier"));
  if (!value || std::ranges::count(object.properties, name, &MapProperty::name) > 0) return;
  const bool is_text = value.json()->type == Json::Type::string;
  object.properties.push_back({name, is_text ? value.json()->text : json_text(*value.json()), is_text});
  std::vector<Vec2> path;
  for (const MapElement& item :
       value.json()->type == Json::Type::array ? field.items("__value") : std::vector{value}) {
    if (item.json()->type != Json::Type::object) continue;
    if (const auto other = item.find("entityIid")) object.references.emplace_back(*other);
    if (item.find("cx") && path.size() + 1 < max_path_points)
      path.push_back(to_pixel(
          scaled(Point{item.number("cx"), item.number("cy")} - to_point(own_cell), to_point(cell_size))));
  }
  if (!path.empty() && std::ranges::count(entity.loops, name) > 0) path.emplace_back();
  if (object.path.empty() && !Route(path).stands_still()) object.path = std::move(path);
}

}  // namespace

MapObject read_entity(const MapElement& node, const Grid& layer, LdtkDefinitions& definitions, Level& level) {
  constexpr std::size_t most_fields = 1000;
  const LdtkEntity& entity = definitions.entities[uid_at(node, "defUid")];
  const Point size{node.number("width", layer.cell_size.x), node.number("height", layer.cell_size.y)};
  const Point pivot = point_at(node, "__pivot");
  const Point place = point_at(node, "px");
  MapObject object{{"", std::string(node.text("__identifier")), {}, {box_outline(size)}},
                   0,
                   place + to_point(layer.position) - scaled(size, pivot)};
  object.outlines[0].transform([&](Point point) { return point + object.anchor; });
  object.key = node.text("iid");
  for (const MapElement& tag : node.items("__tags")) object.tags.emplace_back(tag.content());
  const Vec2 cell =
      to_pixel(node.child("__grid") ? point_at(node, "__grid") : place * (1.0 / layer.cell_size.x) - pivot);
  if (node.items("fieldInstances").size() > most_fields)
    node.refuse("the entity is over the limit of 1,000 fields");
  else
    for (const MapElement& field : node.items("fieldInstances"))
      add_field(object, field, entity, cell, layer.cell_size);

  const MapElement tile = node.child("__tile");
  const auto set = definitions.tilesets.find(uid_at(tile, "tilesetUid"));
  if (!tile || set == definitions.tilesets.end()) return object;
  if (set->second.sheet.image.empty()) {
    level.notes.add("LDtk's own icons are not in the project, so these have no picture",
                    in_quotes(object.type));
  } else {
    add_pictures(object, set->second.sheet, source_of(tile), entity, size, pivot, level);
  }
  return object;
}

}  // namespace shadowbox
