// Writes what has been done to a scene's layers into its map.
#include <algorithm>
#include <cmath>
#include "core/formats/tiled/layer_export.hpp"
#include "core/formats/tiled/patch/cell_patch.hpp"
#include "core/formats/tiled/patch/map_draft.hpp"
#include "core/scene/speeds.hpp"

namespace shadowbox {

namespace {

/// Null for none.
const Tile* tile_at_pixel(const Backdrop::Content& content, const Layer& layer, Vec2 pixel) {
  const Vec2 cell = layer.cell_at(pixel);
  const std::uint32_t value = layer.has_cell(cell) ? layer.cells[layer.index_of(cell)] : 0;
  return value == 0 ? nullptr : &content.tiles[value - 1];
}

class LayerPatcher {
 public:
  explicit LayerPatcher(MapDraft& draft)
      : draft_(draft), text_(draft.text), link_(draft.link), size_(link_.size) {}

  Result<void> patch() {
    if (const auto resized = change_size(); !resized) return resized;
    change_parallax_origin();
    const Backdrop::Content& before = draft_.old_layers;
    const Backdrop::Content& after = draft_.new_layers;
    for (const Layer& old : before.layers) {
      if (old.id != 0 && !after.find_layer(old.id)) remove(old);
    }
    for (std::size_t i = 0; i < after.layers.size(); ++i) {
      const Layer& layer = after.layers[i];
      if (const auto old = before.find_layer(layer.id)) {
        change_settings(before.layers[*old], layer);
        move_image(before.layers[*old], layer);
        if (const auto changed = change_cells(before.layers[*old], layer); !changed) return changed;
      } else if (layer.id != 0 && !is_piece_of_a_layer(layer)) {
        add(layer, part_above(i));
      } else if (is_moved_piece(layer)) {
        return Error{fmt::format(
            "The map cannot hold the move of {}, whose chunks lie far apart. Save as a scene keeps it.",
            in_quotes(layer.name))};
      }
    }
    // A new tileset goes in even if nothing has been painted with it.
    for (auto i = static_cast<std::uint32_t>(before.sheets.size()); i < after.sheets.size(); ++i) {
      if (!after.sheets[i].name.empty())
        draft_.tilesets.id_of(tile_in_cell(after, i, after.sheets[i].source_at({}), 0, link_.cell_size),
                              true);
    }
    return {};
  }

 private:
  Result<void> change_size() {
    const Vec2 field = draft_.edited.field.size;
    if (field == draft_.imported.field.size) return {};
    Vec2 size;
    for (const Axis axis : both_axes)
      size[axis] = std::max(field[axis] - link_.shift[axis] - 1, 0) / link_.cell_size[axis] + 1;
    if (size == link_.size) return {};
    if (link_.size != Vec2{}) size_ = size;
    const auto grids = std::ranges::count_if(draft_.new_layers.layers,
                                             [](const Layer& layer) { return !layer.cells.empty(); });
    if (std::int64_t{size_.x} * size_.y >
        static_cast<std::int64_t>(max_cells) / std::max<std::int64_t>(grids, 1))
      return Error{
          "The map cannot hold a field of this size, since it would be over the limit of 67,108,864 cells."};
    text_.set(text_.root(), TiledObject().number("width", size.x).number("height", size.y));
    draft_.note(fmt::format("the map becomes {} by {} tiles", size.x, size.y), "size");
    return {};
  }

  void change_parallax_origin() {
    if (draft_.new_layers.parallax_origin == draft_.old_layers.parallax_origin) return;
    const Vec2 origin = draft_.new_layers.parallax_origin - link_.shift;
    text_.set(text_.root(),
              TiledObject().number("parallaxoriginx", origin.x).number("parallaxoriginy", origin.y));
    draft_.note("the parallax origin");
  }

  void move_image(const Layer& old, const Layer& layer) {
    const MapText::Part& part = *draft_.layers.at(layer.id).part;
    if (text_.type_of(part) != "imagelayer" || old.stamps.size() != 1 || layer.stamps.size() != 1) return;
    const Vec2 by = layer.stamps[0].place.min - old.stamps[0].place.min;
    if (by == Vec2{}) return;
    // An old map has the place as x and y, which an offset overrules.
    const Point place =
        text_.find(part, "offsetx") ? Point{} : Point{text_.number(part, "x"), text_.number(part, "y")};
    text_.set(part, TiledObject()
                        .number("offsetx", place.x + text_.number(part, "offsetx") + by.x)
                        .number("offsety", place.y + text_.number(part, "offsety") + by.y));
    draft_.note(fmt::format("{} moves by ({}, {})", in_quotes(layer.name), by.x, by.y),
                fmt::format("image {}", layer.id));
  }

  bool is_moved_piece(const Layer& layer) const {
    const auto is_it = [&](const Layer& old) {
      return old.id == 0 && old.name == layer.name && old.position == layer.position;
    };
    return layer.id == 0 && !layer.cells.empty() && is_piece_of_a_layer(layer) &&
           std::ranges::none_of(draft_.old_layers.layers, is_it);
  }

  void remove(const Layer& old) {
    text_.remove(*draft_.layers.at(old.id).part);
    draft_.note(
        fmt::format("the layer {} is removed{}", in_quotes(old.name),
                    old.objects.empty() ? "" : ", with its " + counted(old.objects.size(), "object")));
  }

  /// A layer whose chunks lie far apart comes as pieces with no id, and one that is painted on gains an id.
  bool is_piece_of_a_layer(const Layer& layer) const {
    const auto is_its_piece = [&](const Layer& other) { return other.id == 0 && other.name == layer.name; };
    return std::ranges::any_of(draft_.old_layers.layers, is_its_piece);
  }

  /// The map's next layer above this one of the scene, or the outermost group that has it. Null if none is.
  const MapText::Part* part_above(std::size_t index) const {
    for (const Layer& above : std::span(draft_.new_layers.layers).subspan(index + 1)) {
      if (!draft_.old_layers.find_layer(above.id)) continue;
      const MapText::Part* part = draft_.layers.at(above.id).part;
      while (text_.depth_of(*part) > (text_.is_xml() ? 1U : 2U)) part = part->parent;
      return part;
    }
    return nullptr;
  }

  void add(const Layer& layer, const MapText::Part* next) {
    if (layer.cell_size != link_.cell_size) return;
    const Vec2 on_map = layer.position - link_.shift;
    const Vec2 offset{on_map.x % link_.cell_size.x, on_map.y % link_.cell_size.y};
    const auto cells = changed_cells({}, layer, link_.shift + offset);
    if (!cells) return;
    const std::int64_t id = draft_.id_for(layer);
    TiledObject element = empty_layer(layer, "tilelayer", static_cast<std::int32_t>(id));
    element.number("width", size_.x).number("height", size_.y);
    if (offset != Vec2{}) element.number("offsetx", offset.x).number("offsety", offset.y);
    if (size_ == Vec2{} && !text_.is_xml()) {
      element.number("startx", 0).number("starty", 0).set("chunks", {Json::Type::array});
    } else {
      element.set("data", {Json::Type::packed, "", blank_rows()});
    }
    MapText own(text_, text_.written("layer", element, 1), 1);
    patch_cells(own, own.root(), *cells, link_, chunk_size_of(text_));
    draft_.added_layers.push_back({std::move(own).changed(), next});
    text_.trace(draft_.added_layers.back().text);
    draft_.note(fmt::format("the layer {} is added", in_quotes(layer.name)), fmt::format("new layer {}", id));
  }

  std::string blank_rows() const {
    if (size_ == Vec2{}) return "[]";
    std::string row = "\n";
    for (std::int32_t x = 0; x < size_.x; ++x) row += "0,";
    std::string rows = "[";
    for (std::int32_t y = 0; y < size_.y; ++y) rows += row;
    rows.back() = '\n';
    return rows + ']';
  }

  /// It is 0 if the map has no way to name the tile.
  std::uint32_t global_id(const Tile& tile) {
    const auto [known, is_new] = global_ids_.try_emplace(key_of(tile));
    if (!is_new) return known->second;
    if (const auto used = link_.cell_ids.find(known->first); used != link_.cell_ids.end())
      known->second = used->second;
    if (known->second == 0) known->second = draft_.tilesets.id_of(tile, true);
    return known->second;
  }

  /// Absent if any new tile has no global id. To write the rest would erase a tile that was only moved.
  std::optional<CellPatch> changed_cells(const Layer& old, const Layer& layer, Vec2 origin) {
    const Layer lattice{.position = origin, .cell_size = link_.cell_size};
    CellPatch cells;
    bool is_whole = true;
    for (const Layer* grid : {&old, &layer}) {
      grid->cells.each([&](std::size_t index, std::uint32_t) {
        const Vec2 pixel = grid->cell_box(index).min;
        const Tile* before = tile_at_pixel(draft_.old_layers, old, pixel);
        const Tile* after = tile_at_pixel(draft_.new_layers, layer, pixel);
        if (before != nullptr && after != nullptr && key_of(*before) == key_of(*after)) return;
        const std::uint32_t id = after != nullptr ? global_id(*after) : 0;
        is_whole = is_whole && (after == nullptr || id != 0);
        cells[{lattice.cell_at(pixel).y, lattice.cell_at(pixel).x}] = id;
      });
    }
    if (!is_whole) return std::nullopt;
    return cells;
  }

  Result<void> change_cells(const Layer& old, const Layer& layer) {
    const auto& [part, origin] = draft_.layers.at(layer.id);
    const bool resizes =
        size_ != link_.size && (text_.type_of(*part) == "layer" || text_.type_of(*part) == "tilelayer");
    const auto cells = old.cells.empty() || layer.cell_size != link_.cell_size
                           ? std::nullopt
                           : changed_cells(old, layer, nearest_pixel(origin));
    if (resizes && !cells && !layer.cells.is_blank())
      return Error{
          fmt::format("The map cannot hold its new size, since it has no way to name some tiles of {}. Save "
                      "as a scene keeps your work.",
                      in_quotes(layer.name))};
    std::size_t count = cells ? cells->size() : 0;
    std::size_t lost = 0;
    if (resizes) {
      lost = resize_cells(text_, *part, cells.value_or(CellPatch{}), link_, size_);
    } else if (count > 0) {
      const std::size_t beyond = count - patch_cells(text_, *part, *cells, link_, chunk_size_of(text_));
      count -= beyond;
      // If any has gone from its cell, it may be one of those that are now beyond the map.
      if (beyond > 0 && loses_a_tile(old, layer)) lost = beyond;
    }
    if (lost > 0)
      return Error{fmt::format(
          "The map cannot hold {} of {} outside the field, so it is left as it is. Make the field larger, or "
          "press Delete what is outside, under Field. Save as a scene keeps everything.",
          counted(lost, "tile"), in_quotes(layer.name))};
    if (count > 0)
      draft_.note(fmt::format("{} of {}", counted(count, "tile"), in_quotes(layer.name)),
                  fmt::format("tiles {}", layer.id));
    return {};
  }

  bool loses_a_tile(const Layer& old, const Layer& layer) const {
    bool loses = false;
    old.cells.each([&](std::size_t index, std::uint32_t value) {
      const Tile* now = tile_at_pixel(draft_.new_layers, layer, old.cell_box(index).min);
      loses = loses || now == nullptr || key_of(*now) != key_of(draft_.old_layers.tiles[value - 1]);
    });
    return loses;
  }

  /// A layer's opacity and parallax are its own times those of the groups round it.
  void set_factor(const MapText::Part& layer, const char* key, double product, TiledObject& fields) const {
    double groups = 1;
    for (const MapText::Part* above = layer.parent; above != &text_.root(); above = above->parent)
      groups *= text_.number(*above, key, 1);
    if (groups == 0) return;
    const double own = std::round(product / groups * 1e4) / 1e4;
    if (std::abs(own) <= (std::string_view(key) == "opacity" ? 1 : max_coordinate)) fields.number(key, own);
  }

  void change_settings(const Layer& old, const Layer& layer) {
    const MapText::Part& part = *draft_.layers.at(layer.id).part;
    TiledObject fields;
    if (layer.name != old.name) fields.text("name", layer.name);
    if (layer.hidden != old.hidden) fields.flag("visible", !layer.hidden);
    if (layer.locked != old.locked) fields.flag("locked", layer.locked);
    if (layer.tint.a != old.tint.a) set_factor(part, "opacity", opacity_of(layer), fields);
    if (layer.parallax.x != old.parallax.x)
      set_factor(part, "parallaxx", in_pixels(layer.parallax.x), fields);
    if (layer.parallax.y != old.parallax.y)
      set_factor(part, "parallaxy", in_pixels(layer.parallax.y), fields);
    text_.set(part, fields);
    if (!fields.json.items.empty())
      draft_.note("the settings of " + in_quotes(layer.name), fmt::format("settings {}", layer.id));
  }

  MapDraft& draft_;
  MapText& text_;
  const MapLink& link_;
  /// What the map is to be, in cells. It is 0 for an infinite one.
  Vec2 size_;
  std::map<TileKey, std::uint32_t> global_ids_;
};

}  // namespace

Result<void> patch_layers(MapDraft& draft) { return LayerPatcher(draft).patch(); }

}  // namespace shadowbox
