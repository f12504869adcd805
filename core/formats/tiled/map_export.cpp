
#include "core/formats/tiled/map_export.hpp"

#include "core/formats/readers.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/geometry/point.hpp"
#include "core/io/format_version.hpp"
#include "core/io/saving.hpp"
#include "core/io/scene_writer.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/validation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <numeric>
#include "assets/assets.hpp"
#include "core/formats/level/finishing.hpp"
#include "core/formats/tiled/layer_export.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

class MapExport {
 public:
  MapExport(const Scene& scene, const fs::path& folder)
      : scene_(scene),
        folder_(folder),
        content_(with_worn_tiles(scene)),
        cell_size_(cell_size()),
        tilesets(content_, folder, cell_size_),
        bodies_(bounds_by_object(scene)) {
    for (const Layer& layer : content_.layers) {
      for (const KeptObject& kept : layer.objects) {
        const auto id = parse_whole(TiledObject(kept.tiled).fields().text("id"), 0, 1'000'000'000);
        last_object_ = std::max(last_object_, id ? *id : 0);
        kept_.insert(kept.number);
      }
    }
  }

  std::string text(bool as_json) {
    const Vec2 size{(scene_.field.size.x - 1) / cell_size_.x + 1,
                    (scene_.field.size.y - 1) / cell_size_.y + 1};
    tilesets.add_named_sheets();
    TiledObject map;
    map.text("type", "map")
        .text("version", "1.8")
        .text("orientation", "orthogonal")
        .text("renderorder", "right-down");
    map.number("width", size.x)
        .number("height", size.y)
        .number("tilewidth", cell_size_.x)
        .number("tileheight", cell_size_.y)
        .flag("infinite", false);
    if (content_.color) map.text("backgroundcolor", tiled_color(*content_.color));
    for (const Layer& layer : content_.layers) add_layer(layer, size);
    layers_.insert(layers_.begin() + first_in_front_.value_or(std::ssize(layers_)), bodies_layer());
    map.number("nextlayerid", last_layer_ + 1).number("nextobjectid", last_object_ + 1);
    const bool is_sealed = as_json || scene_.field.backdrop.content;
    add_scene(map, is_sealed);
    map.set("tilesets", {Json::Type::array});
    for (const TiledObject& tileset : tilesets.tilesets()) map.add("tilesets", tileset);
    for (const TiledObject& layer : layers_) map.add("layers", layer);

    bool replaced = false;
    std::string whole =
        as_json ? tiled_json(map.json) + '\n'
                : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + tiled_xml("map", map.json, 0, replaced);
    if (replaced)
      tilesets.notes.emplace("XML cannot hold control characters, so those in names and text were replaced");
    return is_sealed ? sealed(std::move(whole)) : whole;
  }

 private:
  /// The grid that the walls keep to, if it is of a usual size.
  std::int32_t wall_grid() const {
    std::int32_t common = std::gcd(scene_.field.size.x, scene_.field.size.y);
    for (const Body& body : scene_.bodies) {
      if (body.kind != Kind::wall) continue;
      const Box box = Placed{&body.shape, body.position}.bounds();
      for (const std::int32_t edge : {box.min.x, box.min.y, box.max.x, box.max.y})
        common = std::gcd(common, edge);
    }
    return common >= 8 && common <= 128 ? common : 16;
  }

  Vec2 cell_size() const {
    const auto grid =
        std::ranges::find_if(content_.layers, [](const Layer& layer) { return !layer.cells.empty(); });
    return grid != content_.layers.end() ? grid->cell_size : Vec2{wall_grid(), wall_grid()};
  }

  static void add_properties(TiledObject& owner, const Json& values, std::string_view prefix = "") {
    for (const Json& item : values.items) owner.property(std::string(prefix) + item.key, item);
  }

  void add_scene(TiledObject& map, bool is_sealed) const {
    JsonList about = JsonList::object();
    about.add(export_mark, std::to_string(version_));
    if (is_sealed) about.add(export_seal, json_string("#0000000000000000"));
    add_about(about, scene_.about, folder_);
    JsonList clashing = JsonList::object();
    for (const auto& [key, json] : scene_.about.unknown)
      (is_export_name(key) ? clashing : about).add(key, json);
    if (!clashing.empty()) about.add(clashing_keys, clashing.text());
    add_properties(map, json_of(about.text()));
    add_properties(map, json_of(field_json(scene_.field, folder_)), "field.");
    add_properties(map, json_of(rules_json(scene_.rules, folder_, version_)), "rules.");
  }

  /// The keys of a body that an object has no field for.
  Json extras_of(const Body& body) const {
    Json extras = json_of(body_json(body, folder_, version_));
    const bool label = body.kind == Kind::label;
    std::erase_if(extras.items, [&](const Json& item) {
      const auto among = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::find(keys, item.key) != keys.end();
      };
      return among({"name", "kind", "position", "one_way"}) ||
             (label ? among({"text", "font_size", "color"}) : among({"size", "points"}));
    });
    return extras;
  }

  /// It is hidden where there are pictures for it to cover.
  TiledObject bodies_layer() {
    TiledObject layer =
        empty_layer({.name = "bodies", .hidden = !content_.layers.empty()}, "objectgroup", ++last_layer_);
    layer.text("draworder", "index").set("objects", {Json::Type::array});
    for (Body body : scene_.bodies) {
      if (!content_.find_layer(body.from_layer) ||
          (body.from_object != 0 && !kept_.contains(body.from_object)))
        body.from_layer = body.from_object = 0;
      TiledObject object = body_object(body, ++last_object_);
      add_properties(object, extras_of(body));
      layer.add("objects", object);
    }
    return layer;
  }

  /// It follows its bodies.
  void add_kept(TiledObject& layer, const KeptObject& kept) {
    const auto now = bodies_.find(kept.number);
    if (kept.bodies && now == bodies_.end()) return;
    TiledObject object(kept.tiled);
    TiledObject mark;
    Point position = kept.position;
    if (kept.bodies) {
      const Box& box = now->second;
      position = position + to_point(box.min - kept.bodies->min);
      const auto stated = [&](const char* key, std::int32_t size) {
        return object.fields().text(key) == std::to_string(size);
      };
      if (stated("width", kept.bodies->size().x) && stated("height", kept.bodies->size().y) &&
          !object.fields().find("rotation")) {
        object.number("width", box.size().x).number("height", box.size().y);
        if (kept.tile) position.y += box.size().y - kept.bodies->size().y;
      }
      mark.number("left", box.min.x)
          .number("top", box.min.y)
          .number("width", box.size().x)
          .number("height", box.size().y);
    }
    if (!object.fields().find("id")) {
      object.number("id", ++last_object_);
      mark.flag("had_no_id", true);
    }
    if (!object.fields().find("rotation")) object.number("rotation", 0);
    if (!object.fields().find("visible")) object.flag("visible", true);
    if (const std::uint32_t id = kept.tile ? tilesets.id_of(content_.tiles[*kept.tile], false) : 0; id != 0)
      object.number("gid", id);
    mark.number("number", kept.number)
        .number("x", nearest_pixel(position).x)
        .number("y", nearest_pixel(position).y);
    layer.add("objects",
              object.number("x", position.x).number("y", position.y).property(export_mark, mark.json));
  }

  void add_stamp(TiledObject& layer, const Stamp& stamp) {
    const Tile& tile = content_.tiles[stamp.tile];
    const Vec2 size = stamp.place.size() != Vec2{}
                          ? stamp.place.size()
                          : (tile.source != Box{} ? tile.source.size() : tilesets.size_of(tile.sheet));
    const std::uint32_t id = tilesets.id_of(tile, false);
    if (id == 0) return;
    const double degrees = stamp.rotation / 100.0;
    const Point foot = to_point(stamp.place.min) + rotated(to_point({0, size.y}), degrees);
    TiledObject object = plain_object(++last_object_, "", "", {{}, Shape::box(within_limits(size))});
    object.number("gid", id)
        .number("opacity", tile.opacity / 100.0)
        .number("x", foot.x)
        .number("y", foot.y)
        .number("rotation", degrees);
    layer.add("objects", object.property(export_mark, TiledObject().flag("picture", true).json));
  }

  void add_layer(const Layer& layer, Vec2 size) {
    if (layer.in_front && !first_in_front_) first_in_front_ = std::ssize(layers_);
    const std::size_t first = layers_.size();
    std::vector<Stamp> stamps;
    const bool has_grid = !layer.cells.empty() && layer.cell_size == cell_size_;
    if (has_grid) layers_.push_back(tile_layer(content_, layer, ++last_layer_, size, tilesets));
    if (!has_grid)
      layer.cells.each([&](std::size_t index, std::uint32_t cell) {
        stamps.push_back({cell - 1, shifted(content_.tiles[cell - 1].place, layer.cell_box(index).min)});
      });
    if (!stamps.empty())
      tilesets.notes.emplace("A map has one size of cell, so the tiles of a layer with another are objects");
    if (layer.objects.empty()) stamps.insert(stamps.end(), layer.stamps.begin(), layer.stamps.end());

    if (stamps.size() == 1 && stamps[0].place.size() == Vec2{} && stamps[0].rotation == 0 &&
        content_.tiles[stamps[0].tile].source == Box{}) {
      TiledObject& image = layers_.emplace_back(empty_layer(layer, "imagelayer", ++last_layer_));
      image.number("offsetx", stamps[0].place.min.x)
          .number("offsety", stamps[0].place.min.y)
          .flag("repeatx", layer.repeat_x)
          .flag("repeaty", layer.repeat_y);
      tilesets.add_image(image, content_.sheets[content_.tiles[stamps[0].tile].sheet]);
    } else if (!stamps.empty() || !layer.objects.empty() || !has_grid) {
      TiledObject& group = layers_.emplace_back(empty_layer(layer, "objectgroup", ++last_layer_));
      if (layer.objects.empty()) group.text("draworder", "index");
      group.set("objects", {Json::Type::array});
      for (const KeptObject& kept : layer.objects) add_kept(group, kept);
      for (const Stamp& stamp : stamps) add_stamp(group, stamp);
    }
    for (std::size_t i = first; i < layers_.size(); ++i) {
      TiledObject mark;
      mark.number("id", i == first ? layer.id : 0);
      if (layer.role) mark.text("role", name_of(*layer.role));
      if (layer.in_front) mark.flag("in_front", true);
      if (has_grid) mark.text("tiles", fingerprint(content_, layer));
      layers_[i].property(export_mark, mark.json);
    }
  }

  const Scene& scene_;
  const fs::path& folder_;
  int version_ = format_needed(scene_);
  Backdrop::Content content_;
  Vec2 cell_size_;

 public:
  TilesetExport tilesets;

 private:
  std::map<std::int32_t, Box> bodies_;
  std::set<std::int32_t> kept_;
  std::vector<TiledObject> layers_;
  std::optional<std::ptrdiff_t> first_in_front_;
  std::int32_t last_layer_ = 0;
  std::int32_t last_object_ = 0;
};

}  // namespace

std::string tmx_text(const Scene& scene, const fs::path& folder, std::vector<std::string>& notes) {
  MapExport map(scene, folder);
  std::string text = map.text(false);
  notes.insert(notes.end(), map.tilesets.notes.begin(), map.tilesets.notes.end());
  return text;
}

Result<void> write_builtin_tiles(const fs::path& folder) {
  const fs::path path = folder / builtin_tiles_file;
  return FileStamp::of(path).exists ? Result<void>{} : write_file(path, asset("sprites/tiles.png"));
}

Result<std::vector<std::string>> export_map(const fs::path& path, const Scene& scene) {
  const auto refused = [&](const std::string& cause) {
    return Error{path.string() + ": cannot save: " + cause};
  };
  const fs::path folder = real_path(path).parent_path();
  const auto valid = validate(scene);
  if (!valid) return refused("it would not open again: " + valid.error().message);
  if (const auto named = check_paths(scene, folder); !named) return refused(named.error().message);
  std::size_t cells = 0;
  for (const Layer& layer : layers_of(scene.field).layers) {
    if (!layer.cells.empty())
      cells += static_cast<std::size_t>(scene.field.size.x / layer.cell_size.x) *
               static_cast<std::size_t>(scene.field.size.y / layer.cell_size.y);
  }
  if (cells > max_cells)
    return refused(
        "its layers, which must each cover the field, would be over the limit of 67,108,864 cells");

  MapExport map(scene, folder);
  const std::string text = map.text(lower_case(path.extension().string()) == ".tmj");
  if (text.size() > max_file_bytes)
    return refused("it would be over the limit of 256 MiB, and not open again");
  if (const auto read = read_tiled(text, {real_path(path)}, {}); !read)
    return refused("it would not open again: " + read.error().message);
  if (auto written = map.tilesets.uses_builtin_tiles ? write_builtin_tiles(folder) : Result<void>{}; !written)
    return written.error();
  if (auto written = write_file(path, text); !written) return written.error();
  return std::vector(map.tilesets.notes.begin(), map.tilesets.notes.end());
}

}  // namespace shadowbox
