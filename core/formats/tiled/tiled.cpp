// A Tiled map's layers, from TMX or TMJ.

#include "core/formats/readers.hpp"
#include "core/formats/tiled/cell_data.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/tiled_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <unordered_map>
#include "core/formats/tiled/tiled_tree.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

Color multiplied(Color a, Color b) {
  const auto part = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
  return {part(a.r, b.r), part(a.g, b.g), part(a.b, b.b), part(a.a, b.a)};
}

std::int64_t area_of(const Box& box) { return std::int64_t{box.size().x} * box.size().y; }

/// A part of a tile layer, placed in cells.
struct Chunk {
  Box range;
  CellData cells;
};

/// One chunk in place of many, unless they lie so far apart that it would be large and mostly empty.
std::vector<Chunk> gathered(std::vector<Chunk> chunks, SourceFiles& files, const MapElement& layer) {
  constexpr std::int32_t short_side = 512;
  if (chunks.size() < 2) return chunks;
  Box range = chunks[0].range;
  std::int64_t cells = 0;
  for (const Chunk& chunk : chunks) {
    range = united(range, chunk.range);
    cells += area_of(chunk.range);
  }
  const bool is_large = std::max(range.size().x, range.size().y) > short_side;
  if ((is_large && area_of(range) > 8 * cells) ||
      !files.spend_cells(std::max<std::int64_t>(area_of(range) - cells, 0), 1, layer))
    return chunks;
  std::vector<Chunk> whole(1);
  whole[0] = {range, CellData(static_cast<std::size_t>(area_of(range)))};
  for (const Chunk& chunk : chunks) {
    const Vec2 corner = chunk.range.min - range.min;
    const std::ptrdiff_t width = chunk.range.size().x;
    for (std::ptrdiff_t row = 0; row < chunk.range.size().y; ++row)
      std::copy_n(chunk.cells.begin() + row * width, width,
                  whole[0].cells.begin() + (corner.y + row) * range.size().x + corner.x);
  }
  return whole;
}

class TiledReader {
 public:
  explicit TiledReader(const fs::path& path)
      : path_(path), classes_(path, level_.notes), parts_(files_, level_, classes_) {}

  Result<Level> read(std::string bytes, MapContents& contents) && {
    link_.bytes = bytes;
    const MapElement map = files_.parse(std::move(bytes), path_);
    if (!files_.error) read_map(map);
    if (files_.error) return *files_.error;
    contents.levels = {level_.name};
    contents.sources = std::move(files_.paths);
    if (!classes_.source().empty()) contents.sources.push_back(classes_.source());
    contents.named = std::move(files_.named);
    link_.shift = level_.area.min * -1;
    if (!level_.exported) contents.link = std::make_shared<const MapLink>(std::move(link_));
    return std::move(level_);
  }

 private:
  /// What a layer takes from the groups round it.
  struct Setting {
    MapLayer layer;
    Point offset;
    std::size_t depth = 0;
  };

  void read_map(const MapElement& map) {
    if (map.tag() == "tileset" || map.tag() == "template")
      return map.refuse(fmt::format("this is a {}; open a map that uses it", map.tag()));
    if (map.is_xml() ? map.tag() != "map" : !map.child("layers"))
      return map.refuse("expected a Tiled map, with layers");
    const std::string_view orientation = map.text("orientation", "orthogonal");
    if (lower_case(trimmed(orientation)) != "orthogonal")
      return map.refuse(fmt::format("the map's orientation is {}, and only orthogonal maps can be imported",
                                    in_quotes(orientation)));
    infinite_ = map.flag("infinite", false);
    level_.name = path_.stem().string();
    level_.clues = {level_.name, std::string(map.text("class"))};
    level_.cell_size = {map.whole("tilewidth", 1, max_coordinate),
                        map.whole("tileheight", 1, max_coordinate)};
    size_ = {map.whole("width", infinite_ ? 0 : 1, max_coordinate),
             map.whole("height", infinite_ ? 0 : 1, max_coordinate)};
    level_.pictures.content.color = map.color("backgroundcolor");
    keep_map(map, read_exported_scene(map, level_));
    level_.area = level_.exported && fits(level_.exported->field.size) ? Box{{}, level_.exported->field.size}
                                                                       : in_pixels({{}, size_}, map);
    for (const Property& property : properties_of(map)) {
      if (const auto flag = parse_flag(property.value.substr(0, 8)); !flag || *flag)
        level_.clues.emplace_back(property.name);
    }
    if (level_.exported) level_.exported->field.size = level_.area.size();
    if (level_.exported) exported_types_ = TypeIndex(level_.exported->types);
    if (files_.error) return;
    tilesets_ = parts_.read_tilesets(map);
    number_parts(map, link_);
    read_layers(map, {});
    link_.cell_size = level_.cell_size;
    link_.size = infinite_ ? Vec2{} : size_;
    parts_.link_tilesets(tilesets_, link_);
    if (infinite_ && !level_.exported)
      level_.area = united(united(level_.area, used_), box_at({}, level_.cell_size));
    if (const Point origin{map.number("parallaxoriginx"), map.number("parallaxoriginy")}; origin != Point{})
      level_.pictures.content.parallax_origin = within_limits(nearest_pixel(origin) - level_.area.min);
    if (const std::string_view order = map.text("renderorder", "right-down");
        order != "right-down" && overhangs())
      level_.notes.add("Tiles are drawn right-down, whatever the map's render order");
  }

  void keep_map(const MapElement& map, std::span<const MapProperty> properties) {
    TiledObject kept;
    if (!map.text("class").empty()) kept.text("class", map.text("class"));
    if (map.text("renderorder", "right-down") != "right-down")
      kept.text("renderorder", map.text("renderorder"));
    keep_properties(properties, kept);
    level_.pictures.content.tiled = kept.text();
  }

  /// Whether an export's field still ends in the map's last tiles, as it does unless the map was resized.
  bool fits(Vec2 field) const {
    return infinite_ || std::ranges::all_of(both_axes, [&](Axis axis) {
             return (field[axis] - 1) / level_.cell_size[axis] + 1 == size_[axis];
           });
  }

  bool overhangs() const {
    return std::ranges::any_of(level_.pictures.content.tiles, [&](const Tile& tile) {
      return !contains({{}, level_.cell_size}, tile.place);
    });
  }

  Box in_pixels(const Box& range, const MapElement& node) const {
    const Point min = scaled(to_point(range.min), to_point(level_.cell_size));
    const Point max = scaled(to_point(range.max), to_point(level_.cell_size));
    if (std::max({-min.x, -min.y, max.x, max.y, max.x - min.x, max.y - min.y}) > max_coordinate) {
      node.refuse(fmt::format("{}x{} tiles of {}x{} pixels reach beyond the limit of ±1,000,000 pixels",
                              range.size().x, range.size().y, level_.cell_size.x, level_.cell_size.y));
    }
    return {to_pixel(min), to_pixel(max)};
  }

  Setting setting_of(const MapElement& node, const Setting& outer) {
    Setting own = outer;
    MapLayer& layer = own.layer;
    if (!node.text("class").empty()) layer.names.emplace(layer.names.begin(), node.text("class"));
    layer.names.emplace(layer.names.begin(), node.text("name").empty() ? "unnamed" : node.text("name"));
    layer.visible = layer.visible && node.flag("visible", true);
    const auto opacity =
        static_cast<std::uint8_t>(std::lround(std::clamp(node.number("opacity", 1), 0.0, 1.0) * 255));
    layer.tint = multiplied(multiplied(layer.tint, {255, 255, 255, opacity}),
                            node.color("tintcolor").value_or(Layer{}.tint));
    own.offset = own.offset + Point{node.number("offsetx"), node.number("offsety")};
    ++own.depth;
    lay_over(layer.properties, classes_.under(node.text("class"), map_properties_of(node)));
    for (const auto& [axis, key] : {std::pair{Axis::x, "parallaxx"}, {Axis::y, "parallaxy"}})
      layer.kept.parallax[axis] = static_cast<std::int32_t>(std::clamp<double>(
          std::round(layer.kept.parallax[axis] * node.number(key, 1)), -max_parallax, max_parallax));
    if (node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1)
      level_.clues.emplace_back("parallax");
    layer.kept.locked = layer.kept.locked || node.flag("locked", false);
    if (node.text("mode", "normal") != "normal")
      level_.notes.add("Blend modes are not drawn", in_quotes(layer.names[0]));
    std::size_t bytes = sizeof(MapLayer);
    for (const MapProperty& property : layer.properties)
      bytes += sizeof(property) + property.name.size() + property.value.size();
    for (const std::string& name : layer.names) bytes += sizeof(name) + name.size();
    files_.spend(bytes, node);
    if (layer.names[0].size() > max_layer_name) node.refuse("the name is over the limit of 1,000 bytes");
    return own;
  }

  void read_layers(const MapElement& owner, const Setting& outer) {
    if (outer.depth > max_group_depth) return owner.refuse("groups are nested over the limit of 64 levels");
    for (const MapElement& node : owner.children("", "layers")) {
      if (files_.error) return;
      const std::string_view type = node.tag();
      if (!is_layer_type(type) && type != "group") {
        if (!node.is_xml())
          level_.notes.add("Layers of an unknown type were skipped", in_quotes(node.text("name")));
        continue;
      }
      Setting setting = setting_of(node, outer);
      if (type == "group") {
        read_layers(node, setting);
        continue;
      }
      if (level_.layers.size() == max_layers)
        return node.refuse("the map is over the limit of 10,000 layers");
      if (type == "objectgroup")
        read_objects(node, setting);
      else if (type == "imagelayer")
        read_picture(node, setting);
      else
        read_tiles(node, setting);
      keep_layer(node, setting);
      level_.layers.push_back(std::move(setting.layer));
    }
  }

  void keep_layer(const MapElement& node, Setting& setting) {
    MapLayer& layer = setting.layer;
    link_.origins.push_back(setting.offset +
                            scaled({node.number("x"), node.number("y")},
                                   layer.grids.empty() ? Point{} : to_point(level_.cell_size)));
    TiledObject kept;
    if (node.tag() == "objectgroup") {
      kept.text("type", "objectgroup").text("draworder", layer.sorted_by_y ? "topdown" : "index");
      if (node.find("color")) kept.text("color", node.text("color"));
      if (setting.offset != Point{})
        kept.number("offsetx", setting.offset.x).number("offsety", setting.offset.y);
    }
    if (!node.text("class").empty()) kept.text("class", node.text("class"));
    keep_properties(map_properties_of(node), kept);
    layer.kept.tiled = kept.text();
    if (level_.exported) return read_exported_layer(node, layer, level_);
    // A layer in several pieces is only drawn.
    if (layer.grids.size() < 2) layer.kept.id = link_.layer_ids[link_.origins.size() - 1];
  }

  void read_objects(const MapElement& group, Setting& setting) {
    setting.layer.sorted_by_y = group.text("draworder") != "index";
    const std::vector<MapElement> nodes = group.children("object", "objects");
    if (objects_ + nodes.size() > max_bodies)
      return group.refuse("the map is over the limit of 1,000,000 objects");
    setting.layer.objects.reserve(nodes.size());
    for (const MapElement& node : nodes) {
      KeptObject kept{link_.object_numbers[objects_++]};
      const TiledObject mark = level_.exported ? mark_of(node) : TiledObject();
      const bool is_kept = !level_.exported || !mark.json.items.empty();
      MapObject object = parts_.read_object(node, tilesets_, setting.offset, is_kept ? &kept : nullptr);
      if (level_.exported && is_kept) {
        read_exported_object(mark, std::move(kept), object, setting.layer, level_);
        continue;
      }
      if (is_kept) object.kept = setting.layer.kept.objects.emplace_back(std::move(kept)).number;
      if (level_.exported) keep_details(node, object);
      if (files_.error) return;
      for (const Outline& outline : object.outlines) {
        for (const Point point : outline.points)
          used_ = united(used_, {nearest_pixel(point), nearest_pixel(point)});
      }
      used_ = united(used_, {nearest_pixel(object.anchor), nearest_pixel(object.anchor)});
      setting.layer.objects.push_back(std::move(object));
    }
  }

  void keep_details(const MapElement& node, MapObject& object) {
    const auto exported = read_exported_body(node, object.type, level_.export_version, exported_types_);
    if (!exported) return;
    const auto text = std::exchange(object.details, exported);
    files_.spend(sizeof(Body) + (text ? text->text.size() : 0), node);
    if (!text) return;
    Body label = *exported;
    label.text = text->text;
    label.font_size = text->font_size;
    label.color = text->color;
    object.details = std::make_shared<const Body>(std::move(label));
  }

  void read_picture(const MapElement& node, Setting& setting) {
    const Sheet sheet = read_image(node, level_.notes).first;
    if (sheet.image.empty()) return;
    // Before version 0.15 an image layer had a position instead of an offset.
    const Vec2 corner = nearest_pixel(
        setting.offset + (node.find("offsetx") ? Point{} : Point{node.number("x"), node.number("y")}));
    setting.layer.pictures.push_back({.stamps = {{level_.pictures.add(sheet, {}), {corner, corner}}},
                                      .repeat_x = node.flag("repeatx", false),
                                      .repeat_y = node.flag("repeaty", false)});
  }

  struct Coding {
    std::string encoding;
    std::string compression;
  };

  /// A layer with no cells must have a good one too, since what is painted on it is saved that way.
  static Coding read_coding(const MapElement& data) {
    Coding coding{lower_case(trimmed(data.text("encoding", data.is_xml() ? "" : "csv")))};
    if (coding.encoding == "base64") {
      coding.compression = data.take(parse_compression(data.text("compression")), "data");
    } else if (coding.encoding != "csv" && !coding.encoding.empty()) {
      data.refuse(fmt::format("encoding: found {}, expected csv or base64", in_quotes(coding.encoding)));
    }
    return coding;
  }

  Chunk read_chunk(const Coding& coding, const MapElement& holder, const Box& range) {
    in_pixels(range, holder);
    if (!files_.spend_cells(range.size().x, range.size().y, holder)) return {};
    const auto count = static_cast<std::size_t>(area_of(range));
    const std::string_view text = holder.is_xml() ? holder.content() : holder.text("data");
    if (coding.encoding == "csv") return {range, holder.take(cells_from_csv(text, count), "data")};
    if (coding.encoding == "base64")
      return {range, holder.take(cells_from_base64(text, coding.compression, count), "data")};
    Chunk chunk{range};
    for (const MapElement& tile : holder.items("tile"))
      chunk.cells.push_back(tile.take(parse_cell(tile.text("gid", "0")), "gid"));
    if (chunk.cells.size() != count) holder.refuse(wrong_cell_count(chunk.cells.size(), count).message);
    return chunk;
  }

  std::vector<Chunk> read_chunks(const MapElement& layer) {
    const MapElement data = layer.is_xml() ? layer.child("data") : layer;
    const Coding coding = data ? read_coding(data) : Coding{};
    std::vector<Chunk> chunks;
    for (const MapElement& node : data.children("chunk", "chunks")) {
      const Vec2 corner{node.whole("x", -max_coordinate, max_coordinate),
                        node.whole("y", -max_coordinate, max_coordinate)};
      const Vec2 size{node.whole("width", 1, max_coordinate), node.whole("height", 1, max_coordinate)};
      chunks.push_back(read_chunk(coding, node, box_at(corner, size)));
      if (files_.error) return {};
    }
    // An infinite map's empty layer has no chunks, and no cells either.
    const bool has_cells = data.is_xml() ? !trimmed(data.content()).empty() || data.child("tile")
                                         : static_cast<bool>(data.child("data"));
    if (chunks.empty() && (has_cells || !infinite_)) {
      const Vec2 size{layer.whole("width", 1, max_coordinate, size_.x),
                      layer.whole("height", 1, max_coordinate, size_.y)};
      if (!data) layer.refuse("found no data, expected the layer's tiles");
      chunks.push_back(read_chunk(coding, data,
                                  box_at({layer.whole("startx", -max_coordinate, max_coordinate, 0),
                                          layer.whole("starty", -max_coordinate, max_coordinate, 0)},
                                         size)));
    }
    // One blank cell makes it a layer that can be painted on.
    if (chunks.empty()) chunks.push_back({box_at({}, {1, 1}), CellData(1)});
    return files_.error ? std::vector<Chunk>{} : gathered(std::move(chunks), files_, layer);
  }

  std::uint32_t kind_number(std::uint32_t gid, const MapElement& layer) {
    const auto [known, fresh] = kinds_.try_emplace(gid, level_.kinds.size() + 1);
    if (!fresh) return known->second;
    if (kinds_.size() > max_tiles) layer.refuse("the map is over the limit of 100,000 different tiles");
    const CellKind& kind = level_.kinds.emplace_back(parts_.read_cell(gid, tilesets_));
    files_.spend(kind.bytes(), layer);
    const auto [linked, is_first] =
        link_.cell_ids.try_emplace(key_of(level_.pictures.content.tiles[*kind.tile]), gid);
    if (!is_first) linked->second = 0;
    return known->second;
  }

  void read_tiles(const MapElement& node, Setting& setting) {
    constexpr std::uint32_t id_bits = 0x0FFF'FFFF;
    const Vec2 offset = nearest_pixel(setting.offset);
    if (to_point(offset) != setting.offset)
      level_.notes.add("Rounded to whole pixels", "the offset of " + in_quotes(setting.layer.names[0]));
    // Old versions could move a layer by whole cells.
    const Vec2 shift{node.whole("x", -max_coordinate, max_coordinate, 0),
                     node.whole("y", -max_coordinate, max_coordinate, 0)};
    for (Chunk& chunk : read_chunks(node)) {
      Grid grid{.position = in_pixels(shifted(chunk.range, shift), node).min + offset,
                .cell_size = level_.cell_size,
                .columns = chunk.range.size().x};
      std::uint32_t last_gid = 0;
      std::uint32_t last_kind = 0;
      for (std::size_t i = 0; i < chunk.cells.size() && !files_.error; ++i) {
        std::uint32_t& cell = chunk.cells[i];
        if (cell != last_gid) last_kind = (cell & id_bits) == 0 ? 0 : kind_number(cell, node);
        last_gid = std::exchange(cell, last_kind);
        if (cell != 0 && infinite_) used_ = united(used_, grid.cell_box(i));
      }
      grid.cells = chunk.cells;
      setting.layer.grids.push_back(std::move(grid));
    }
  }

  fs::path path_;
  SourceFiles files_;
  Level level_;
  ClassDefaults classes_;
  TiledParts parts_;
  TilesetList tilesets_;
  /// In cells.
  Vec2 size_;
  bool infinite_ = false;
  /// The bounds of the origin and of all that an infinite map holds.
  Box used_;
  std::unordered_map<std::uint32_t, std::uint32_t> kinds_;
  std::size_t objects_ = 0;
  MapLink link_;
  TypeIndex exported_types_;
};

}  // namespace

Result<Level> read_tiled_level(std::string bytes, const fs::path& path, MapContents& contents) {
  return TiledReader(path).read(std::move(bytes), contents);
}

Result<Import> read_tiled(std::string bytes, const MapPath& path, const ImportOptions& options) {
  MapContents contents;
  auto level = read_tiled_level(std::move(bytes), path.real, contents);
  if (!level) return level.error();
  if (const auto picked = pick_level(contents.levels, options.level); !picked) return picked.error();
  return assemble(*std::move(level), std::move(contents), path, options);
}

}  // namespace shadowbox
