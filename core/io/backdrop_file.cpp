#include "core/io/backdrop_file.hpp"

#include <fmt/format.h>

#include <charconv>

#include <cmath>
#include "core/geometry/boxes.hpp"
#include "core/io/scene_writer.hpp"
#include "core/io/sheet_file.hpp"
#include "core/io/tiled_fields.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/speeds.hpp"

namespace shadowbox {
namespace {

/// In the order of their bits.
constexpr std::string_view flip_letters = "xyd";
constexpr std::int32_t full_turn = 360 * 100;

Box read_box(const std::vector<Value>& parts, std::size_t first, std::int32_t least, std::int32_t most) {
  const auto part = [&](std::size_t i) { return parts[first + i].whole(i < 2 ? least : 0, most); };
  const Vec2 corner{part(0), part(1)};
  return box_at(corner, {part(2), part(3)});
}

/// Files count sheets and tiles from 1.
std::uint32_t read_index(const Value& value, std::size_t count) {
  return static_cast<std::uint32_t>(value.whole(1, static_cast<std::int32_t>(count)) - 1);
}

class BackdropReader {
 public:
  Backdrop::Content read(const Value& value) && {
    Object object(value);
    if (const auto color = object.optional("color")) content_.color = color->color();
    for (const Value& item : list(object, "sheets", max_tiles)) content_.sheets.push_back(read_sheet(item));
    for (const Value& item : list(object, "tiles", max_tiles)) content_.tiles.push_back(read_tile(item));
    for (const Value& item : list(object, "layers", max_layers)) content_.layers.push_back(read_layer(item));
    std::stable_partition(content_.layers.begin(), content_.layers.end(),
                          [](const Layer& layer) { return !layer.in_front; });
    if (const auto origin = object.optional_since(3, "parallax_origin"))
      content_.parallax_origin = origin->point();
    if (const auto tiled = object.optional_since(3, "tiled")) content_.tiled = read_tiled_fields(*tiled);
    content_.unknown = object.rest();
    return std::move(content_);
  }

 private:
  static std::vector<Value> list(Object& object, std::string_view key, std::size_t most) {
    const auto value = object.optional(key);
    if (value && value->json().items.size() > most) value->refuse(fmt::format("over the limit of {}", most));
    return value && !value->reading().error ? value->items() : std::vector<Value>{};
  }

  Tile read_tile(const Value& value) const {
    constexpr std::string_view box = "[x, y, width, height]";
    Object object(value);
    Tile tile{read_index(object.required("sheet"), content_.sheets.size())};
    if (const auto source = object.optional("source"))
      tile.source = read_box(source->items(4, box), 0, 0, max_image_side);
    if (const auto place = object.optional("place"))
      tile.place = read_box(place->items(4, box), 0, -max_coordinate, max_coordinate);
    if (const auto opacity = object.optional("opacity"))
      tile.opacity = opacity->take(parse_hundredths(opacity->spelling(), 0, 100));
    if (const auto flip = object.optional("flip")) tile.flips = read_flips(*flip);
    tile.unknown = object.rest();
    return tile;
  }

  Layer read_layer(const Value& value) {
    Object object(value);
    Layer layer;
    if (const auto name = object.optional("name")) layer.name = name->text();
    if (const auto tint = object.optional("tint")) layer.tint = tint->color();
    if (const auto repeat = object.optional("repeat_x")) layer.repeat_x = repeat->flag();
    if (const auto repeat = object.optional("repeat_y")) layer.repeat_y = repeat->flag();
    if (const auto rows = object.optional("rows")) {
      layer.position = object.required("position").point();
      layer.cell_size = object.required("cell_size").size();
      std::vector<std::uint32_t> cells;
      rows->each_item([&](const Value& row) { read_row(row, layer, cells); });
      layer.cells = cells;
    }
    if (const auto stamps = object.optional("stamps"))
      stamps->each_item([&](const Value& stamp) { layer.stamps.push_back(read_stamp(stamp)); });
    read_newer_keys(object, layer);
    layer.unknown = object.rest();
    return layer;
  }

  void read_newer_keys(Object& object, Layer& layer) {
    object.read_new_key("id", layer.id, [this](const Value& value) {
      const std::int32_t id = value.whole(1, max_coordinate);
      if (content_.find_layer(id)) value.refuse("found the id of another layer, expected one of its own");
      return id;
    });
    object.read_new_key("hidden", layer.hidden, &Value::flag);
    object.read_new_key("locked", layer.locked, &Value::flag);
    object.read_new_key("in_front", layer.in_front, &Value::flag);
    object.read_new_key("role", layer.role, [](const Value& value) { return value.word<Role>(role_names); });
    object.read_new_key("parallax", layer.parallax, [](const Value& value) {
      const std::vector<Value> pair = value.items(2, "[x, y]");
      const auto part = [&](std::size_t i) {
        return static_cast<std::int32_t>(
            pair[i].take(parse_fine(pair[i].spelling(), -max_parallax, max_parallax)));
      };
      return Vec2{part(0), part(1)};
    });
    object.read_new_key("tiled", layer.tiled, read_tiled_fields);
    object.read_new_key("map_objects", layer.objects, [this](const Value& value) {
      std::vector<KeptObject> objects;
      value.each_item([&](const Value& item) { objects.push_back(read_kept(item)); });
      return objects;
    });
  }

  KeptObject read_kept(const Value& value) {
    if (++objects_ > max_bodies) value.refuse("over the limit of 1,000,000 objects");
    Object object(value);
    const std::vector<Value> position = object.required("position").items(2, "[x, y]");
    const auto part = [&](std::size_t i) {
      return static_cast<double>(
                 position[i].take(parse_fine(position[i].spelling(), -4 * max_speed, 4 * max_speed))) /
             fine_pixel;
    };
    KeptObject kept{object.required("number").whole(1, max_coordinate),
                    read_tiled_fields(object.required("tiled")),
                    {part(0), part(1)}};
    if (const auto tile = object.optional("tile")) kept.tile = read_index(*tile, content_.tiles.size());
    if (const auto bodies = object.optional("bodies"))
      kept.bodies =
          read_box(bodies->items(4, "[x, y, width, height]"), 0, -4 * max_coordinate, 4 * max_coordinate);
    return kept;
  }

  /// Words such as `7` and `0*12`: a tile, and how many times it comes.
  void read_row(const Value& value, Layer& layer, std::vector<std::uint32_t>& cells) {
    const std::string text = value.text();
    const std::size_t before = cells.size();
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
      if (*at == ' ') {
        ++at;
        continue;
      }
      std::uint32_t tile = 0;
      std::uint32_t count = 1;
      auto read = std::from_chars(at, end, tile);
      if (read.ec == std::errc{} && read.ptr != end && *read.ptr == '*')
        read = std::from_chars(read.ptr + 1, end, count);
      if (read.ec != std::errc{} || tile > content_.tiles.size())
        return value.expected(
            fmt::format("tiles from 0 to {}, each with an optional count as in 0*12", content_.tiles.size()));
      if ((cells_ += count) > max_cells) return value.refuse("over the limit of 67,108,864 cells");
      cells.insert(cells.end(), count, tile);
      at = read.ptr;
    }
    const auto width = static_cast<std::int32_t>(cells.size() - before);
    if (before == 0) layer.columns = width;
    if (width == 0 || width != layer.columns)
      return value.refuse(fmt::format("found {} cells, expected {}", width, std::max(layer.columns, 1)));
    if (std::int64_t{width} * layer.cell_size.x > max_coordinate ||
        std::ssize(cells) / width * layer.cell_size.y > max_coordinate)
      value.refuse("the layer is over the limit of 1,000,000 pixels a side");
  }

  Stamp read_stamp(const Value& value) {
    if (++stamps_ > max_stamps) value.refuse("over the limit of 1,000,000 stamps");
    const bool turned = value.json().items.size() == 6;
    const std::vector<Value> parts =
        value.items(turned ? 6 : 5, "[tile, x, y, width, height], and optionally degrees");
    return {read_index(parts[0], content_.tiles.size()), read_box(parts, 1, -max_coordinate, max_coordinate),
            turned ? parts[5].take(parse_hundredths(parts[5].spelling(), -full_turn, full_turn)) : 0};
  }

  Backdrop::Content content_;
  std::size_t cells_ = 0;
  std::size_t stamps_ = 0;
  std::size_t objects_ = 0;
};

std::string box_text(const Box& box) {
  return fmt::format("{}, {}, {}, {}", box.min.x, box.min.y, box.size().x, box.size().y);
}

std::string tile_json(const Tile& tile) {
  JsonList object = JsonList::object();
  object.add("sheet", std::to_string(tile.sheet + 1));
  if (tile.source != Box{}) object.add("source", fmt::format("[{}]", box_text(tile.source)));
  if (tile.place != Box{}) object.add("place", fmt::format("[{}]", box_text(tile.place)));
  if (tile.opacity != Tile{}.opacity) object.add("opacity", decimal_text(tile.opacity));
  if (tile.flips != 0) object.add("flip", flips_json(tile.flips));
  return object.add(tile.unknown).text();
}

std::string row_json(const TileCells& row, std::size_t first, std::size_t end) {
  std::string text = "\"";
  for (std::size_t i = first; i < end;) {
    const std::size_t start = i;
    while (i < end && row[i] == row[start]) ++i;
    text += fmt::format_int(row[start]).c_str();
    if (i - start > 1) (text += '*') += fmt::format_int(i - start).c_str();
    text += i < end ? ' ' : '"';
  }
  return text;
}

std::string kept_json(const KeptObject& kept, const std::filesystem::path& folder) {
  const auto part = [](double pixels) { return fine_text(std::llround(pixels * fine_pixel)); };
  JsonList object = JsonList::object();
  object.add("number", std::to_string(kept.number))
      .add("position", fmt::format("[{}, {}]", part(kept.position.x), part(kept.position.y)));
  if (kept.tile) object.add("tile", std::to_string(*kept.tile + 1));
  if (kept.bodies) object.add("bodies", fmt::format("[{}]", box_text(*kept.bodies)));
  return object.add("tiled", tiled_fields_json(kept.tiled, folder)).text();
}

std::string layer_json(const Layer& layer, const std::filesystem::path& folder) {
  JsonList object = JsonList::object();
  object.add("name", json_string(layer.name));
  if (layer.id != 0) object.add("id", std::to_string(layer.id));
  if (layer.hidden) object.add("hidden", "true");
  if (layer.locked) object.add("locked", "true");
  if (layer.in_front) object.add("in_front", "true");
  if (layer.role) object.add("role", json_string(name_of(*layer.role)));
  if (layer.parallax != Layer{}.parallax)
    object.add("parallax", fmt::format("[{}, {}]", fine_text(layer.parallax.x), fine_text(layer.parallax.y)));
  if (!layer.tiled.empty()) object.add("tiled", tiled_fields_json(layer.tiled, folder));
  if (layer.tint != Layer{}.tint) object.add("tint", json_string(color_text(layer.tint)));
  if (layer.repeat_x) object.add("repeat_x", "true");
  if (layer.repeat_y) object.add("repeat_y", "true");
  if (!layer.cells.empty()) {
    JsonList rows = JsonList::array().on_lines(3);
    const auto columns = static_cast<std::size_t>(layer.columns);
    for (std::size_t first = 0; first < layer.cells.size(); first += columns)
      rows.add(row_json(layer.cells, first, first + columns));
    object.add("position", json_pair(layer.position))
        .add("cell_size", json_pair(layer.cell_size))
        .add("rows", rows.text());
  }
  JsonList stamps = JsonList::array().on_lines(3);
  for (const Stamp& stamp : layer.stamps) {
    stamps.add(fmt::format("[{}, {}{}]", stamp.tile + 1, box_text(stamp.place),
                           stamp.rotation == 0 ? "" : ", " + decimal_text(stamp.rotation)));
  }
  if (!stamps.empty()) object.add("stamps", stamps.text());
  JsonList kept = JsonList::array().on_lines(3);
  for (const KeptObject& each : layer.objects) kept.add(kept_json(each, folder));
  if (!kept.empty()) object.add("map_objects", kept.text());
  return object.add(layer.unknown).text();
}

}  // namespace

Backdrop read_backdrop(const Value& value) {
  return {std::make_shared<const Backdrop::Content>(BackdropReader().read(value))};
}

std::string backdrop_json(const Backdrop::Content& content, const std::filesystem::path& folder) {
  JsonList sheets = JsonList::array().on_lines(2);
  for (const Sheet& sheet : content.sheets) sheets.add(sheet_json(sheet, folder));
  JsonList tiles = JsonList::array().on_lines(2);
  for (const Tile& tile : content.tiles) tiles.add(tile_json(tile));
  JsonList layers = JsonList::array().on_lines(2);
  for (const Layer& layer : content.layers) layers.add(layer_json(layer, folder));
  JsonList object = JsonList::object().on_lines(1);
  if (content.color) object.add("color", json_string(color_text(*content.color)));
  if (content.parallax_origin != Vec2{}) object.add("parallax_origin", json_pair(content.parallax_origin));
  if (!content.tiled.empty()) object.add("tiled", tiled_fields_json(content.tiled, folder));
  return object.add("sheets", sheets.text())
      .add("tiles", tiles.text())
      .add("layers", layers.text())
      .add(content.unknown)
      .text();
}

Flips read_flips(const Value& value) {
  Flips flips = 0;
  for (const char letter : lower_case(value.text())) {
    const std::size_t bit = flip_letters.find(letter);
    bit == std::string_view::npos ? value.expected("any of the letters x, y and d")
                                  : void(flips |= static_cast<Flips>(1U << bit));
  }
  return flips;
}

std::string flips_json(Flips flips) {
  std::string letters;
  for (std::size_t bit = 0; bit < flip_letters.size(); ++bit) {
    if ((flips >> bit & 1) != 0) letters += flip_letters[bit];
  }
  return json_string(letters);
}

}  // namespace shadowbox
