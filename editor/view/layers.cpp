#include "editor/view/layers.hpp"

#include "editor/view/layer_plan.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

class LayerPainter {
 public:
  LayerPainter(const Canvas& canvas, TileBlocks& blocks)
      : list_(canvas.list),
        camera_(canvas.camera),
        blocks_(blocks),
        seen_{to_pixel(camera_.to_field(list_.clip.min)) - Vec2{1, 1},
              to_pixel(camera_.to_field(list_.clip.max)) + Vec2{1, 1}} {}

  void draw() {
    for (const LayerStep& step : plan_layers(blocks_.art(), seen_, camera_.zoom)) {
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

  /// Lays a part of an image over the screen.
  static Texturing laid(const std::shared_ptr<const Image>& image, const Box& source, const Quad& quad,
                        bool repeats) {
    const auto& [corner, right, down] = quad;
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

  void draw_tile(const Layer& layer, const Stamp& stamp) {
    const Rect whole = stamp.rotation == 0 ? on_screen(stamp.place) : camera_.to_screen(stamp.place);
    if (whole.size().x <= 0 || whole.size().y <= 0) return;
    const Tile& tile = blocks_.art().content().tiles[stamp.tile];
    const std::shared_ptr<const Image>& image = blocks_.art().sheet(tile.sheet);
    const Box source = image ? source_of(tile, *image) : Box{};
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
  const Camera& camera_;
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
  LayerPainter(canvas, blocks).draw();
  canvas.list.clip = outer;
}

}  // namespace shadowbox
