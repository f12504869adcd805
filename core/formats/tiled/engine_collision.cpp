#include "core/formats/tiled/engine_collision.hpp"

#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/tiled_properties.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/sheet_file.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/models.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

namespace {

constexpr unsigned solidity_bit(EngineSolidity solidity) { return 1U << static_cast<unsigned>(solidity); }

/// Calls `visit(index)` for each cell under a body. Returns whether all of the body is on the grid.
template <class Visit>
bool each_cell_under(const Layer& layer, const Body& body, Visit visit) {
  const Box box = at_start(body).bounds();
  const Vec2 first = layer.cell_at(box.min);
  const Vec2 last = layer.cell_at(box.max - Vec2{1, 1});
  for (Vec2 cell{0, std::max(first.y, 0)}; cell.y <= std::min(last.y, layer.rows() - 1); ++cell.y) {
    for (cell.x = std::max(first.x, 0); cell.x <= std::min(last.x, layer.columns - 1); ++cell.x)
      visit(layer.index_of(cell));
  }
  return layer.has_cell(first) && layer.has_cell(last);
}

/// Whether a tile's shapes cover as much of a body as is in its cell, which they may not once the body is
/// resized.
bool holds_its_part(const Backdrop::Content& content, const Tile& tile, const Box& cell, const Body& body) {
  const std::vector<Piece>& shapes = content.traits_of(tile).shapes;
  const Box whole = at_start(body).bounds();
  const Box part{{std::max(whole.min.x, cell.min.x), std::max(whole.min.y, cell.min.y)},
                 {std::min(whole.max.x, cell.max.x), std::min(whole.max.y, cell.max.y)}};
  return shapes.empty() || std::ranges::any_of(shapes, [&](const Piece& piece) {
           const Box box = shifted(piece.bounds(), cell.min + tile.place.min);
           return piece.shape.is_box() ? contains(box, part) : box == whole && body.shape.is_polygon();
         });
}

/// What each cell of a layer is, as a `EngineSolidity`: what its tile says, if a body of that sort is still
/// there.
TileCells cell_solidities(const Backdrop::Content& content, const Layer& layer,
                          std::span<const Body* const> bodies, std::set<BodyId>& in_tiles) {
  TileCells solidities(layer.cells.size());
  for (const Body* body : bodies) {
    const EngineSolidity solidity = solidity_of(role_of(*body));
    bool is_backed = true;
    const bool is_on_grid = each_cell_under(layer, *body, [&](std::size_t index) {
      const Tile* tile = layer.cells[index] != 0 ? &content.tiles[layer.cells[index] - 1] : nullptr;
      const bool agrees = tile != nullptr && solidity_of(role_in(content, layer, *tile)) == solidity;
      if (agrees) solidities.set(index, static_cast<std::uint32_t>(solidity));
      // STI finds no collision in a flipped tile.
      is_backed = is_backed && agrees && tile->flips == 0 &&
                  holds_its_part(content, *tile, layer.cell_box(index), *body);
    });
    if (is_on_grid && is_backed) in_tiles.insert(body->id);
  }
  return solidities;
}

/// The same for the same corners in any order.
std::uint32_t hash_of_corners(std::span<const Vec2> points) {
  std::uint32_t sum = 0;
  for (const Vec2 point : points) {
    const std::uint32_t mixed =
        (static_cast<std::uint32_t>(point.x) * 0x9E3779B1U ^ static_cast<std::uint32_t>(point.y)) *
        0x85EBCA6BU;
    sum += (mixed ^ mixed >> 15U) + 1;
  }
  return sum;
}

/// A polygon has its bounds as its place and size, since STI gives those to bump.lua.
TiledObject shape_object(int id, const Piece& piece) {
  const Box box = piece.bounds();
  TiledObject object = plain_object(id, "", "", {box.min, piece.shape.is_polygon() ? Shape{} : piece.shape});
  std::vector<Point> points;
  for (const Vec2 point : piece.shape.points()) points.push_back(to_point(piece.position + point - box.min));
  return object.number("width", box.size().x).number("height", box.size().y).points("polygon", points);
}

Json* find_property(TiledObject& tile, std::string_view name) {
  const auto list = std::ranges::find(tile.json.items, "properties", &Json::key);
  if (list == tile.json.items.end()) return nullptr;
  const auto found = std::ranges::find_if(list->items, [name](const Json& property) {
    return MapElement(nullptr, nullptr, &property).text("name") == name;
  });
  return found == list->items.end() ? nullptr : &*found;
}

/// A flag that is off is left unsaid, unless the tile has it. `before` gets what the tile had, or null.
void set_tile_flag(TiledObject& tile, TiledObject& before, std::string_view name, bool is_on) {
  const Json value{Json::Type::flag, "", is_on ? "true" : "false"};
  if (Json* own = find_property(tile, name)) {
    const Json* old = MapElement(nullptr, nullptr, own).child("value").json();
    if (old == nullptr || old->type != Json::Type::flag || old->text == value.text) return;
    before.set(name, *old);
    *own = plain_property(name, value).json;
  } else if (is_on) {
    before.set(name, {Json::Type::null, "", "null"});
    tile.property(name, value);
  }
}

}  // namespace

EngineSolidity solidity_of(Role role) {
  if (role == Role::one_way) return EngineSolidity::one_way;
  const bool is_obstacle = role != Role::ignore && (kind_of(role) == Kind::wall || role == Role::crate);
  return is_obstacle ? EngineSolidity::solid : EngineSolidity::none;
}

EngineCollision settle_collision(const Scene& scene, Backdrop::Content& content, Vec2 cell_size) {
  EngineCollision collision;
  std::map<std::int32_t, std::vector<const Body*>> bodies;
  for (const Body& body : scene.bodies) {
    if (is_of_tiles(body) && solidity_of(role_of(body)) != EngineSolidity::none)
      bodies[body.from_layer].push_back(&body);
  }
  std::vector<std::pair<Layer*, TileCells>> grids;
  std::vector<unsigned> uses(content.tiles.size());
  for (Layer& layer : content.layers) {
    if (layer.cells.empty() || layer.cell_size != cell_size) continue;
    const TileCells& solidities =
        grids.emplace_back(&layer, cell_solidities(content, layer, bodies[layer.id], collision.in_tiles))
            .second;
    layer.cells.each(
        [&](std::size_t index, std::uint32_t cell) { uses[cell - 1] |= 1U << solidities[index]; });
  }

  // A tile stays what its own role says if it is that anywhere.
  const auto spot_of = [](const Tile& tile) {
    return std::tuple{tile.sheet, tile.source.min.y, tile.source.min.x};
  };
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const Tile& tile = content.tiles[i];
    for (const EngineSolidity used : {EngineSolidity::solid, EngineSolidity::one_way, EngineSolidity::none}) {
      if ((uses[i] & solidity_bit(used)) == 0) continue;
      const auto known = collision.tiles.try_emplace(spot_of(tile), used).first;
      if (used == solidity_of(content.traits_of(tile).role)) known->second = used;
      content.sheets[tile.sheet].traits_for(tile.source.min);
    }
  }

  std::map<std::pair<std::uint32_t, EngineSolidity>, std::uint32_t> sheet_copies;
  std::map<std::pair<std::uint32_t, EngineSolidity>, std::uint32_t> tile_copies;
  const auto copy_of = [&](std::uint32_t cell, EngineSolidity solidity) {
    const auto [known, is_new] = tile_copies.try_emplace({cell, solidity}, content.tiles.size() + 1);
    if (!is_new) return known->second;
    Tile tile = content.tiles[cell - 1];
    const auto [sheet, is_new_sheet] =
        sheet_copies.try_emplace({tile.sheet, solidity}, content.sheets.size());
    if (is_new_sheet) content.sheets.push_back(Sheet(content.sheets[tile.sheet]));
    tile.sheet = sheet->second;
    collision.copies[tile.sheet] = collision.tiles[spot_of(tile)] = solidity;
    content.tiles.push_back(std::move(tile));
    return known->second;
  };
  for (const auto& grid : grids) {
    TileCells& cells = grid.first->cells;
    TileCells(cells).each([&](std::size_t index, std::uint32_t cell) {
      const auto solidity = static_cast<EngineSolidity>(grid.second[index]);
      if (collision.tiles.at(spot_of(content.tiles[cell - 1])) != solidity)
        cells.set(index, copy_of(cell, solidity));
    });
  }
  return collision;
}

TiledObject shapes_group(const std::vector<Piece>& shapes) {
  TiledObject group;
  group.text("type", "objectgroup").text("draworder", "index").text("name", "").flag("visible", true);
  group.number("opacity", 1).number("x", 0).number("y", 0);
  int id = 0;
  for (const Piece& piece : shapes) group.add("objects", plain_object(++id, "", "", piece));
  return group;
}

bool is_declared_solid(const TileTraits& traits) {
  return std::ranges::any_of(kept_properties_of(TiledObject(traits.tiled)), [](const MapProperty& property) {
    return (property.name == phaser_flag || property.name == sti_flag) && !property.is_text &&
           property.value == "true";
  });
}

void write_collision(TiledObject& tile, TiledObject& mark, const TileTraits& traits, EngineSolidity solidity,
                     const Box& cell, Vec2 picture_size) {
  const bool collides = solidity != EngineSolidity::none;
  std::vector<Piece> shapes = collides ? traits.shapes : std::vector<Piece>{};
  if (collides && shapes.empty()) shapes = {{cell.min, Shape::box(cell.size())}};
  // On the tile itself, STI's flag stands for a box of the map's cell size.
  const bool fills_cell = shapes.size() == 1 && shapes[0].shape.is_box() && shapes[0].bounds() == cell &&
                          cell == Box{{}, picture_size};
  TiledObject before;
  set_tile_flag(tile, before, phaser_flag, collides);
  if (fills_cell || !collides) set_tile_flag(tile, before, sti_flag, fills_cell);
  set_tile_flag(tile, before, one_way_flag, solidity == EngineSolidity::one_way);
  if (!before.json.items.empty()) mark.set("flags", before.json);
  if (shapes.empty() && traits.shapes.empty()) return;

  std::uint32_t hash = 0;
  TiledObject group = shapes_group({});
  int id = 0;
  for (const Piece& piece : shapes) {
    TiledObject object = shape_object(++id, piece);
    // STI tells a game the shape's class, and not the tile's.
    if (!fills_cell)
      object.text("type", tile.fields().text("type")).property(sti_flag, {Json::Type::flag, "", "true"});
    group.add("objects", object);
    hash += hash_of_corners(corners({&piece.shape, piece.position}));
  }
  if (collides) tile.set("objectgroup", group.json);
  mark.set("shapes", json_of(pieces_json(traits.shapes))).number("written", hash);
}

void undo_collision(const TiledObject& mark, Traits& traits, TiledObject& tile) {
  const auto forget = [&](std::string_view name) {
    std::erase_if(traits.properties, [name](const MapProperty& property) { return property.name == name; });
  };
  forget(export_mark);
  for (const MapElement& flag : mark.fields().items("flags")) {
    const Json& before = *flag.json();
    forget(before.key);
    if (Json* property = find_property(tile, before.key))
      *property = before.type == Json::Type::flag ? plain_property(before.key, before).json : Json{};
  }
  for (Json& list : tile.json.items)
    std::erase_if(list.items, [](const Json& item) { return item.items.empty(); });
  std::erase_if(tile.json.items,
                [](const Json& item) { return item.key == "properties" && item.items.empty(); });

  const Json* shapes = mark.fields().child("shapes").json();
  if (shapes == nullptr) return;
  std::uint32_t hash = 0;
  for (const Outline& outline : traits.outlines) {
    for (const Point point : outline.points) hash += hash_of_corners(std::array{nearest_pixel(point)});
  }
  Reading reading;
  const std::vector<Piece> own = read_pieces({*shapes, "shapes", reading});
  if (reading.error || mark.fields().text("written") != std::to_string(hash)) return;
  traits.outlines.clear();
  for (const Piece& piece : own) {
    Outline& outline = traits.outlines.emplace_back(
        Outline{piece.shape.is_polygon() ? Outline::Form::polygon : Outline::Form::box,
                {},
                to_point(piece.position)});
    for (const Vec2 point : corners({&piece.shape, piece.position}))
      outline.points.push_back(to_point(point));
  }
}

}  // namespace shadowbox
