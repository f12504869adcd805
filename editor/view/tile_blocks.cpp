#include "editor/view/tile_blocks.hpp"

#include <algorithm>

#include "core/geometry/boxes.hpp"

namespace shadowbox {
namespace {

/// Of 256 KiB each.
constexpr std::size_t most_idle_blocks = 400;
/// Beyond this many cells a tile is cut off in a block, which bounds the time that one takes.
constexpr std::int32_t most_overhang = 16;

/// Averages colours by their opacity.
class Mixture {
 public:
  void add(Color color, int weight = 255) {
    const int share = color.a * weight;
    sums_ = {sums_[0] + color.r * share, sums_[1] + color.g * share, sums_[2] + color.b * share,
             sums_[3] + share};
  }

  /// `count` is how many full weights make an opaque colour.
  Color result(int count) const {
    if (sums_[3] == 0) return {0, 0, 0, 0};
    const auto part = [&](std::size_t i) { return static_cast<std::uint8_t>(sums_[i] / sums_[3]); };
    return {part(0), part(1), part(2), static_cast<std::uint8_t>(sums_[3] / (255 * count))};
  }

 private:
  std::array<int, 4> sums_{};
};

Color over(Color top, Color bottom) {
  if (top.a == 255 || bottom.a == 0) return top;
  Mixture both;
  both.add(top);
  both.add(bottom, 255 - top.a);
  return both.result(1);
}

std::int32_t floored(std::int32_t value, std::int32_t divisor) {
  return static_cast<std::int32_t>(floor_divide(value, divisor));
}

std::size_t index_in(Vec2 place, std::int32_t columns) {
  return static_cast<std::size_t>(place.y) * static_cast<std::size_t>(columns) +
         static_cast<std::size_t>(place.x);
}

}  // namespace

Box source_of(const Tile& tile, const Image& image) {
  const Box whole{{}, image.size};
  if (tile.source.size() == Vec2{}) return whole;
  return contains(whole, tile.source) && tile.source.size().x > 0 && tile.source.size().y > 0 ? tile.source
                                                                                              : Box{};
}

void TileBlocks::use(const Backdrop& backdrop, ImageStore& images) {
  if (backdrop.content != content_ || images.revision() != images_revision_) {
    *this = {};
    content_ = backdrop.content;
    images_revision_ = images.revision();
    if (!content_) return;
    sheets_.resize(content_->sheets.size());
    means_.resize(content_->tiles.size());
    for (const Tile& tile : content_->tiles) overhang_ = united(overhang_, tile.place);
  }
  images_ = &images;
  if (blocks_.size() > most_idle_blocks)
    std::erase_if(blocks_, [&](const auto& entry) { return entry.second.last_use != uses_; });
  ++uses_;
}

const std::shared_ptr<const Image>& TileBlocks::sheet(std::uint32_t index) {
  const Sheet& sheet = content_->sheets[index];
  if (!sheets_[index])
    sheets_[index] = sheet.image.empty() ? nullptr : images_->find(sheet.image, sheet.color_key);
  return *sheets_[index];
}

Box TileBlocks::reach_of(const Layer& layer) const {
  const Vec2 last = layer.cell_box(layer.cells.size() - 1).min;
  return {layer.position + overhang_.min, last + overhang_.max};
}

Box TileBlocks::cells_near(const Layer& layer, const Box& area) const {
  const Vec2 count{layer.columns, layer.rows()};
  Box range;
  for (const Axis axis : both_axes) {
    const std::int32_t cell = layer.cell_size[axis];
    const std::int32_t before = std::min(overhang_.max[axis], most_overhang * cell);
    const std::int32_t after = std::min(-overhang_.min[axis], most_overhang * cell);
    range.min[axis] =
        std::clamp(floored(area.min[axis] - layer.position[axis] - before, cell) + 1, 0, count[axis]);
    range.max[axis] = std::clamp(floored(area.max[axis] - layer.position[axis] + after, cell) + 1,
                                 range.min[axis], count[axis]);
  }
  return range;
}

Color TileBlocks::sample(const Tile& tile, double across, double down) {
  const Image* image = sheet(tile.sheet).get();
  const Box source = image != nullptr ? source_of(tile, *image) : Box{};
  if (source == Box{}) return missing_tile;
  if ((tile.flips & flip_x) != 0) across = 1 - across;
  if ((tile.flips & flip_y) != 0) down = 1 - down;
  if ((tile.flips & flip_diagonal) != 0) std::swap(across, down);
  const auto part = [](double fraction, std::int32_t size) {
    return std::clamp(static_cast<std::int32_t>(fraction * size), 0, size - 1);
  };
  Color color = image->at(source.min + Vec2{part(across, source.size().x), part(down, source.size().y)});
  color.a = static_cast<std::uint8_t>(color.a * tile.opacity / 100);
  return color;
}

Color TileBlocks::mean_color(std::uint32_t tile) {
  constexpr int steps = 8;
  if (means_[tile]) return *means_[tile];
  Mixture all;
  for (int y = 0; y < steps; ++y) {
    for (int x = 0; x < steps; ++x)
      all.add(sample(content_->tiles[tile], (x + 0.5) / steps, (y + 0.5) / steps));
  }
  return means_[tile].emplace(all.result(steps * steps));
}

/// For texels that are as large as a cell: each shows the cell at its middle.
void TileBlocks::paint_means(Image& image, const Layer& layer, Vec2 corner, std::int32_t texel) {
  const Vec2 first = corner - layer.position + Vec2{texel / 2, texel / 2};
  for (Vec2 at; at.y < image.size.y; ++at.y) {
    const std::int32_t row = floored(first.y + at.y * texel, layer.cell_size.y);
    if (row < 0 || row >= layer.rows()) continue;
    for (at.x = 0; at.x < image.size.x; ++at.x) {
      const std::int32_t column = floored(first.x + at.x * texel, layer.cell_size.x);
      const std::uint32_t cell =
          column < 0 || column >= layer.columns ? 0 : layer.cells[layer.index_of({column, row})];
      if (cell != 0) image.pixels[index_in(at, image.size.x)] = mean_color(cell - 1);
    }
  }
}

/// `offset` is the tile's cell, in field pixels from the image's top left.
void TileBlocks::paint_tile(Image& image, const Tile& tile, Vec2 offset, std::int32_t texel) {
  const Box place = shifted(tile.place, offset);
  const auto edge = [&](std::int32_t pixels, std::int32_t most) {
    return std::clamp(floored(pixels + texel / 2, texel), 0, most);
  };
  const Box texels{{edge(place.min.x, image.size.x), edge(place.min.y, image.size.y)},
                   {edge(place.max.x, image.size.x), edge(place.max.y, image.size.y)}};
  const double width = place.size().x;
  const double height = place.size().y;
  for (Vec2 at = texels.min; at.y < texels.max.y; ++at.y) {
    for (at.x = texels.min.x; at.x < texels.max.x; ++at.x) {
      const auto color_at = [&](double part) {
        return sample(tile, ((at.x + part) * texel - place.min.x) / width,
                      ((at.y + part) * texel - place.min.y) / height);
      };
      Color color = color_at(0.25);
      if (texel > 1) {
        Mixture both;
        both.add(color);
        both.add(color_at(0.75));
        color = both.result(2);
      }
      Color& pixel = image.pixels[index_in(at, image.size.x)];
      pixel = over(color, pixel);
    }
  }
}

std::shared_ptr<const Image> TileBlocks::block(std::size_t layer_index, std::int32_t texel, Vec2 place) {
  Block& block = blocks_[{static_cast<std::int32_t>(layer_index), texel, place.x, place.y}];
  block.last_use = uses_;
  if (block.image) return block.image;
  const Layer& layer = content_->layers[layer_index];
  const Box reach = reach_of(layer);
  const Vec2 corner = reach.min + (place * side - Vec2{1, 1}) * texel;
  const Vec2 size{std::min((reach.max.x - corner.x) / texel + 2, side + 2),
                  std::min((reach.max.y - corner.y) / texel + 2, side + 2)};
  Image image{size, std::vector<Color>(index_in({0, size.y}, size.x), {0, 0, 0, 0})};
  if (texel >= std::min(layer.cell_size.x, layer.cell_size.y)) {
    paint_means(image, layer, corner, texel);
  } else {
    const Box range = cells_near(layer, box_at(corner, size * texel));
    for (Vec2 at = range.min; at.y < range.max.y; ++at.y) {
      for (at.x = range.min.x; at.x < range.max.x; ++at.x) {
        const std::size_t index = layer.index_of(at);
        if (layer.cells[index] != 0)
          paint_tile(image, content_->tiles[layer.cells[index] - 1], layer.cell_box(index).min - corner,
                     texel);
      }
    }
  }
  return block.image = std::make_shared<const Image>(std::move(image));
}

}  // namespace shadowbox
