#include "core/io/backdrop_file.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/geometry/boxes.hpp"
#include "core/io/scene_writer.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

/// In the order of their bits.
constexpr std::string_view flip_letters = "xyd";
constexpr Speed full_turn = 360 * 100;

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
    content_.unknown = object.rest();
    return std::move(content_);
  }

 private:
  static std::vector<Value> list(Object& object, std::string_view key, std::size_t most) {
    const auto value = object.optional(key);
    if (value && value->json().items.size() > most) value->refuse(fmt::format("over the limit of {}", most));
    return value && !value->reading().error ? value->items() : std::vector<Value>{};
  }

  static Sheet read_sheet(const Value& value) {
    Object object(value);
    Sheet sheet{object.required("image").path()};
    if (const auto key = object.optional("color_key")) sheet.color_key = key->color();
    sheet.unknown = object.rest();
    return sheet;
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
    const auto flip = object.optional("flip");
    for (const char letter : flip ? lower_case(flip->text()) : "") {
      const std::size_t bit = flip_letters.find(letter);
      if (bit == std::string_view::npos)
        flip->expected("any of the letters x, y and d");
      else
        tile.flips |= static_cast<Flips>(1U << bit);
    }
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
      rows->each_item([&](const Value& row) { read_row(row, layer); });
    }
    if (const auto stamps = object.optional("stamps"))
      stamps->each_item([&](const Value& stamp) { layer.stamps.push_back(read_stamp(stamp)); });
    layer.unknown = object.rest();
    return layer;
  }

  /// Words such as `7` and `0*12`: a tile, and how many times it comes.
  void read_row(const Value& value, Layer& layer) {
    const std::string text = value.text();
    const std::size_t before = layer.cells.size();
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
      layer.cells.insert(layer.cells.end(), count, tile);
      at = read.ptr;
    }
    const auto width = static_cast<std::int32_t>(layer.cells.size() - before);
    if (before == 0) layer.columns = width;
    if (width == 0 || width != layer.columns)
      return value.refuse(fmt::format("found {} cells, expected {}", width, std::max(layer.columns, 1)));
    if (std::int64_t{width} * layer.cell_size.x > max_coordinate ||
        std::int64_t{layer.rows()} * layer.cell_size.y > max_coordinate)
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
  std::string flips;
  for (std::size_t bit = 0; bit < flip_letters.size(); ++bit) {
    if ((tile.flips >> bit & 1) != 0) flips += flip_letters[bit];
  }
  if (!flips.empty()) object.add("flip", json_string(flips));
  return object.add(tile.unknown).text();
}

std::string row_json(std::span<const std::uint32_t> row) {
  std::string text = "\"";
  for (std::size_t i = 0; i < row.size();) {
    const std::size_t start = i;
    while (i < row.size() && row[i] == row[start]) ++i;
    text += fmt::format_int(row[start]).c_str();
    if (i - start > 1) (text += '*') += fmt::format_int(i - start).c_str();
    text += i < row.size() ? ' ' : '"';
  }
  return text;
}

std::string layer_json(const Layer& layer) {
  JsonList object = JsonList::object();
  object.add("name", json_string(layer.name));
  if (layer.tint != Layer{}.tint) object.add("tint", json_string(color_text(layer.tint)));
  if (layer.repeat_x) object.add("repeat_x", "true");
  if (layer.repeat_y) object.add("repeat_y", "true");
  if (!layer.cells.empty()) {
    JsonList rows = JsonList::array().on_lines(3);
    const auto columns = static_cast<std::size_t>(layer.columns);
    for (std::size_t first = 0; first < layer.cells.size(); first += columns)
      rows.add(row_json(std::span(layer.cells).subspan(first, columns)));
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
  return object.add(layer.unknown).text();
}

}  // namespace

Backdrop read_backdrop(const Value& value) {
  return {std::make_shared<const Backdrop::Content>(BackdropReader().read(value))};
}

std::string backdrop_json(const Backdrop::Content& content, const std::filesystem::path& folder) {
  JsonList sheets = JsonList::array().on_lines(2);
  for (const Sheet& sheet : content.sheets) {
    JsonList object = JsonList::object();
    object.add("image", path_json(sheet.image, folder));
    if (sheet.color_key) object.add("color_key", json_string(color_text(*sheet.color_key)));
    sheets.add(object.add(sheet.unknown).text());
  }
  JsonList tiles = JsonList::array().on_lines(2);
  for (const Tile& tile : content.tiles) tiles.add(tile_json(tile));
  JsonList layers = JsonList::array().on_lines(2);
  for (const Layer& layer : content.layers) layers.add(layer_json(layer));
  JsonList object = JsonList::object().on_lines(1);
  if (content.color) object.add("color", json_string(color_text(*content.color)));
  return object.add("sheets", sheets.text())
      .add("tiles", tiles.text())
      .add("layers", layers.text())
      .add(content.unknown)
      .text();
}

}  // namespace shadowbox
