#include "editor/view/tiles/layers.hpp"

#include <cmath>
#include "core/scene/models.hpp"
#include "editor/view/theme.hpp"
#include "editor/view/tiles/layer_plan.hpp"

namespace shadowbox {
namespace {

class LayerPainter {
 public:
  LayerPainter(DrawList& list, const Camera& camera, TileBlocks& blocks, double seconds)
      : list_(list),
        camera_(camera),
        blocks_(blocks),
        milliseconds_(std::llround(seconds * 1000)),
        seen_{to_pixel(camera_.to_field(list_.clip.min)) - Vec2{1, 1},
              to_pixel(camera_.to_field(list_.clip.max)) + Vec2{1, 1}} {}

  bool is_animated = false;

  void draw(CoatRange all) {
    for (const LayerStep& step : plan_layers(blocks_.art(), all, seen_, camera_.zoom)) {
      if (const auto* coats = std::get_if<CoatRange>(&step)) draw_blocks(*coats);
      if (const auto* tile = std::get_if<SingleTile>(&step)) draw_tile(*tile->layer, tile->stamp);
    }
  }

 private:
  Rect on_screen(const Box& box) const {
    return {rounded(camera_.to_screen(box.min)), rounded(camera_.to_screen(box.max))};
  }

  void draw_blocks(CoatRange coats) {
    std::int32_t texel = 1;
    while (texel * camera_.zoom < 0.7) texel *= 2;
    const std::int32_t span = TileBlock::side * texel;
    const Vec2 first = Vec2{std::max(seen_.min.x, 0) / span, std::max(seen_.min.y, 0) / span} * span;
    for (Vec2 corner = first; corner.y < seen_.max.y; corner.y += span) {
      for (corner.x = first.x; corner.x < seen_.max.x; corner.x += span) {
        const Rect area = common_part(on_screen(box_at(corner, {span, span})), list_.clip);
        if (area.size().x <= 0 || area.size().y <= 0) continue;
        const TileBlock& block = blocks_.block(coats, corner, texel);
        const double scale = block.texel * camera_.zoom;
        if (block.image)
          list_.rect(
              area, {255, 255, 255},
              {block.image, camera_.to_screen(corner - Vec2{block.texel, block.texel}), {scale, scale}});
      }
    }
  }

  Box frame_of(const Tile& tile) {
    const std::vector<TileFrame>& frames = blocks_.art().content().traits_of(tile).frames;
    std::int64_t rest = 0;
    for (const TileFrame& frame : frames) rest += frame.milliseconds;
    if (rest == 0 || tile.source == Box{}) return tile.source;
    is_animated = true;
    rest = milliseconds_ % rest;
    return box_at(
        std::ranges::find_if(frames, [&](const TileFrame& frame) { return (rest -= frame.milliseconds) < 0; })
            ->corner,
        tile.source.size());
  }

  void draw_tile(const Layer& layer, const Stamp& stamp) {
    const Rect whole = stamp.rotation == 0 ? on_screen(stamp.place) : camera_.to_screen(stamp.place);
    if (whole.size().x <= 0 || whole.size().y <= 0) return;
    const Tile& tile = blocks_.art().content().tiles[stamp.tile];
    const std::shared_ptr<const Image>& image = blocks_.art().sheet(tile.sheet);
    const Box source = image ? source_of({.source = frame_of(tile)}, *image) : Box{};
    const Quad quad = Quad::over(whole, stamp.rotation / 100.0);
    const bool missing = source == Box{};
    const Texturing texturing =
        missing ? Texturing{}
                : laid(image, source, quad.flipped(tile.flips), layer.repeat_x || layer.repeat_y);
    const Color color = missing ? theme::faded(missing_tile, layer.tint.a / 255.0)
                                : theme::faded(layer.tint, tile.opacity / 100.0);
    if (stamp.rotation != 0) {
      // Short of the edge by the rim that smooths it, or that would show the far side of the image.
      const Point corner = quad.corner + (unit(quad.right) + unit(quad.down)) * 0.5;
      const Point across = quad.right - unit(quad.right);
      const Point along = quad.down - unit(quad.down);
      return list_.polygon(std::array{corner, corner + across, corner + across + along, corner + along},
                           color, texturing);
    }
    Rect area = whole;
    if (layer.repeat_x) area = {{list_.clip.min.x, area.min.y}, {list_.clip.max.x, area.max.y}};
    if (layer.repeat_y) area = {{area.min.x, list_.clip.min.y}, {area.max.x, list_.clip.max.y}};
    list_.rect(area, color, texturing);
  }

  DrawList& list_;
  Camera camera_;
  TileBlocks& blocks_;
  std::int64_t milliseconds_;
  Box seen_;
};

}  // namespace

bool draw_layers(const Canvas& canvas, const Field& field, ImageStore& images, TileBlocks& blocks,
                 const LayerOptions& options) {
  // Layers that move alike are drawn together, and each such group has an allowance of its own.
  constexpr int most_groups = 16;
  if (!options.in_front) blocks.use(field.backdrop, images);
  const Rect whole = canvas.camera.to_screen(Box{{}, field.size});
  const Rect area = common_part({rounded(whole.min), rounded(whole.max)}, canvas.list.clip);
  if (!field.backdrop.content || area.size().x <= 0 || area.size().y <= 0) return false;
  const Rect outer = std::exchange(canvas.list.clip, area);
  if (const auto color = field.backdrop.content->color;
      color && field.background.empty() && !options.in_front)
    canvas.list.rect(area, *color);

  const std::vector<Layer>& layers = field.backdrop.content->layers;
  const auto front =
      static_cast<std::size_t>(std::ranges::find(layers, true, &Layer::in_front) - layers.begin());
  const std::size_t end = options.in_front ? layers.size() : front;
  bool is_animated = false;
  int groups = 0;
  for (std::size_t first = options.in_front ? front : 0, next = first; first < end; first = next) {
    ++groups;
    while (next < end &&
           (!options.parallax || groups == most_groups || layers[next].parallax == layers[first].parallax))
      ++next;
    Camera camera = canvas.camera;
    const Point origin = to_point(field.backdrop.content->parallax_origin);
    if (options.parallax)
      camera.centre = origin + scaled(camera.centre - origin, to_point(layers[first].parallax) * 1e-4);
    LayerPainter painter(canvas.list, camera, blocks, options.seconds);
    painter.draw({2 * first, 2 * next - 1});
    is_animated = is_animated || painter.is_animated;
  }
  canvas.list.clip = outer;
  return is_animated;
}

}  // namespace shadowbox
