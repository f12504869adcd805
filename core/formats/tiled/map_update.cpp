#include "core/formats/tiled/map_update.hpp"

#include <algorithm>
#include <cmath>
#include "core/formats/level/finishing.hpp"
#include "core/formats/project_file.hpp"
#include "core/formats/tiled/cell_patch.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/layer_export.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/speeds.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

namespace {

using MapPart = MapText::Part;

/// The labels of the properties in which two bodies differ, but for where they are and their shapes.
std::string other_differences(const Body& a, const Body& b) {
  std::vector<std::string_view> keys;
  if (a.kind != b.kind) keys.emplace_back("kind");
  for (const BodyProperty& property : body_properties()) {
    if (property.key != "position" && property.key != "size" && !property.label.empty() &&
        !property.same(a, b))
      keys.push_back(property.key);
  }
  return keys.empty() ? "" : listed(keys, "and");
}

/// The same for two sets of bodies that cover the same ground, however that is cut up.
std::map<Role, std::array<std::uint64_t, 3>> moments_of(const Scene& scene) {
  std::map<Role, std::array<std::uint64_t, 3>> sums;
  for (const Body& body : scene.bodies) {
    if (body.kind == Kind::player || body.kind == Kind::label || body.kind == Kind::decoration) continue;
    const Box box = at_start(body).bounds();
    const auto area = static_cast<std::uint64_t>(std::int64_t{box.size().x} * box.size().y);
    auto& [all, on_x, on_y] = sums[role_of(body)];
    all += area;
    on_x += area * static_cast<std::uint64_t>(box.min.x + box.max.x);
    on_y += area * static_cast<std::uint64_t>(box.min.y + box.max.y);
  }
  return sums;
}

class MapUpdater {
 public:
  MapUpdater(std::string bytes, const MapOrigin& origin, const Scene& imported, const Scene& edited)
      : map_(std::move(bytes)),
        link_(*origin.contents.link),
        old_(imported),
        new_(edited),
        old_layers_(with_worn_tiles(imported)),
        new_layers_(with_worn_tiles(edited)),
        tilesets_(new_layers_, origin.path.parent_path(), link_.cell_size, &link_) {
    find_layers(map_.root());
    next_layer_ = std::max(next_layer_, static_cast<std::int32_t>(map_.number(map_.root(), "nextlayerid")));
    next_object_ =
        std::max(next_object_, static_cast<std::int32_t>(map_.number(map_.root(), "nextobjectid")));
  }

  bool matches() const { return layers_.size() == link_.origins.size(); }

  MapUpdate update() && {
    const std::pair first_ids{next_layer_, next_object_};
    change_layers();
    change_objects();
    add_objects();
    const std::vector<const MapPart*> top = map_.children(map_.root(), "", "layers");
    const auto first_layer = std::ranges::find_if(
        top, [this](const MapPart* part) { return is_layer(*part) || map_.type_of(*part) == "group"; });
    for (const TiledObject& tileset : tilesets_.tilesets()) {
      map_.add(map_.root(), "tileset", "tilesets", tileset,
               first_layer == top.end() ? nullptr : *first_layer);
      update_.changes.push_back(
          fmt::format("the tileset {} is added", in_quotes(tileset.fields().text("name"))));
    }
    if (next_layer_ != first_ids.first && map_.find(map_.root(), "nextlayerid"))
      map_.set(map_.root(), TiledObject().number("nextlayerid", next_layer_));
    if (next_object_ != first_ids.second && map_.find(map_.root(), "nextobjectid"))
      map_.set(map_.root(), TiledObject().number("nextobjectid", next_object_));
    list_the_rest();
    update_.uses_builtin_tiles = tilesets_.uses_builtin_tiles;
    update_.bytes = std::move(map_).changed();
    return std::move(update_);
  }

 private:
  bool is_layer(const MapPart& part) const {
    const std::string_view type = map_.type_of(part);
    return type == "layer" || type == "tilelayer" || type == "objectgroup" || type == "imagelayer";
  }

  /// In the order in which they were imported.
  void find_layers(const MapPart& owner) {
    for (const MapPart* part : map_.children(owner, "", "layers")) {
      if (map_.type_of(*part) == "group") find_layers(*part);
      next_layer_ = std::max(next_layer_, static_cast<std::int32_t>(map_.number(*part, "id")) + 1);
      if (is_layer(*part)) layers_.push_back(part);
      for (const MapPart* object : map_.type_of(*part) == "objectgroup"
                                       ? map_.children(*part, "object", "objects")
                                       : std::vector<const MapPart*>{}) {
        objects_.push_back(object);
        next_object_ = std::max(next_object_, static_cast<std::int32_t>(map_.number(*object, "id")) + 1);
      }
    }
  }

  Point origin_of(std::int32_t layer) const {
    return link_.origins[static_cast<std::size_t>(layer - 1)] + to_point(link_.shift);
  }

  void change_cells(const MapPart& part, const Layer& old, const Layer& layer) {
    const Layer lattice{.position = nearest_pixel(origin_of(layer.id)), .cell_size = link_.cell_size};
    if (layer.cell_size != link_.cell_size)
      return update_.left_out.push_back(
          fmt::format("the tiles of {}, which are not of the map's size", in_quotes(layer.name)));
    const auto tile_at = [](const Backdrop::Content& content, const Layer& grid, Vec2 pixel) {
      const Vec2 cell = grid.cell_at(pixel);
      const std::uint32_t value = grid.has_cell(cell) ? grid.cells[grid.index_of(cell)] : 0;
      return value == 0 ? nullptr : &content.tiles[value - 1];
    };
    CellPatch cells;
    for (const Layer* grid : {&old, &layer}) {
      grid->cells.each([&](std::size_t index, std::uint32_t) {
        const Vec2 pixel = grid->cell_box(index).min;
        const Tile* before = tile_at(old_layers_, old, pixel);
        const Tile* after = tile_at(new_layers_, layer, pixel);
        if (before != nullptr && after != nullptr &&
            std::tie(before->sheet, before->source, before->flips) ==
                std::tie(after->sheet, after->source, after->flips))
          return;
        cells[{lattice.cell_at(pixel).y, lattice.cell_at(pixel).x}] =
            after != nullptr ? tilesets_.id_of(*after, true) : 0;
      });
    }
    if (cells.empty()) return;
    const std::size_t outside = patch_cells(map_, part, cells, link_);
    if (outside < cells.size())
      update_.changes.push_back(
          fmt::format("{} of {}", counted(cells.size() - outside, "tile"), in_quotes(layer.name)));
    if (outside > 0)
      update_.left_out.push_back(
          fmt::format("{} of {} outside the map", counted(outside, "tile"), in_quotes(layer.name)));
  }

  void change_settings(const MapPart& part, const Layer& old, const Layer& layer) {
    // In a group, the rest are the group's times its own.
    const bool is_grouped = (map_.is_xml() ? part.parent : part.parent->parent) != &map_.root();
    TiledObject fields;
    if (layer.name != old.name) fields.text("name", layer.name);
    if (layer.hidden != old.hidden) fields.flag("visible", !layer.hidden);
    if (layer.locked != old.locked) fields.flag("locked", layer.locked);
    if (layer.tint != old.tint && !is_grouped) fields.number("opacity", opacity_of(layer));
    if (layer.parallax != old.parallax && !is_grouped)
      fields.number("parallaxx", in_pixels(layer.parallax.x))
          .number("parallaxy", in_pixels(layer.parallax.y));
    map_.set(part, fields);
    if (!fields.json.items.empty()) update_.changes.push_back("the settings of " + in_quotes(layer.name));
    if (is_grouped && (layer.tint != old.tint || layer.parallax != old.parallax))
      update_.left_out.push_back(
          fmt::format("the opacity or parallax of {}, which is in a group", in_quotes(layer.name)));
    if (layer.role != old.role || layer.in_front != old.in_front)
      update_.left_out.push_back(
          fmt::format("what {} collides as, or that it is in front", in_quotes(layer.name)));
  }

  void change_layers() {
    std::int32_t last = 0;
    bool is_reordered = false;
    for (const Layer& old : old_layers_.layers) {
      if (old.id == 0 || new_layers_.find_layer(old.id)) continue;
      map_.remove(*layers_[static_cast<std::size_t>(old.id - 1)]);
      update_.changes.push_back(fmt::format("the layer {} is removed", in_quotes(old.name)));
    }
    for (const Layer& layer : new_layers_.layers) {
      if (layer.id == 0) continue;
      is_reordered = is_reordered || layer.id < std::exchange(last, layer.id);
      if (const auto index = old_layers_.find_layer(layer.id)) {
        const MapPart& part = *layers_[static_cast<std::size_t>(layer.id - 1)];
        change_settings(part, old_layers_.layers[*index], layer);
        if (!old_layers_.layers[*index].cells.empty()) change_cells(part, old_layers_.layers[*index], layer);
      } else if (layer.cell_size == link_.cell_size && link_.size != Vec2{}) {
        map_.add(map_.root(), "layer", "layers",
                 tile_layer(new_layers_, layer, next_layer_++, link_.size, tilesets_));
        update_.changes.push_back(fmt::format("the layer {} is added", in_quotes(layer.name)));
      } else {
        update_.left_out.push_back(fmt::format(
            "the layer {}, since the map is infinite or has tiles of another size", in_quotes(layer.name)));
      }
    }
    if (is_reordered) update_.left_out.emplace_back("the order of the layers");
  }

  /// Returns whether the object can take the new shape.
  bool reshape(const MapPart& object, const Body& old, const Body& body, TiledObject& fields) {
    const Point origin =
        origin_of(old.from_layer) + Point{map_.number(object, "x"), map_.number(object, "y")};
    const MapPart* polygon = MapText::child(object, "polygon");
    if (map_.find(object, "gid") || map_.number(object, "rotation") != 0) return false;
    if (polygon != nullptr && body.shape.is_polygon()) {
      std::vector<Point> corners;
      std::string points;
      for (const Vec2 point : body.shape.points()) {
        const Point corner = corners.emplace_back(to_point(old.position + point) - origin);
        points += fmt::format("{}{},{}", points.empty() ? "" : " ", corner.x, corner.y);
      }
      map_.is_xml()
          ? map_.set(*polygon, TiledObject().text("points", points))
          : map_.replace(polygon->whole, json_text(TiledObject().points("polygon", corners).json.items[0]));
      return true;
    }
    if (!old.shape.is_box() || !body.shape.is_box() ||
        whole_box(origin, {map_.number(object, "width"), map_.number(object, "height")}) !=
            at_start(old).bounds())
      return false;
    fields.number("width", body.shape.bounds().size().x).number("height", body.shape.bounds().size().y);
    return true;
  }

  void change_object(const MapPart& object, const std::vector<const Body*>& old,
                     const std::vector<const Body*>& now) {
    const std::string name = in_quotes(old[0]->name);
    if (now.empty()) {
      map_.remove(object);
      return update_.changes.push_back(name + " is deleted");
    }
    const Vec2 by = now[0]->position - old[0]->position;
    const auto moves_alike = [by](const Body* a, const Body* b) {
      return b->position - a->position == by && a->shape == b->shape;
    };
    TiledObject fields;
    const bool is_reshaped = !std::ranges::equal(old, now, moves_alike);
    if (is_reshaped && (old.size() + now.size() > 2 || !reshape(object, *old[0], *now[0], fields))) {
      update_.left_out.push_back("the new shape of " + name);
    } else if (is_reshaped || by != Vec2{}) {
      for (const auto& [axis, key] : {std::pair{Axis::x, "x"}, {Axis::y, "y"}}) {
        if (by[axis] != 0) fields.number(key, std::round((map_.number(object, key) + by[axis]) * 1e6) / 1e6);
      }
      update_.changes.push_back(is_reshaped ? name + " has a new shape"
                                            : fmt::format("{} moves by ({}, {})", name, by.x, by.y));
    }
    if (now[0]->name != old[0]->name && old.size() == now.size()) {
      fields.text("name", now[0]->name);
      update_.changes.push_back(fmt::format("{} is renamed {}", name, in_quotes(now[0]->name)));
    }
    map_.set(object, fields);
    if (const std::string keys = other_differences(*old[0], *now[0]); !keys.empty())
      update_.left_out.push_back(fmt::format("the {} of {}", keys, name));
  }

  void change_objects() {
    std::map<std::int32_t, std::array<std::vector<const Body*>, 2>> by_object;
    for (const Body& body : old_.bodies) by_object[body.from_object][0].push_back(&body);
    for (const Body& body : new_.bodies) by_object[body.from_object][1].push_back(&body);
    by_object.erase(0);
    for (const auto& [number, bodies] : by_object) {
      if (!bodies[0].empty())
        change_object(*objects_[static_cast<std::size_t>(number - 1)], bodies[0], bodies[1]);
    }
  }

  /// A body goes with the others of its role, or else into a layer of its own. So does a tile that has left
  /// the grid.
  void add_objects() {
    std::map<Role, std::int32_t> homes;
    std::set<std::tuple<Kind, std::int32_t, std::int32_t, std::int32_t, std::int32_t>> made_up;
    const auto place_of = [](const Body& body) {
      const Box box = at_start(body).bounds();
      return std::tuple{body.kind, box.min.x, box.min.y, box.max.x, box.max.y};
    };
    for (const Body& body : old_.bodies) {
      if (body.from_object != 0 && new_layers_.find_layer(body.from_layer))
        homes.emplace(role_of(body), body.from_layer);
      if (body.from_layer == 0) made_up.insert(place_of(body));
    }
    std::set<const Body*> in_cells;
    for (const Layer& layer : layers_of(new_.field).layers) {
      for (const auto& [index, worn] : worn_tiles(new_, layers_of(new_.field), layer))
        in_cells.insert(worn.body);
    }
    TiledObject own_layer = empty_layer({.name = "Objects"}, "objectgroup", next_layer_);
    for (const Body& placed : new_.bodies) {
      Body body = placed;
      const bool is_loose = is_of_tiles(body) && is_worn(role_of(body)) && !body.art.image.empty() &&
                            !in_cells.contains(&placed);
      if (body.from_layer == 0 ? made_up.contains(place_of(body)) : !is_loose) continue;
      const auto home = homes.find(role_of(body));
      body.position =
          body.position - (home != homes.end() ? nearest_pixel(origin_of(home->second)) : link_.shift);
      TiledObject object = body_object(body, next_object_++).text("type", name_of(role_of(body)));
      for (const auto& [key, json] : body.properties) object.property(key, json_of(json));
      home != homes.end()
          ? map_.add(*layers_[static_cast<std::size_t>(home->second - 1)], "object", "objects", object)
          : void(own_layer.add("objects", object));
      update_.changes.push_back(in_quotes(body.name) + " is added");
      const Body held{.kind = body.kind,
                      .one_way = body.one_way,
                      .accepts = body.accepts,
                      .text = body.text,
                      .font_size = body.font_size,
                      .color = body.color,
                      .spring = body.spring,
                      .needs = {body.needs.any()},
                      .properties = body.properties};
      if (const std::string keys = other_differences(held, body); !keys.empty())
        update_.left_out.push_back(fmt::format("the {} of {}", keys, in_quotes(body.name)));
    }
    if (!own_layer.fields().child("objects")) return;
    ++next_layer_;
    map_.add(map_.root(), "objectgroup", "layers", own_layer);
  }

  void list_the_rest() {
    const auto list = [this](bool differs, const char* what) {
      if (differs) update_.left_out.emplace_back(what);
    };
    const auto unlinked = [](std::vector<Layer> layers) {
      std::erase_if(layers, [](const Layer& layer) { return layer.id != 0; });
      return layers;
    };
    const std::vector<Sheet>& sheets = old_layers_.sheets;
    list(new_.rules != old_.rules, "the rules; File has Save the rules for the whole game");
    list(with_layers(new_.field, {}) != with_layers(old_.field, {}), "the field's size or background");
    list(new_.about != old_.about, "the scene's name, note, keys or next level");
    list(new_layers_.sheets.size() < sheets.size() ||
             !std::equal(sheets.begin(), sheets.end(), new_layers_.sheets.begin()),
         "the changes to the map's own tilesets: roles, shapes, terrains and slicing");
    list(unlinked(new_layers_.layers) != unlinked(old_layers_.layers),
         "the changes to a layer that is in several pieces");
  }

  MapText map_;
  const MapLink& link_;
  const Scene& old_;
  const Scene& new_;
  Backdrop::Content old_layers_;
  Backdrop::Content new_layers_;
  TilesetExport tilesets_;
  std::vector<const MapPart*> layers_;
  std::vector<const MapPart*> objects_;
  std::int32_t next_layer_ = 1;
  std::int32_t next_object_ = 1;
  MapUpdate update_;
};

}  // namespace

Result<MapUpdate> update_map(std::string bytes, const MapOrigin& origin, const Scene& imported,
                             const Scene& edited) {
  if (bytes.find('\0') != std::string::npos)
    return Error{origin.path.string() + ": it is in UTF-16. Save it from Tiled first, which writes UTF-8"};
  MapUpdater updater(std::move(bytes), origin, imported, edited);
  if (!updater.matches())
    return Error{origin.path.string() + ": its layers are not those that were imported"};
  MapUpdate update = std::move(updater).update();

  // Roles are guessed afresh whenever it is opened, so the only way to know is to try.
  ImportOptions options = origin.options;
  if (const auto project = project_for(origin.path)) options.project = *project;
  const auto again = parse_map(MapFormat::tiled, update.bytes, origin.path, options);
  if (!again) return Error{"the map would not open again: " + again.error().message};
  auto then = moments_of(again->scene);
  auto now = moments_of(edited);
  for (std::size_t i = 0; i < role_names.size(); ++i) {
    if (const auto role = static_cast<Role>(i); then[role] != now[role])
      update.left_out.push_back(fmt::format(
          "some of what collides as {}: opened again, the map will give other bodies than those here",
          in_quotes(name_of(role))));
  }
  return update;
}

}  // namespace shadowbox
