#include <fmt/format.h>
#include <algorithm>
#include "editor/document/erasing.hpp"
#include "editor/document/operations.hpp"
#include "editor/tools/tile_kit.hpp"
#include "editor/tools/tools.hpp"

namespace shadowbox {

namespace {

Box cells_between(Vec2 a, Vec2 b) { return united(box_at(a, {1, 1}), box_at(b, {1, 1})); }

/// Such a rectangle is worked out only when the button is let go.
bool is_slow_to_paint(const Box& cells) { return dot(cells.size(), cells.size()) >= 40'000; }

/// Lays what the kit holds on the cells that the pointer crosses, or erases them. While the button is down
/// tiles change only their pictures, and their bodies follow when it is let go.
class PaintTool : public Tool {
 public:
  explicit PaintTool(TileKit& kit) : kit_(kit) {}

  Reply press(const ToolContext& context, const Pointer& pointer) override {
    kit_.suit(layers_of(context.scene.field));
    path_.clear();
    field_.reset();
    const bool picks = pointer.ctrl && level_cell_size(context.scene.field);
    holder_ = picks || kit_.mode > TileMode::eraser ? tile_tool(kit_) : nullptr;
    if (holder_) return holder_->press(context, pointer);
    if (kit_.mode != TileMode::eraser && (!kit_.holds_plain_walls() || kit_.mode == TileMode::fill)) {
      auto ready = prepare(context.scene.field);
      if (!ready) return {.complaint = ready.error().message};
      field_ = *std::move(ready);
      is_new_field_ = field_ != context.scene.field;
    }
    lattice_ = kit_.lattice(layers_of(field_ ? *field_ : context.scene.field), context.preferences.grid);
    path_ = {lattice_.cell_at(pixel_under(pointer))};
    return drag(context, pointer);
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    return holder_ ? holder_->drag(context, pointer) : work(context.scene, pointer, false);
  }
  Reply release(const ToolContext& context, const Pointer& pointer) override {
    return holder_ ? holder_->release(context, pointer) : work(context.scene, pointer, true);
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    const Backdrop::Content& content = layers_of(context.scene.field);
    kit_.suit(content);
    ToolPreview shown = pressed && holder_ ? holder_->preview(context, pointer, true) : ToolPreview{};
    if (kit_.selection) shown.areas.push_back(to_rect(*kit_.selection));
    if (!pointer || (pressed && path_.empty())) return shown;
    const Lattice lattice = pressed ? lattice_ : kit_.lattice(content, context.preferences.grid);
    const Vec2 cell = lattice.cell_at(pixel_under(*pointer));
    Box cells = box_at(cell, {1, 1});
    if (pressed && spans(*pointer)) {
      cells = cells_between(path_[0], cell);
      shown.note = {fmt::format("{} × {} cells", cells.size().x, cells.size().y), pointer->at};
    } else if (!pressed && !pointer->ctrl && kit_.mode <= TileMode::fill && !kit_.holds_plain_walls()) {
      cells = box_at(cell, kit_.pattern.size);
      shown.pictures = held_pictures(content, lattice, cell);
    }
    shown.areas.push_back(to_rect(lattice.area_of(cells)));
    return shown;
  }

 private:
  bool spans(const Pointer& pointer) const { return pointer.shift || kit_.mode == TileMode::rectangle; }

  std::vector<ToolPreview::Picture> held_pictures(const Backdrop::Content& content, const Lattice& lattice,
                                                  Vec2 corner) const {
    constexpr std::size_t most_pictures = 1024;
    std::vector<ToolPreview::Picture> pictures;
    if (kit_.pattern.swatches.size() > most_pictures) return pictures;
    each_cell({{}, kit_.pattern.size}, [&](Vec2 at) {
      const std::optional<Swatch>& swatch = kit_.pattern.at(at);
      if (!swatch) return;
      const Box place =
          tile_in_cell(content, swatch->sheet, swatch->source, swatch->flips, lattice.cell_size).place;
      pictures.push_back({content.sheets[swatch->sheet].image, content.sheets[swatch->sheet].color_key,
                          swatch->source, swatch->flips,
                          shifted(place, lattice.area_of({corner + at, {}}).min)});
    });
    return pictures;
  }

  /// The first stroke of all makes a layer.
  Result<Field> prepare(const Field& field) {
    const Swatch* held = kit_.pattern.first();
    const std::vector<Layer>& layers = layers_of(field).layers;
    if (held == nullptr || !has_area(held->source))
      return Error{"Choose a tile or a terrain in the palette first"};
    if (kit_.layer < layers.size()) return ready_to_paint(field, kit_.layer, held->source.size());
    kit_.layer = static_cast<std::size_t>(std::ranges::count(layers, false, &Layer::in_front));
    return with_new_layer(field, kit_.layer, held->source.size());
  }

  /// Fills in the cells that a quick pointer skipped, each sharing a side with the last.
  void extend_path(Vec2 to, std::size_t most_cells) {
    const Vec2 from = path_.back();
    const Vec2 way = to - from;
    for (Vec2 cell = from; cell != to && path_.size() < most_cells; path_.push_back(cell)) {
      const Vec2 beside = cell + Vec2{sign(way.x), 0};
      const Vec2 below = cell + Vec2{0, sign(way.y)};
      cell = cell.y == to.y || (cell.x != to.x &&
                                std::abs(cross(beside - from, way)) <= std::abs(cross(below - from, way)))
                 ? beside
                 : below;
    }
  }

  Reply lay_tiles(const Scene& scene, const Pointer& pointer, bool is_last) {
    const Backdrop::Content& content = layers_of(*field_);
    const Layer& layer = content.layers[kit_.layer];
    const Vec2 cell = lattice_.cell_at(pixel_under(pointer));
    const Pattern& pattern = kit_.pattern;
    LayerStroke stroke(content, kit_.layer);
    if (kit_.mode == TileMode::fill) {
      for (const Vec2 each : is_last ? stroke.region_round(path_[0]) : std::vector<Vec2>{})
        stroke.lay(pattern, path_[0], box_at(each, {1, 1}));
    } else if (spans(pointer)) {
      const Box cells = common_part(cells_between(path_[0], cell), all_cells_of(layer));
      if (is_last || !is_slow_to_paint(cells)) stroke.lay(pattern, cells.min, cells);
    } else {
      extend_path({std::clamp(cell.x, -64, layer.columns), std::clamp(cell.y, -64, layer.rows())}, max_cells);
      for (const Vec2 each : path_) stroke.lay(pattern, path_[0], box_at(each, pattern.size));
    }
    if (kit_.joins_terrain) stroke.join_terrains();
    Reply reply{kit_.mode == TileMode::fill ? "Fill with tiles" : "Paint tiles",
                {.field = is_new_field_ ? field_ : std::nullopt}};
    paint_tiles(scene, kit_.layer, stroke.cells, {.collides = is_last}, reply.edit);
    return reply;
  }

  Reply work(const Scene& scene, const Pointer& pointer, bool is_last) {
    constexpr std::size_t most_wall_cells = 2000;
    if (path_.empty()) return {};
    if (field_) return lay_tiles(scene, pointer, is_last);
    const Vec2 cell = lattice_.cell_at(pixel_under(pointer));
    extend_path(cell, most_wall_cells);
    std::vector<Box> cells;
    for (const Vec2 each : path_) cells.push_back(box_at(each, {1, 1}));
    if (spans(pointer)) cells = {cells_between(path_[0], cell)};
    if (kit_.mode == TileMode::eraser) {
      if (!is_last && is_slow_to_paint(cells[0])) return {};
      return {"Erase", erase_cells(scene, lattice_, cells, is_last)};
    }
    for (Box& each : cells) each = lattice_.area_of(each);
    return {"Paint walls", paint_walls(scene, cells)};
  }

  TileKit& kit_;
  // The rest is of the gesture under way.
  /// The eyedropper or the marquee, if it is theirs.
  std::unique_ptr<Tool> holder_;
  /// Present when it lays tiles.
  std::optional<Field> field_;
  bool is_new_field_ = false;
  Lattice lattice_;
  /// Empty if it was refused.
  std::vector<Vec2> path_;
};

}  // namespace

std::unique_ptr<Tool> paint_tool(TileKit& kit) { return std::make_unique<PaintTool>(kit); }

}  // namespace shadowbox
