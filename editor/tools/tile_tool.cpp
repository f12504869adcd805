#include <fmt/format.h>
#include <algorithm>
#include "editor/tools/tile_kit.hpp"
#include "editor/tools/tools.hpp"

namespace shadowbox {

namespace {

Box cells_between(Vec2 a, Vec2 b) { return united(box_at(a, {1, 1}), box_at(b, {1, 1})); }

Box clipped_to(const Layer& layer, const Box& cells) {
  const auto inside = [&](Vec2 cell) {
    return Vec2{std::clamp(cell.x, 0, layer.columns), std::clamp(cell.y, 0, layer.rows())};
  };
  return {inside(cells.min), inside(cells.max)};
}

Box on_the_field(const Layer& layer, const Box& cells) {
  const auto corner = [&](Vec2 cell) {
    return to_pixel(to_point(layer.position) + scaled(to_point(cell), to_point(layer.cell_size)));
  };
  return {corner(cells.min), corner(cells.max)};
}

Vec2 cell_under(const Layer& layer, Point at) {
  return layer.cell_at(within_limits(to_pixel(at - Point{0.5, 0.5})));
}

/// All the tile tools. While the button is down only the pictures change, and the bodies follow when it is
/// let go.
class TileTool : public Tool {
 public:
  explicit TileTool(TileKit& kit) : kit_(kit) {}

  Reply press(const ToolContext& context, const Pointer& pointer) override {
    kit_.suit(layers_of(context.scene.field));
    mode_ = pointer.ctrl && kit_.mode < TileMode::eraser ? TileMode::eyedropper : kit_.mode;
    field_.reset();
    auto ready = prepare(context.scene.field);
    if (!ready) return {.complaint = ready.error().message};
    field_ = *std::move(ready);
    is_new_field_ = field_ != context.scene.field;
    path_ = {cell_under(layer(), pointer.at)};
    lifted_.reset();
    if (mode_ == TileMode::select && kit_.selection && contains(*kit_.selection, box_at(path_[0], {1, 1})))
      lifted_ = {*kit_.selection, pattern_in(context.scene, kit_.layer, *kit_.selection)};
    return drag(context, pointer);
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    return work(context, pointer, false);
  }
  Reply release(const ToolContext& context, const Pointer& pointer) override {
    return work(context, pointer, true);
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    constexpr std::size_t most_pictures = 1024;
    const Backdrop::Content& content = layers_of(context.scene.field);
    kit_.suit(content);
    const Swatch* held = kit_.pattern.first();
    const bool has_grid = kit_.layer < content.layers.size() && holds_tiles(content.layers[kit_.layer]);
    if (!has_grid && held == nullptr) return {};
    const Layer lattice{.position = has_grid ? content.layers[kit_.layer].position : Vec2{},
                        .cell_size = has_grid ? content.layers[kit_.layer].cell_size : held->source.size()};
    ToolPreview shown;
    if (kit_.selection) shown.areas.push_back(to_rect(on_the_field(lattice, *kit_.selection)));
    if (!pointer || (pressed && (!field_ || mode_ == TileMode::select))) return shown;
    const Vec2 cell = cell_under(lattice, pointer->at);
    const bool stamps = kit_.mode <= TileMode::fill && held != nullptr && !pressed && !pointer->ctrl &&
                        kit_.pattern.swatches.size() <= most_pictures;
    const bool spans =
        pressed && (pointer->shift || mode_ == TileMode::rectangle || mode_ == TileMode::eyedropper);
    const Box cells =
        spans ? cells_between(path_[0], cell) : box_at(cell, stamps ? kit_.pattern.size : Vec2{1, 1});
    shown.areas.push_back(to_rect(on_the_field(lattice, cells)));
    if (spans) shown.note = {fmt::format("{} × {} tiles", cells.size().x, cells.size().y), pointer->at};
    for (Vec2 at; stamps && at.y < kit_.pattern.size.y; ++at.y) {
      for (at.x = 0; at.x < kit_.pattern.size.x; ++at.x) {
        const std::optional<Swatch>& swatch = kit_.pattern.at(at);
        if (!swatch) continue;
        const Box place =
            tile_in_cell(content, swatch->sheet, swatch->source, swatch->flips, lattice.cell_size).place;
        shown.pictures.push_back({content.sheets[swatch->sheet].image,
                                  content.sheets[swatch->sheet].color_key, swatch->source, swatch->flips,
                                  shifted(place, on_the_field(lattice, {cell + at, cell + at}).min)});
      }
    }
    return shown;
  }

 private:
  const Layer& layer() const { return layers_of(*field_).layers[kit_.layer]; }

  /// The first stroke of all makes a layer.
  Result<Field> prepare(const Field& field) {
    const Swatch* held = kit_.pattern.first();
    const std::vector<Layer>& layers = layers_of(field).layers;
    const bool paints = mode_ <= TileMode::fill;
    if (paints && (held == nullptr || held->source.size().x == 0))
      return Error{"Choose a tile or a terrain in the palette first"};
    if (kit_.layer >= layers.size() && !paints) return Error{"There are no tiles yet"};
    if (kit_.layer >= layers.size())
      return with_new_layer(
          field, kit_.layer = static_cast<std::size_t>(std::ranges::count(layers, false, &Layer::in_front)),
          held->source.size());
    if (mode_ == TileMode::eyedropper && holds_tiles(layers[kit_.layer])) return field;
    auto ready = ready_to_paint(field, kit_.layer, paints ? held->source.size() : Vec2{});
    // A selection is of the cells as they are.
    return ready && mode_ == TileMode::select &&
                   layers_of(*ready).layers[kit_.layer].cells.size() != layers[kit_.layer].cells.size()
               ? field
               : ready;
  }

  /// Fills in the cells that a quick pointer skipped, each sharing a side with the last.
  void extend_path(Vec2 to) {
    const Vec2 from = path_.back();
    const Vec2 way = to - from;
    for (Vec2 cell = from; cell != to; path_.push_back(cell)) {
      const Vec2 beside = cell + Vec2{sign(way.x), 0};
      const Vec2 below = cell + Vec2{0, sign(way.y)};
      cell = cell.y == to.y || (cell.x != to.x &&
                                std::abs(cross(beside - from, way)) <= std::abs(cross(below - from, way)))
                 ? beside
                 : below;
    }
  }

  void stroke_for(LayerStroke& stroke, Vec2 cell, bool spans, bool is_last) {
    constexpr std::size_t most_while_dragging = 20'000;
    const Pattern none;
    const Pattern& pattern = mode_ == TileMode::eraser ? none : kit_.pattern;
    if (lifted_) {
      const auto& [from, tiles] = *lifted_;
      const Vec2 by = cell - path_[0];
      kit_.selection = shifted(from, {std::clamp(by.x, -from.min.x, layer().columns - from.max.x),
                                      std::clamp(by.y, -from.min.y, layer().rows() - from.max.y)});
      if (kit_.selection == from || (!is_last && tiles.swatches.size() > most_while_dragging)) return;
      stroke.clear(from);
      return stroke.lay(tiles, kit_.selection->min, *kit_.selection);
    }
    if (mode_ == TileMode::fill) {
      for (const Vec2 each : is_last ? stroke.region_round(path_[0]) : std::vector<Vec2>{})
        stroke.lay(pattern, path_[0], box_at(each, {1, 1}));
    } else if (spans) {
      const Box cells = clipped_to(layer(), cells_between(path_[0], cell));
      if (is_last || dot(cells.size(), cells.size()) < std::int64_t{2 * most_while_dragging})
        stroke.lay(pattern, cells.min, cells);
    } else {
      extend_path({std::clamp(cell.x, -64, layer().columns), std::clamp(cell.y, -64, layer().rows())});
      for (const Vec2 each : path_)
        stroke.lay(pattern, path_[0], box_at(each, mode_ == TileMode::eraser ? Vec2{1, 1} : pattern.size));
    }
    if (kit_.joins_terrain) stroke.join_terrains();
  }

  Reply work(const ToolContext& context, const Pointer& pointer, bool is_last) {
    static constexpr std::array names{"Paint tiles", "Paint tiles", "Fill with tiles", "Erase tiles", "",
                                      "Move tiles"};
    if (!field_) return {};
    const Vec2 cell = cell_under(layer(), pointer.at);
    if (mode_ == TileMode::eyedropper || (mode_ == TileMode::select && !lifted_)) {
      const Box cells = clipped_to(layer(), cells_between(path_[0], cell));
      const bool has_area = cells.size().x > 0 && cells.size().y > 0;
      if (mode_ == TileMode::select) kit_.selection = has_area ? std::optional{cells} : std::nullopt;
      if (mode_ == TileMode::select || !is_last || !has_area) return {};
      Pattern picked = pattern_in(context.scene, kit_.layer, cells);
      if (picked.first() == nullptr) return {.complaint = "This layer has no tile there"};
      kit_.hold(std::move(picked));
      return {};
    }
    LayerStroke stroke(layers_of(*field_), kit_.layer);
    stroke_for(stroke, cell, pointer.shift || mode_ == TileMode::rectangle, is_last);
    Reply reply{names[static_cast<std::size_t>(mode_)], {.field = is_new_field_ ? field_ : std::nullopt}};
    paint_tiles(context.scene, kit_.layer, stroke.cells, {.collides = is_last}, reply.edit);
    return reply;
  }

  TileKit& kit_;
  // Of the stroke under way. It has no field if it was refused.
  TileMode mode_ = TileMode::brush;
  std::optional<Field> field_;
  bool is_new_field_ = false;
  std::vector<Vec2> path_;
  std::optional<std::pair<Box, Pattern>> lifted_;
};

}  // namespace

std::unique_ptr<Tool> tile_tool(TileKit& kit) { return std::make_unique<TileTool>(kit); }

}  // namespace shadowbox
