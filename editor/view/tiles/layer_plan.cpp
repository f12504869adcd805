#include "editor/view/tiles/layer_plan.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

/// Drawing a grid's tiles one by one is exact, but takes time by their number and shows seams when they are
/// reduced.
constexpr std::int64_t most_single_cells = 6000;
constexpr std::int64_t most_reduced_cells = 16;
/// Each set of blocks can take as much memory as four screens.
constexpr int most_block_sets = 3;

// What single tiles cost in each frame, in screen pixels filled.
constexpr double cost_of_cell = 16;
constexpr double cost_of_tile = 256;
constexpr double smallest_screen = 1e6;
constexpr double most_screens = 24;

class LayerPlanner {
 public:
  LayerPlanner(TileArt& art, const Box& seen, double zoom)
      : art_(art),
        seen_(seen),
        zoom_(zoom),
        allowance_(most_screens * std::max(screen_pixels(to_rect(seen)), smallest_screen)) {}

  /// Works from the top down, so that the allowance goes on what shows most.
  std::vector<LayerStep> plan(CoatRange coats) && {
    int block_sets = 0;
    for (std::size_t number = coats.highest + 1; number-- > coats.lowest;) {
      if (art_.is_empty({number}) || add_singly({number})) continue;
      if (!ends_in_blocks() && ++block_sets <= most_block_sets)
        steps_.emplace_back(CoatRange{number, number});
      while (!ends_in_blocks()) steps_.pop_back();
      std::get<CoatRange>(steps_.back()).lowest = number;
    }
    std::ranges::reverse(steps_);
    return std::move(steps_);
  }

 private:
  bool ends_in_blocks() const { return !steps_.empty() && std::holds_alternative<CoatRange>(steps_.back()); }

  double screen_pixels(const Rect& area) const {
    const Point size = common_part(area, to_rect(seen_)).size() * zoom_;
    return std::max(size.x, 0.0) * std::max(size.y, 0.0);
  }

  /// Adds all of the coat's tiles, or else none.
  bool add_singly(Coat coat) {
    const Vec2 range = art_.cells_near(coat, seen_).size();
    const std::int64_t cells = std::int64_t{range.x} * range.y;
    if (allowance_ < 0 || cells > (zoom_ >= 1 ? most_single_cells : most_reduced_cells)) return false;
    allowance_ -= static_cast<double>(cells) * cost_of_cell;
    const Layer& layer = art_.layer(coat);
    const std::size_t before = steps_.size();
    art_.from_top(coat, seen_, [&](const Stamp& stamp) {
      const Rect area = layer.repeat_x || layer.repeat_y
                            ? to_rect(seen_)
                            : Quad::over(to_rect(stamp.place), stamp.rotation / 100.0).bounds();
      allowance_ -= cost_of_tile + screen_pixels(area);
      steps_.emplace_back(SingleTile{&layer, stamp});
      return allowance_ >= 0;
    });
    if (allowance_ < 0) steps_.resize(before);
    return allowance_ >= 0;
  }

  TileArt& art_;
  Box seen_;
  double zoom_;
  double allowance_;
  std::vector<LayerStep> steps_;
};

}  // namespace

std::vector<LayerStep> plan_layers(TileArt& art, CoatRange coats, const Box& seen, double zoom) {
  return LayerPlanner(art, seen, zoom).plan(coats);
}

}  // namespace shadowbox
