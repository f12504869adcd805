
#include "core/formats/tiled/map_export.hpp"

#include "core/formats/readers.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/write_guard.hpp"
#include "core/geometry/point.hpp"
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
#include "core/formats/tiled/shared_names.hpp"
#include "core/geometry/figure.hpp"
#include "core/io/tiled_fields.hpp"
#include "core/scene/models.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

bool names_files(const MapProperty& property) {
  return property.typed.find(R"("type": "file")") != std::string::npos;
}

class MapExport {
 public:
  MapExport(const Scene& scene, const fs::path& folder)
      : scene_(scene),
        folder_(folder),
        content_(with_worn_tiles(scene)),
        cell_size_(cell_size()),
        collision_(settle_collision(scene, content_, cell_size_)),
        tilesets(content_, folder, cell_size_, collision_),
        bodies_(bounds_by_object(scene)),
        types_(scene.types) {
    for (const Body& body : scene.bodies) {
      if (body.from_object != 0 && !lone_bodies_.emplace(body.from_object, &body).second)
        lone_bodies_[body.from_object] = nullptr;
    }
    for (const Layer& layer : content_.layers) {
      last_layer_ = std::max(last_layer_, layer.id);
      for (const KeptObject& kept : layer.objects) {
        const auto id = parse_whole(TiledObject(kept.tiled).fields().text("id"), 0, 1'000'000'000);
        last_object_ = std::max(last_object_, id ? *id : 0);
        kept_.emplace(kept.number, &kept);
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
    if (content_.parallax_origin != Vec2{})
      map.number("parallaxoriginx", content_.parallax_origin.x)
          .number("parallaxoriginy", content_.parallax_origin.y);
    add_scene(map);
    map.set("tilesets", {Json::Type::array});
    for (const TiledObject& tileset : tilesets.tilesets()) map.add("tilesets", tileset);
    for (const TiledObject& layer : layers_) map.add("layers", layer);

    make_files_relative(map.json, folder_);

    bool replaced = false;
    std::string whole =
        as_json ? tiled_json(map.json) + '\n'
                : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + tiled_xml("map", map.json, 0, replaced);
    if (replaced)
      tilesets.notes.emplace("XML cannot hold control characters, so those in names and text were replaced");
    return sealed(std::move(whole));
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

  static std::vector<Json> members_of(const UnknownKeys& keys) {
    return json_of(JsonList::object().add(keys).text()).items;
  }

  void add_scene(TiledObject& map) {
    map.property(export_mark, json_of(std::to_string(scene_format_version)));
    map.property(export_seal, {Json::Type::string, "", "#0000000000000000"});
    JsonList about = JsonList::object();
    add_about(about, scene_.about, folder_);
    UnknownKeys unknown;
    UnknownKeys clashing;
    for (const UnknownKey& key : scene_.about.unknown)
      (is_export_name(key.key) ? clashing : unknown).push_back(key);
    if (!scene_.types.empty()) about.add(export_types, types_json(scene_.types, folder_));
    if (!clashing.empty()) about.add(clashing_keys, JsonList::object().add(clashing).text());
    const TiledObject kept(content_.tiled);
    SharedProperties properties{json_of(about.text()).items, members_of(unknown), kept_properties_of(kept)};
    for (const auto& [prefix, json] : {std::pair{"field.", field_json(scene_.field, folder_)},
                                       {"rules.", rules_json(scene_.rules, folder_)}}) {
      for (const Json& member : json_of(json).items)
        properties.keys.emplace_back(member).key.insert(0, prefix);
    }
    write_shared(map, Owner::map, properties, tilesets.notes);
    for (const char* key : {"class", "renderorder"}) {
      if (const auto value = kept.fields().find(key)) map.text(key, *value);
    }
  }

  /// The keys of a body that an object has no field for.
  std::vector<Json> keys_of(Body body, bool is_classed_by_type) const {
    const UnknownKeys unknown = std::exchange(body.unknown, {});
    const Properties own = std::exchange(body.properties, {});
    std::vector<Json> keys = json_of(body_json(body, folder_, types_, BodyKeys::all)).items;
    const bool label = body.kind == Kind::label;
    std::erase_if(keys, [&](const Json& item) {
      const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, item.key) != names.end();
      };
      return among({"name", "position", "angle", "properties"}) ||
             (!is_classed_by_type && among({"kind", "one_way"})) ||
             (label ? among({"text", "font_size", "color"}) : among({"size", "points"}));
    });
    if (solidity_of(role_of(body)) == EngineSolidity::none || collision_.in_tiles.contains(body.id))
      return keys;
    for (const std::string_view flag : {phaser_flag, sti_flag}) {
      if (std::ranges::count(own, flag, &UnknownKey::key) +
              std::ranges::count(unknown, flag, &UnknownKey::key) ==
          0)
        keys.push_back({Json::Type::flag, std::string(flag), "true"});
    }
    return keys;
  }

  /// Each has the type that it has on the map's object that the body came from, or on its tile. A file's path
  /// is taken from there too, since a body has it only as that map spelt it.
  std::vector<MapProperty> own_properties_of(const Body& body) const {
    const auto kept = kept_.find(body.from_object);
    std::vector<MapProperty> typed;
    if (kept != kept_.end() && !body.properties.empty()) {
      if (const auto tile = kept->second->tile)
        typed = kept_properties_of(TiledObject(content_.traits_of(content_.tiles[*tile]).tiled));
      lay_over(typed, kept_properties_of(TiledObject(kept->second->tiled)));
    }
    std::vector<MapProperty> properties;
    for (const auto& [name, json] : body.properties) {
      MapProperty property = untyped_property(name, json_of(json));
      const auto same = std::ranges::find(typed, name, &MapProperty::name);
      const auto file_name = [](const MapProperty& each) { return fs::path(each.value).filename(); };
      const bool is_same =
          same != typed.end() &&
          (same->value == property.value ||
           (names_files(*same) && (!property.is_text || file_name(*same) == file_name(property))));
      properties.push_back(is_same ? *same : std::move(property));
    }
    return properties;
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
      // An object that is kept has that class already, and a game must not find it twice.
      const bool is_classed_by_type = body.from_object == 0 && types_.find(body.type) != nullptr;
      if (is_classed_by_type) object.text("type", body.type);
      write_shared(object, Owner::body,
                   {keys_of(body, is_classed_by_type), members_of(body.unknown), own_properties_of(body)},
                   tilesets.notes);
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
      const double degrees = object.fields().number("rotation");
      const auto lone = lone_bodies_.find(kept.number);
      const Body* body = lone != lone_bodies_.end() ? lone->second : nullptr;
      if (body != nullptr && std::abs(degrees_of(body->shape) - degrees) > 1e-4 && body->art.rotation == 0 &&
          (body->shape.angle() != 0 || !body->shape.is_polygon())) {
        // It has been turned here, about the middle that it had.
        const Shape as_it_was = body->shape.turned(std::llround(degrees * fine_degree));
        const Point old_middle = middle_of({&as_it_was, kept.bodies->min - as_it_was.bounds().min});
        position =
            middle_of(at_start(*body)) + rotated(position - old_middle, degrees_of(body->shape) - degrees);
        object.number("rotation", degrees_of(body->shape));
      } else {
        position = position + to_point(box.min - kept.bodies->min);
      }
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
    const auto next_id = [&] { return layer.id != 0 && layers_.size() == first ? layer.id : ++last_layer_; };
    std::vector<Stamp> stamps;
    const bool has_grid = !layer.cells.empty() && layer.cell_size == cell_size_;
    if (has_grid) layers_.push_back(tile_layer(content_, layer, next_id(), size, tilesets));
    if (!has_grid)
      layer.cells.each([&](std::size_t index, std::uint32_t cell) {
        stamps.push_back({cell - 1, shifted(content_.tiles[cell - 1].place, layer.cell_box(index).min)});
      });
    if (!stamps.empty())
      tilesets.notes.emplace("A map has one size of cell, so the tiles of a layer with another are objects");
    if (layer.objects.empty()) stamps.insert(stamps.end(), layer.stamps.begin(), layer.stamps.end());

    if (stamps.size() == 1 && stamps[0].place.size() == Vec2{} && stamps[0].rotation == 0 &&
        content_.tiles[stamps[0].tile].source == Box{}) {
      TiledObject& image = layers_.emplace_back(empty_layer(layer, "imagelayer", next_id()));
      image.number("offsetx", stamps[0].place.min.x)
          .number("offsety", stamps[0].place.min.y)
          .flag("repeatx", layer.repeat_x)
          .flag("repeaty", layer.repeat_y);
      tilesets.add_image(image, content_.sheets[content_.tiles[stamps[0].tile].sheet]);
    } else if (!stamps.empty() || !layer.objects.empty() || !has_grid) {
      TiledObject& group = layers_.emplace_back(empty_layer(layer, "objectgroup", next_id()));
      if (layer.objects.empty()) group.text("draworder", "index");
      group.set("objects", {Json::Type::array});
      for (const KeptObject& kept : layer.objects) add_kept(group, kept);
      for (const Stamp& stamp : stamps) add_stamp(group, stamp);
    }
    for (std::size_t i = first; i < layers_.size(); ++i) {
      TiledObject mark;
      mark.number("id", i == first ? layer.id : 0);
      // Engines find a layer by its name, and those that were in different groups may share one.
      if (const int count = ++name_counts_[layer.name]; count > 1) {
        layers_[i].text("name", fmt::format("{} ({})", layer.name, count));
        mark.text("name", layer.name);
      }
      if (layer.role) mark.text("role", name_of(*layer.role));
      if (layer.in_front) mark.flag("in_front", true);
      if (has_grid) mark.text("tiles", fingerprint(content_, layer));
      layers_[i].property(export_mark, mark.json);
    }
  }

  const Scene& scene_;
  const fs::path& folder_;
  Backdrop::Content content_;
  Vec2 cell_size_;
  EngineCollision collision_;

 public:
  TilesetExport tilesets;

 private:
  std::map<std::int32_t, Box> bodies_;
  TypeIndex types_;
  std::map<std::int32_t, const KeptObject*> kept_;
  /// By an object's number: its body, or null if it has several.
  std::map<std::int32_t, const Body*> lone_bodies_;
  std::vector<TiledObject> layers_;
  std::optional<std::ptrdiff_t> first_in_front_;
  std::map<std::string, int> name_counts_{{"bodies", 1}};
  std::int32_t last_layer_ = 0;
  std::int32_t last_object_ = 0;
};

/// Every layer of a map covers all of it, so a small layer on a large field is filled out with empty cells.
Result<void> check_cells(const Scene& scene) {
  constexpr std::size_t max_padding = std::size_t{1} << 22U;
  std::size_t cells = 0;
  std::size_t padding = 0;
  for (const Layer& layer : layers_of(scene.field).layers) {
    if (layer.cells.empty()) continue;
    const std::size_t count = static_cast<std::size_t>(scene.field.size.x / layer.cell_size.x) *
                              static_cast<std::size_t>(scene.field.size.y / layer.cell_size.y);
    cells += count;
    padding += count - std::min(count, layer.cells.size());
  }
  if (cells > max_cells)
    return Error{"its layers, which must each cover the field, would be over the limit of 67,108,864 cells"};
  if (padding > max_padding)
    return Error{
        fmt::format("each layer of a map covers the whole field, which would add {}, over the limit of "
                    "4,194,304. Make the field smaller",
                    counted(padding, "empty cell"))};
  return {};
}

}  // namespace

std::string tmx_text(const Scene& scene, const fs::path& folder, std::vector<std::string>& notes) {
  MapExport map(scene, folder);
  std::string text = map.text(false);
  notes.insert(notes.end(), map.tilesets.notes.begin(), map.tilesets.notes.end());
  return text;
}

Result<void> write_builtin_tiles(const fs::path& folder) {
  const fs::path path = folder / builtin_tiles_file;
  return FileStamp::of(path).exists ? Result<void>{} : write_user_file(path, asset("sprites/tiles.png"));
}

Result<std::vector<std::string>> export_map(const Destination& to, const Scene& scene) {
  const fs::path& path = to.path;
  const auto refused = [&](const std::string& cause) {
    return Error{path.string() + ": cannot save: " + cause};
  };
  const fs::path folder = real_path(path).parent_path();
  const auto valid = validate(scene);
  if (!valid) return refused("it would not open again: " + valid.error().message);
  if (const auto named = check_paths(scene, folder); !named) return refused(named.error().message);
  if (const auto fits = check_cells(scene); !fits) return refused(fits.error().message);

  MapExport map(scene, folder);
  const std::string text = map.text(lower_case(path.extension().string()) == ".tmj");
  if (text.size() > max_file_bytes)
    return refused("it would be over the limit of 256 MiB, and not open again");
  if (const auto read = read_tiled(text, {real_path(path)}, {}); !read)
    return refused("it would not open again: " + read.error().message);
  if (auto written = map.tilesets.uses_builtin_tiles ? write_builtin_tiles(folder) : Result<void>{}; !written)
    return written.error();
  if (auto written = write_user_file(to, text); !written) return written.error();
  return std::vector(map.tilesets.notes.begin(), map.tilesets.notes.end());
}

}  // namespace shadowbox
