// Reads back the layers of an export.
#include <fmt/format.h>
#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/tiled_parts.hpp"
#include "core/geometry/shape.hpp"
#include "core/scene/models.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

namespace {

constexpr std::uint64_t first_hash = 0xCBF29CE484222325U;
constexpr std::uint64_t hashed(std::uint64_t hash, std::int64_t value) {
  return (hash ^ static_cast<std::uint64_t>(value)) * 0x100000001B3U;
}

std::int32_t marked_number(const TiledObject& mark, const char* key, std::int32_t least = 0) {
  const auto number = parse_whole(mark.fields().text(key), least, 4 * max_coordinate);
  return number ? *number : 0;
}

std::optional<Role> marked_role(const TiledObject& mark) {
  const auto role = parse_word(mark.fields().text("role"), role_names);
  return role ? std::optional{static_cast<Role>(*role)} : std::nullopt;
}

}  // namespace

std::string sealed(std::string text) {
  constexpr std::size_t digits = 16;
  const std::size_t place =
      text.find("\"#", std::min(text.find(fmt::format("\"{}\"", export_seal)), text.size()));
  if (place == std::string::npos || place + 2 + digits > text.size()) return "";
  text.replace(place + 2, digits, digits, '0');
  std::uint64_t hash = first_hash;
  for (const char letter : text)
    hash = letter == '\r' ? hash : hashed(hash, static_cast<unsigned char>(letter));
  return text.replace(place + 2, digits, fmt::format("{:016x}", hash));
}

bool is_untouched_export(const std::string& text) { return sealed(text) == text; }

TiledObject mark_of(const MapElement& node) {
  const std::vector<Property> properties = properties_of(node);
  const auto found = std::ranges::find(properties, export_mark, &Property::name);
  return found == properties.end() ? TiledObject() : TiledObject(std::string(found->value));
}

std::string fingerprint(const Backdrop::Content& content, const Layer& layer) {
  std::uint64_t hash = first_hash;
  layer.cells.each([&](std::size_t index, std::uint32_t cell) {
    const Tile& tile = content.tiles[cell - 1];
    const TileTraits& traits = content.traits_of(tile);
    const Vec2 corner = layer.cell_box(index).min;
    for (const std::int32_t part : {corner.x, corner.y, tile.source.min.x, tile.source.min.y,
                                    std::int32_t{tile.flips}, static_cast<std::int32_t>(traits.role)})
      hash = hashed(hash, part);
    for (const Piece& piece : traits.shapes) {
      for (const Vec2 point : corners({&piece.shape, piece.position}))
        hash = hashed(hashed(hash, point.x), point.y);
    }
  });
  return fmt::format("{:016x}", hash);
}

void read_exported_traits(const MapElement& tile, TileTraits& traits) {
  const TiledObject mark = mark_of(tile);
  traits.role = marked_role(mark).value_or(Role::ignore);
  traits.terrain = mark.fields().text("terrain");
  traits.joins = static_cast<std::uint8_t>(marked_number(mark, "joins"));
  if (mark.fields().find("bare")) traits.tiled.clear();
}

void read_exported_layer(const MapElement& node, MapLayer& layer, Level& level) {
  const TiledObject mark = mark_of(node);
  if (mark.json.items.empty()) return;
  layer.kept.id = std::min(marked_number(mark, "id"), max_coordinate);
  // Tiled copies a layer with its properties.
  if (std::ranges::any_of(level.layers,
                          [&](const MapLayer& other) { return other.kept.id == layer.kept.id; }))
    layer.kept.id = 0;
  layer.kept.role = marked_role(mark);
  layer.names[0] = mark.fields().text("name", layer.names[0]).substr(0, max_layer_name);
  if (layer.sorted_by_y && !layer.pictures.empty()) {
    std::ranges::stable_sort(layer.pictures[0].stamps, {}, [](const Stamp& stamp) {
      return stamp.place.min.y + rotated(to_point({0, stamp.place.size().y}), stamp.rotation / 100.0).y;
    });
  }
  layer.kept.in_front = mark.fields().find("in_front").has_value();
  for (const Grid& grid : std::exchange(layer.grids, {})) {
    Layer& picture = layer.pictures.emplace_back(grid);
    grid.cells.each([&](std::size_t index, std::uint32_t cell) {
      picture.cells.set(index, *level.kinds[cell - 1].tile + 1);
    });
    if (fingerprint(level.pictures.content, picture) != mark.fields().text("tiles"))
      level.repainted_layers.insert(layer.kept.id);
  }
}

void read_exported_object(const TiledObject& mark, KeptObject kept, const MapObject& object, MapLayer& layer,
                          Level& level) {
  const auto pair = [&](const char* x, const char* y) {
    return Vec2{marked_number(mark, x, -4 * max_coordinate), marked_number(mark, y, -4 * max_coordinate)};
  };
  if (mark.fields().find("picture")) {
    if (layer.pictures.empty()) layer.pictures.emplace_back();
    return void(std::ranges::copy(object.stamps, std::back_inserter(layer.pictures[0].stamps)));
  }
  kept.number = std::clamp(marked_number(mark, "number"), 1, max_coordinate);
  if (mark.fields().find("had_no_id")) {
    TiledObject as_it_was(kept.tiled);
    std::erase_if(as_it_was.json.items, [](const Json& item) { return item.key == "id"; });
    kept.tiled = as_it_was.text();
  }
  const Vec2 moved = within_limits(nearest_pixel(kept.position) - pair("x", "y"));
  const bool is_first = level.moved_objects.emplace(kept.number, moved).second;
  if (is_first && mark.fields().find("left"))
    kept.bodies = box_at(within_limits(pair("left", "top") + moved), within_limits(pair("width", "height")));
  if (!is_first)
    level.notes.add(
        "An object that was copied in Tiled has no body until its property `shadowbox` is removed",
        in_quotes(object.name));
  if (!kept.bodies && !object.stamps.empty()) {
    if (layer.pictures.empty()) layer.pictures.emplace_back();
    layer.pictures[0].stamps.push_back(object.stamps[0]);
  }
  layer.kept.objects.push_back(std::move(kept));
}

void follow_the_export(const Level& level, Scene& scene) {
  std::erase_if(scene.bodies, [&](const Body& body) {
    return body.from_object != 0
               ? !level.moved_objects.contains(body.from_object)
               : body.from_layer != 0 && (level.repainted_layers.contains(body.from_layer) ||
                                          !layers_of(scene.field).find_layer(body.from_layer));
  });
  for (Body& body : scene.bodies) {
    if (body.from_object != 0)
      body.position = within_limits(body.position + level.moved_objects.at(body.from_object));
  }
  for (std::size_t i = 0; i < layers_of(scene.field).layers.size(); ++i) {
    const Backdrop::Content& content = layers_of(scene.field);
    const Layer& layer = content.layers[i];
    if (layer.id == 0 || layer.cells.empty()) continue;
    Edit edit;
    if (level.repainted_layers.contains(layer.id)) {
      renew_tile_bodies(
          scene, i, [](const Tile&) { return true; }, edit);
    } else {
      // The tiles that bodies wear were put back in their cells.
      layer.cells.each([&](std::size_t index, std::uint32_t cell) {
        if (is_worn(role_in(content, layer, content.tiles[cell - 1])))
          edit.painting.cells.push_back(
              {static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(index), 0});
      });
    }
    apply(edit, scene);
  }
}

}  // namespace shadowbox
