#include "editor/view/layers.hpp"

#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

/// Drawing tiles one by one is exact, but takes time by their number and shows seams when they are reduced.
constexpr std::int64_t most_single_tiles = 6000;
constexpr std::int64_t most_reduced_tiles = 16;

class LayerPainter {
 public:
  LayerPainter(const Canvas& canvas, const Field& field, TileBlocks& blocks)
      : list_(canvas.list),
        camera_(canvas.camera),
        content_(*field.backdrop.content),
        blocks_(blocks),
        seen_{to_pixel(camera_.to_field(list_.clip.min)) - Vec2{1, 1},
              to_pixel(camera_.to_field(list_.clip.max)) + Vec2{1, 1}} {}

  void draw(std::size_t index) {
    const Layer& layer = content_.layers[index];
    const Box range = blocks_.cells_near(layer, seen_);
    const std::int64_t count = std::int64_t{range.size().x} * range.size().y;
    if (count > (camera_.zoom >= 1 ? most_single_tiles : most_reduced_tiles)) {
      draw_blocks(index);
    } else {
      draw_cells(layer, range);
    }
    for (const Stamp& stamp : layer.stamps)
      draw_tile(layer, content_.tiles[stamp.tile], stamp.place, stamp.rotation / 100.0);
  }

 private:
  Rect on_screen(const Box& box) const {
    return {rounded(camera_.to_screen(box.min)), rounded(camera_.to_screen(box.max))};
  }

  void draw_cells(const Layer& layer, const Box& range) {
    for (Vec2 at = range.min; at.y < range.max.y; ++at.y) {
      for (at.x = range.min.x; at.x < range.max.x; ++at.x) {
        const std::size_t index = layer.index_of(at);
        if (layer.cells[index] == 0) continue;
        const Tile& tile = content_.tiles[layer.cells[index] - 1];
        draw_tile(layer, tile, shifted(tile.place, layer.cell_box(index).min), 0);
      }
    }
  }

  void draw_blocks(std::size_t index) {
    const Layer& layer = content_.layers[index];
    std::int32_t texel = 1;
    while (texel * camera_.zoom < 0.7) texel *= 2;
    const std::int32_t span = TileBlocks::side * texel;
    const Box reach = blocks_.reach_of(layer);
    const Vec2 first{std::max(seen_.min.x - reach.min.x, 0) / span,
                     std::max(seen_.min.y - reach.min.y, 0) / span};
    const Vec2 end = Vec2{std::min(seen_.max.x, reach.max.x), std::min(seen_.max.y, reach.max.y)} - reach.min;
    for (Vec2 at = first; at.y * span < end.y; ++at.y) {
      for (at.x = first.x; at.x * span < end.x; ++at.x) {
        const Vec2 corner = reach.min + at * span;
        const Rect area = common_part(on_screen(box_at(corner, {span, span})), on_screen(reach));
        const double scale = texel * camera_.zoom;
        if (area.size().x > 0 && area.size().y > 0)
          list_.rect(area, layer.tint,
                     {blocks_.block(index, texel, at),
                      camera_.to_screen(corner - Vec2{texel, texel}),
                      {scale, scale}});
      }
    }
  }

  /// Lays a tile over the screen from `corner`, with its sides running along `right` and `down`.
  static Texturing laid(const std::shared_ptr<const Image>& image, const Box& source, Flips flips,
                        Point corner, Point right, Point down, bool repeats) {
    if ((flips & flip_x) != 0) corner = corner + std::exchange(right, right * -1);
    if ((flips & flip_y) != 0) corner = corner + std::exchange(down, down * -1);
    if ((flips & flip_diagonal) != 0) std::swap(right, down);
    // A reduced picture blends neighbouring pixels, so it must keep half of one away from what is beside it.
    const Point whole = to_point(source.size());
    const double inset = length(right) < whole.x && length(down) < whole.y && !repeats ? 0.5 : 0;
    const Point first = to_point(source.min) + Point{inset, inset};
    const Point across = right * (1 / std::max(whole.x - 2 * inset, 0.5));
    const Point along = down * (1 / std::max(whole.y - 2 * inset, 0.5));
    return {image,
            corner - across * first.x - along * first.y,
            {length(across), length(along)},
            unit(across),
            unit(along)};
  }

  void draw_tile(const Layer& layer, const Tile& tile, Box place, double degrees) {
    const bool repeats = layer.repeat_x || layer.repeat_y;
    const bool sized = place.size() != Vec2{};
    if (sized && !repeats &&
        !overlap(seen_, degrees == 0 ? place : grown(place, place.size().x + place.size().y)))
      return;
    const std::shared_ptr<const Image>& image = blocks_.sheet(tile.sheet);
    const Box source = image ? source_of(tile, *image) : Box{};
    if (!sized) place.max = place.min + source.size();
    Rect area = degrees == 0 ? on_screen(place) : camera_.to_screen(place);
    if (area.size().x <= 0 || area.size().y <= 0) return;
    const Point right = rotated({area.size().x, 0}, degrees);
    const Point down = rotated({0, area.size().y}, degrees);
    const bool missing = source == Box{};
    const Texturing texturing =
        missing ? Texturing{} : laid(image, source, tile.flips, area.min, right, down, repeats);
    const Color color = missing ? theme::faded(missing_tile, layer.tint.a / 255.0)
                                : theme::faded(layer.tint, tile.opacity / 100.0);
    if (degrees != 0) {
      // Short of the edge by the rim that smooths it, or that would show the far side of the image.
      const Point corner = area.min + (unit(right) + unit(down)) * 0.5;
      const Point across = right - unit(right);
      const Point along = down - unit(down);
      return list_.polygon(std::array{corner, corner + across, corner + across + along, corner + along},
                           color, texturing);
    }
    if (layer.repeat_x) area = {{list_.clip.min.x, area.min.y}, {list_.clip.max.x, area.max.y}};
    if (layer.repeat_y) area = {{area.min.x, list_.clip.min.y}, {area.max.x, list_.clip.max.y}};
    list_.rect(area, color, texturing);
  }

  DrawList& list_;
  const Camera& camera_;
  const Backdrop::Content& content_;
  TileBlocks& blocks_;
  Box seen_;
};

}  // namespace

void draw_layers(const Canvas& canvas, const Field& field, ImageStore& images, TileBlocks& blocks) {
  blocks.use(field.backdrop, images);
  const Rect whole = canvas.camera.to_screen(Box{{}, field.size});
  const Rect area = common_part({rounded(whole.min), rounded(whole.max)}, canvas.list.clip);
  if (!field.backdrop.content || area.size().x <= 0 || area.size().y <= 0) return;
  const Rect outer = std::exchange(canvas.list.clip, area);
  if (const auto color = field.backdrop.content->color; color && field.background.empty())
    canvas.list.rect(area, *color);
  LayerPainter painter(canvas, field, blocks);
  for (std::size_t index = 0; index < field.backdrop.content->layers.size(); ++index) painter.draw(index);
  canvas.list.clip = outer;
}

}  // namespace shadowbox
