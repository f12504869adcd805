#include "core/formats/tiled/layer_export.hpp"

#include <algorithm>
#include <cmath>
#include "core/geometry/figure.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/speeds.hpp"

namespace shadowbox {

std::string tiled_color(Color color) {
  if (color.a == 255) return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b);
}

double opacity_of(const Layer& layer) { return std::round(layer.tint.a * 100.0 / 255) / 100; }

TiledObject empty_layer(const Layer& layer, std::string_view type, std::int32_t id) {
  TiledObject object;
  object.text("type", type)
      .number("id", id)
      .text("name", layer.name)
      .number("x", 0)
      .number("y", 0)
      .flag("visible", !layer.hidden)
      .number("opacity", opacity_of(layer));
  for (const Json& member : TiledObject(layer.tiled).json.items) {
    const bool is_of_objects = member.key == "color" || member.key == "draworder" ||
                               member.key == "offsetx" || member.key == "offsety";
    if (member.key == "class" || member.key == "properties" || (is_of_objects && type == "objectgroup"))
      object.set(member.key, member);
  }
  if (layer.locked) object.flag("locked", true);
  if (const Color tint{layer.tint.r, layer.tint.g, layer.tint.b}; tint != Layer{}.tint)
    object.text("tintcolor", tiled_color(tint));
  if (layer.parallax != Layer{}.parallax)
    object.number("parallaxx", in_pixels(layer.parallax.x)).number("parallaxy", in_pixels(layer.parallax.y));
  return object;
}

TiledObject tile_layer(const Backdrop::Content& content, const Layer& layer, std::int32_t id, Vec2 size,
                       TilesetExport& tilesets) {
  // Every layer of a map has the map's size, so a grid of another is laid into one.
  const Vec2 first =
      Vec2{layer.columns, layer.rows()} == size ? Vec2{} : layer.cell_at(layer.cell_size - Vec2{1, 1});
  const Vec2 offset = layer.position + Vec2{first.x * layer.cell_size.x, first.y * layer.cell_size.y};
  std::vector<std::optional<std::uint32_t>> ids(content.tiles.size());
  std::string data = "[";
  std::size_t written = 0;
  for (Vec2 cell = first; cell.y < first.y + size.y; ++cell.y) {
    data += '\n';
    for (cell.x = first.x; cell.x < first.x + size.x; ++cell.x) {
      const std::uint32_t tile = layer.has_cell(cell) ? layer.cells[layer.index_of(cell)] : 0;
      if (tile != 0 && !ids[tile - 1]) ids[tile - 1] = tilesets.id_of(content.tiles[tile - 1], true);
      written += tile != 0 ? 1 : 0;
      (data += fmt::format_int(tile != 0 ? *ids[tile - 1] : 0).c_str()) += ',';
    }
  }
  data.back() = '\n';
  layer.cells.each([&](std::size_t, std::uint32_t) { --written; });
  if (written != 0) tilesets.notes.emplace("Tiles that are outside the field are left out");
  TiledObject object = empty_layer(layer, "tilelayer", id);
  object.number("width", size.x).number("height", size.y);
  if (offset != Vec2{}) object.number("offsetx", offset.x).number("offsety", offset.y);
  object.set("data", {Json::Type::packed, "", std::move(data += ']')});
  return object;
}

Point turned_with(const Body& body, Point point) {
  if (body.shape.angle() == 0) return point;
  const Point middle = middle_of(at_start(body));
  const Point fine = rounded((middle + rotated(point - middle, degrees_of(body.shape))) * 1e6);
  return {fine.x / 1e6, fine.y / 1e6};
}

TiledObject body_object(const Body& body, std::int64_t id) {
  TiledObject object =
      plain_object(id, body.name, body.one_way ? name_of(Role::one_way) : name_of(body.kind),
                   {body.position, body.kind == Kind::label ? Shape{} : body.shape.unturned()});
  if (body.shape.angle() != 0) {
    const Point anchor = turned_with(body, to_point(body.position));
    object.number("x", anchor.x).number("y", anchor.y).number("rotation", degrees_of(body.shape));
  }
  if (body.kind != Kind::label) return object;
  // Tiled shows only the text that is inside the box.
  const auto lines = static_cast<double>(std::ranges::count(body.text, '\n') + 1);
  const Vec2 size =
      to_pixel(Point{static_cast<double>(body.text.size() + 1) * 0.7, lines * 1.4} * body.font_size);
  return object.number("width", size.x)
      .number("height", size.y)
      .set("text", TiledObject()
                       .number("pixelsize", body.font_size)
                       .text("color", tiled_color(body.color))
                       .text("text", body.text)
                       .json);
}

}  // namespace shadowbox
