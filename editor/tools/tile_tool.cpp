#include <fmt/format.h>
#include "editor/tools/tile_kit.hpp"
#include "editor/tools/tools.hpp"

namespace shadowbox {

namespace {

/// The eyedropper and the marquee, which take hold of tiles that are there.
class TileTool : public Tool {
 public:
  explicit TileTool(TileKit& kit) : kit_(kit) {}

  Reply press(const ToolContext& context, const Pointer& pointer) override {
    const Backdrop::Content& content = layers_of(context.scene.field);
    start_ = end_ = pixel_under(pointer);
    selects_ = kit_.mode == TileMode::select;
    if (!selects_) choose_layer_at(context.scene, start_);
    if (kit_.layer >= content.layers.size()) return {.complaint = "There are no tiles yet"};
    if (const auto open = check_paintable(content.layers[kit_.layer]);
        !open && (selects_ || !holds_tiles(content.layers[kit_.layer])))
      return {.complaint = open.error().message};
    lattice_ = lattice_of(content.layers[kit_.layer]);
    if (selects_ && kit_.selection && contains(*kit_.selection, box_at(start_, {1, 1})))
      lifted_ = {*kit_.selection, kit_.selected_tiles(context.scene)};
    return drag(context, pointer);
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    return work(context, pointer, false);
  }
  Reply release(const ToolContext& context, const Pointer& pointer) override {
    return work(context, pointer, true);
  }

  ToolPreview preview(const ToolContext& /*context*/, const std::optional<Pointer>& /*pointer*/,
                      bool /*pressed*/) const override {
    if (!lattice_ || selects_) return {};
    const Box cells = lattice_->cells_over(dragged());
    return {.areas = {to_rect(lattice_->area_of(cells))},
            .note = ToolPreview::Note{fmt::format("{} × {} tiles", cells.size().x, cells.size().y),
                                      to_point(end_)}};
  }

 private:
  Box dragged() const { return united(box_at(start_, {1, 1}), box_at(end_, {1, 1})); }

  /// If the kit's layer has nothing there, the frontmost that has takes its place.
  void choose_layer_at(const Scene& scene, Vec2 pixel) {
    const std::vector<Layer>& layers = layers_of(scene.field).layers;
    const auto has_tile = [&](std::size_t i) {
      return i < layers.size() && !layers[i].hidden && holds_tiles(layers[i]) &&
             pattern_in(scene, i, box_at(layers[i].cell_at(pixel), {1, 1})).first() != nullptr;
    };
    if (has_tile(kit_.layer)) return;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (has_tile(i)) kit_.layer = i;
    }
  }

  Reply move(const Scene& scene, bool is_last) {
    constexpr std::size_t most_while_dragging = 20'000;
    const auto& [from, tiles] = *lifted_;
    const Box to = shifted(from, lattice_->area_of({lattice_->cell_at(end_), {}}).min -
                                     lattice_->area_of({lattice_->cell_at(start_), {}}).min);
    kit_.selection = to;
    if (to == from || (!is_last && tiles.swatches.size() > most_while_dragging)) return {};
    auto edit = kit_.move_tiles(scene, from, tiles, to, is_last);
    if (edit) return {"Move tiles", *std::move(edit)};
    kit_.selection = from;
    return {.complaint = edit.error().message};
  }

  Reply work(const ToolContext& context, const Pointer& pointer, bool is_last) {
    if (!lattice_) return {};
    end_ = pixel_under(pointer);
    if (lifted_) return move(context.scene, is_last);
    const Box cells = common_part(lattice_->cells_over(dragged()),
                                  all_cells_of(layers_of(context.scene.field).layers[kit_.layer]));
    if (selects_) kit_.selection = has_area(cells) ? std::optional{lattice_->area_of(cells)} : std::nullopt;
    if (selects_ || !is_last || !has_area(cells)) return {};
    Pattern picked = pattern_in(context.scene, kit_.layer, cells);
    if (picked.first() == nullptr) return {.complaint = "There is no tile there"};
    kit_.hold(std::move(picked));
    return {};
  }

  TileKit& kit_;
  bool selects_ = false;
  /// Absent if the press was refused.
  std::optional<Lattice> lattice_;
  Vec2 start_;
  Vec2 end_;
  std::optional<std::pair<Box, Pattern>> lifted_;
};

}  // namespace

std::unique_ptr<Tool> tile_tool(TileKit& kit) { return std::make_unique<TileTool>(kit); }

}  // namespace shadowbox
