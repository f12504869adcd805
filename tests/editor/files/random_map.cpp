#include "tests/editor/files/random_map.hpp"

#include <fmt/ranges.h>
#include "core/formats/tiled/cell_data.hpp"
#include "editor/document/images.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using Cells = std::map<std::pair<int, int>, std::uint32_t>;

/// A name, and a value as JSON.
using MapFields = std::vector<std::pair<std::string, std::string>>;

std::string quoted_word(std::string_view word) { return fmt::format("\"{}\"", word); }

class MapWriter {
 public:
  MapWriter(unsigned seed, int revision, RandomMap& map)
      : random_(seed),
        revision_(revision),
        map_(map),
        is_xml_(seed % 2 == 0),
        is_infinite_(seed / 2 % 2 == 0) {
    constexpr std::array<std::string_view, 6> encodings{"csv", "", "zlib", "gzip", "zstd", "tiles"};
    encoding_ = encodings[seed / 4 % encodings.size()];
    if (encoding_ == "tiles" && !is_xml_) encoding_ = "csv";
    map.has_crlf = random_.one_in(3);
    line_end_ = map.has_crlf ? "\r\n" : (random_.one_in(3) ? "" : "\n");
    ids_ = random_.one_in(2) ? Ids::unique : (random_.one_in(2) ? Ids::none : Ids::repeated);
    chunk_ = std::array{Vec2{4, 4}, Vec2{8, 8}, Vec2{16, 16}, Vec2{5, 7}}[random_.below(4)];
    if (is_infinite_ && random_.one_in(2)) first_cell_ = {-3, -2};
  }

  void write() {
    std::vector<std::string> layers;
    if (revision_ % 2 == 1) layers.push_back(tile_layer("Sky", 9, {{{1, revision_}, 16}}));
    // Nothing edits this layer, so an infinite map keeps its size.
    layers.push_back(
        tile_layer("Frame", 7, {{{first_cell_.y, first_cell_.x}, 1}, {{size.y - 1, size.x - 1}, 1}}));
    layers.push_back(tile_layer("Walls", 3, scattered(14, 1)));
    std::vector<std::string> inner{tile_layer("Coins", 12, scattered(3, 6)),
                                   tile_layer("Decoration", 2, random_.one_in(4) ? Cells{} : scattered(9, 9)),
                                   object_layer("Things", 5, things())};
    if (random_.one_in(2)) {
      MapFields fields = identity("group", 20);
      fields.insert(fields.end(), {{"offsetx", "8"}, {"offsety", "0"}, {"parallaxx", "0.5"}});
      inner = {container("group", "group", fields, "layers", inner)};
    }
    layers.insert(layers.end(), inner.begin(), inner.end());
    layers.push_back(object_layer(
        "Start", 6,
        {object("hero", 1,
                {{"type", "\"Player\""}, {"x", "12.25"}, {"y", "1"}, {"width", "4"}, {"height", "4"}})}));

    MapFields fields{{"version", "\"1.8\""},
                     {"orientation", "\"orthogonal\""},
                     {"renderorder", "\"right-down\""},
                     {"width", std::to_string(size.x)},
                     {"height", std::to_string(size.y)},
                     {"tilewidth", "8"},
                     {"tileheight", "8"},
                     {"infinite", is_infinite_ ? "true" : "false"},
                     {"own", "\"} ] > ,\""}};
    if (ids_ != Ids::none) fields.insert(fields.end(), {{"nextlayerid", "21"}, {"nextobjectid", "60"}});
    const std::string tileset = random_.one_in(2)
                                    ? element("tileset", {{"firstgid", "1"}, {"source", "\"set.tsx\""}})
                                    : embedded_tileset();
    map_.name = is_xml_ ? "map.tmx" : "map.tmj";
    if (is_xml_) {
      layers.insert(layers.begin(), {tileset, "<!-- <layer id=\"3\"> -->"});
      map_.text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>" + line_end_;
    } else {
      fields.emplace_back("tilesets", list({tileset}));
    }
    map_.text += container("map", "map", fields, "layers", layers) + line_end_;
  }

 private:
  enum class Ids : std::uint8_t { unique, repeated, none };
  static constexpr Vec2 size{20, 12};

  std::string list(const std::vector<std::string>& items) const {
    return fmt::format("[{}]", fmt::join(items, "," + line_end_));
  }

  std::string element(std::string_view tag, const MapFields& fields,
                      const std::vector<std::string>& children = {}) const {
    std::vector<std::string> parts;
    for (const auto& [key, json] : fields) {
      std::string value = json.starts_with('"') ? json : quoted_word(json);
      if (key == "infinite") value = json == "true" ? "\"1\"" : "\"0\"";
      parts.push_back(is_xml_ ? fmt::format(" {}={}", key, value) : fmt::format("\"{}\":{}", key, json));
    }
    if (!is_xml_) return fmt::format("{{{}}}", fmt::join(parts, "," + line_end_));
    if (children.empty()) return fmt::format("<{}{}/>", tag, fmt::join(parts, ""));
    return fmt::format("<{0}{1}>{2}{3}{2}</{0}>", tag, fmt::join(parts, ""), line_end_,
                       fmt::join(children, line_end_));
  }

  std::string container(std::string_view tag, std::string_view type, MapFields fields, const char* key,
                        const std::vector<std::string>& items) const {
    if (!is_xml_) fields.insert(fields.end(), {{"type", quoted_word(type)}, {key, list(items)}});
    return element(tag, fields, items);
  }

  MapFields identity(const std::string& mark, int id, bool is_layer = true) const {
    MapFields fields{{"mark", quoted_word(mark)}};
    if (ids_ != Ids::none) fields.emplace_back("id", std::to_string(ids_ == Ids::repeated ? id % 3 + 1 : id));
    if (is_layer) fields.emplace_back("name", quoted_word(mark));
    if (is_layer && !is_xml_) fields.insert(fields.end(), {{"opacity", "1"}, {"visible", "true"}});
    return fields;
  }

  std::string embedded_tileset() const {
    MapFields fields{{"firstgid", "1"},   {"name", "\"set\""}, {"tilewidth", "8"},
                     {"tileheight", "8"}, {"tilecount", "16"}, {"columns", "4"}};
    if (!is_xml_)
      fields.insert(fields.end(), {{"image", "\"set.png\""}, {"imagewidth", "32"}, {"imageheight", "32"}});
    return element("tileset", fields, {R"(<image source="set.png" width="32" height="32"/>)"});
  }

  Cells scattered(int count, std::uint32_t first_tile) {
    Cells cells;
    for (int i = 0; i < count; ++i) {
      const int row = random_.between(2, size.y - 2);
      const int column = random_.between(0, size.x - 3);
      const auto tile = first_tile + static_cast<std::uint32_t>(random_.below(3));
      cells[{row, column}] = tile | (random_.one_in(4) ? 0x8000'0000U : 0U);
    }
    return cells;
  }

  bool is_base64() const { return encoding_ != "csv" && encoding_ != "tiles"; }

  /// The content of an element, or the value of `data`.
  std::string encoded(const Cells& cells, const Box& range) const {
    CellData ids;
    for (int y = range.min.y; y < range.max.y; ++y) {
      for (int x = range.min.x; x < range.max.x; ++x)
        ids.push_back(cells.contains({y, x}) ? cells.at({y, x}) : 0);
    }
    if (is_base64())
      return is_xml_ ? cells_to_base64(ids, encoding_) : quoted_word(cells_to_base64(ids, encoding_));
    if (encoding_ == "tiles") return fmt::format("<tile gid=\"{}\"/>", fmt::join(ids, "\"/><tile gid=\""));
    return is_xml_ ? fmt::format("{}", fmt::join(ids, ",")) : fmt::format("[{}]", fmt::join(ids, ", "));
  }

  std::string tile_layer(const std::string& name, int id, const Cells& cells) {
    std::set<std::pair<int, int>> corners;
    for (const auto& [cell, tile] : cells)
      corners.emplace(floor_divide(cell.first, chunk_.y) * chunk_.y,
                      floor_divide(cell.second, chunk_.x) * chunk_.x);
    std::vector<std::string> chunks;
    std::optional<Box> bounds;
    for (const auto& [y, x] : corners) {
      const Box range = box_at({x, y}, chunk_);
      bounds = united(bounds.value_or(range), range);
      MapFields fields{{"x", std::to_string(x)},
                       {"y", std::to_string(y)},
                       {"width", std::to_string(chunk_.x)},
                       {"height", std::to_string(chunk_.y)}};
      if (!is_xml_) fields.emplace_back("data", encoded(cells, range));
      chunks.push_back(element("chunk", fields, {encoded(cells, range)}));
    }
    MapFields format;
    if (encoding_ != "tiles") format.emplace_back("encoding", is_base64() ? "\"base64\"" : "\"csv\"");
    if (is_base64() && !encoding_.empty()) format.emplace_back("compression", quoted_word(encoding_));
    const Box stated = is_infinite_ && !is_xml_ ? bounds.value_or(Box{}) : Box{{}, size};
    MapFields fields = identity(name, id);
    fields.insert(fields.end(),
                  {{"width", std::to_string(stated.size().x)}, {"height", std::to_string(stated.size().y)}});
    if (name == "Decoration" && is_offset_) fields.insert(fields.end(), {{"offsetx", "3"}, {"offsety", "2"}});
    if (is_xml_)
      return map_.elements[name] = element(
                 "layer", fields,
                 {element("data", format, is_infinite_ ? chunks : std::vector{encoded(cells, stated)})});
    fields.insert(fields.end(), format.begin(), format.end());
    fields.emplace_back("type", "\"tilelayer\"");
    if (is_infinite_) {
      fields.insert(fields.end(), {{"startx", std::to_string(stated.min.x)},
                                   {"starty", std::to_string(stated.min.y)},
                                   {"chunks", list(chunks)}});
    } else {
      fields.emplace_back("data", encoded(cells, stated));
    }
    return map_.elements[name] = element("", fields);
  }

  std::string object_layer(const std::string& name, int id, const std::vector<std::string>& objects) const {
    MapFields fields = identity(name, id);
    if (name == "Things" && is_offset_) fields.insert(fields.end(), {{"offsetx", "1.5"}, {"offsety", "2"}});
    return container("objectgroup", "objectgroup", fields, "objects", objects);
  }

  /// `shape` is `point`, `ellipse`, `polygon` or `polyline`.
  std::string object(const std::string& mark, int id, const MapFields& own,
                     const std::vector<MapFields>& properties = {}, const std::string& shape = "",
                     const std::vector<Vec2>& points = {}) {
    MapFields fields = identity(mark, id, false);
    fields.insert(fields.end(), own.begin(), own.end());
    std::vector<std::string> items;
    for (const MapFields& property : properties) items.push_back(element("property", property));
    std::vector<std::string> corners;
    for (const Vec2 point : points)
      corners.push_back(is_xml_ ? fmt::format("{},{}", point.x, point.y)
                                : fmt::format(R"({{"x":{},"y":{}}})", point.x, point.y));
    std::vector<std::string> children;
    if (!items.empty() && is_xml_) children.push_back(element("properties", {}, items));
    if (!items.empty() && !is_xml_) fields.emplace_back("properties", list(items));
    if (!shape.empty() && is_xml_)
      children.push_back(element(
          shape, points.empty() ? MapFields{}
                                : MapFields{{"points", fmt::format("\"{}\"", fmt::join(corners, " "))}}));
    if (!shape.empty() && !is_xml_) fields.emplace_back(shape, points.empty() ? "true" : list(corners));
    return map_.elements[mark] = element("object", fields, children);
  }

  MapFields placed(MapFields fields, Vec2 place, Vec2 sides = {}) const {
    fields.insert(fields.end(), {{"x", std::to_string(place.x)}, {"y", std::to_string(place.y)}});
    if (sides != Vec2{})
      fields.insert(fields.end(), {{"width", std::to_string(sides.x)}, {"height", std::to_string(sides.y)}});
    return fields;
  }

  std::vector<std::string> things() {
    const auto somewhere = [this] { return Vec2{random_.between(10, 110), random_.between(26, 70)}; };
    const auto property = [](const char* name, const char* type, const char* json) {
      return MapFields{{"name", quoted_word(name)}, {"type", quoted_word(type)}, {"value", json}};
    };
    std::vector<std::string> all;
    if (revision_ > 0)
      all.push_back(
          object("late", 40 + revision_, placed({{"type", "\"Gem\""}}, {20 + revision_, 30}, {5, 5})));
    const Vec2 trap = somewhere();
    if (revision_ % 3 != 2)
      all.push_back(object("trap", 17, placed({{"name", "\"trap\""}, {"type", "\"Spikes\""}}, trap, {8, 4})));
    all.push_back(object("fruit", 4, placed({{"type", "\"Fruit\""}, {"gid", "11"}}, somewhere(), {8, 8}),
                         {property("glow", "color", "\"#ffff0000\""), property("sound", "file", "\"s.wav\""),
                          property("worth", "float", "5")}));
    all.push_back(object("instance", 30, placed({{"template", "\"coin.tx\""}}, somewhere())));
    all.push_back(object("note", 8, placed({{"name", "\"caf\xC3\xA9 notice\""}}, somewhere()), {}, "point"));
    all.push_back(object("rock", 9, placed({{"type", "\"Rock\""}}, somewhere()), {}, "polygon",
                         {{0, 0}, {12, 0}, {12, 10}, {6, 4}, {0, 10}}));
    all.push_back(object("slab", 10, placed({{"type", "\"Slab\""}}, somewhere(), {24, 6})));
    all.push_back(object("pool", 11, placed({{"type", "\"Lava\""}}, somewhere(), {12, 8}), {}, "ellipse"));
    if (ids_ != Ids::unique) return all;
    const Vec2 saw = somewhere();
    all.push_back(object("saw", 21, placed({{"name", "\"saw\""}, {"type", "\"Saw\""}}, saw, {6, 6}),
                         {property("track", "object", "22")}));
    all.push_back(
        object("track", 22, placed({}, saw + Vec2{3, 3}), {}, "polyline", {{0, 0}, {9, 0}, {9, 5}}));
    all.push_back(object("key", 24, placed({{"name", "\"key\""}, {"type", "\"Key\""}}, somewhere(), {4, 4})));
    all.push_back(object("gate", 25,
                         placed({{"name", "\"gate\""}, {"type", "\"Door\""}}, somewhere(), {4, 12}),
                         {property("opens_with", "object", "24")}));
    return all;
  }

  Random random_;
  int revision_;
  RandomMap& map_;
  bool is_xml_;
  bool is_infinite_;
  bool is_offset_ = random_.one_in(2);
  /// csv, tiles, or else the compression of base64.
  std::string_view encoding_;
  std::string line_end_;
  Ids ids_ = Ids::unique;
  Vec2 chunk_;
  Vec2 first_cell_;
};

}  // namespace

RandomMap::RandomMap(unsigned seed, int revision) { MapWriter(seed, revision, *this).write(); }

void RandomMap::write_companions(const TempFolder& folder) {
  for (const char* image : {"set.png", "other.png"})
    must(save_png(folder / image, {{32, 32}, std::vector<Color>(1024)}));
  folder.write(
      "set.tsx",
      R"(<tileset name="set" tilewidth="8" tileheight="8" tilecount="16" columns="4"><image source="set.png" width="32" height="32"/></tileset>)");
  folder.write("coin.tx", R"(<template><object name="penny" type="Coin" width="5" height="5"/></template>)");
  // What is guessed could change with any edit, and would then be listed.
  folder.write("shadowbox.project.json",
               R"({"rules": {"model": "swept"}, "roles": {"Frame": "wall", "Walls": "wall", "Coins": "pickup",
    "Fruit": "pickup", "Rock": "wall", "Slab": "wall", "Door": "door"}})");
}

}  // namespace shadowbox
