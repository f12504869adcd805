#include "editor/view/tile_art.hpp"

#include <algorithm>

#include "editor/document/mixture.hpp"

namespace shadowbox {
namespace {

/// Tiles may all be large parts of one sheet, so the search for their ink stops after this many pixels.
constexpr std::int64_t most_pixels_studied = 2 * max_image_pixels;

std::optional<Box> overhang_of(const Layer& layer, const std::vector<Tile>& tiles) {
  std::optional<Box> overhang;
  std::uint32_t last = 0;
  for (const std::uint32_t cell : layer.cells) {
    if (cell != 0 && cell != std::exchange(last, cell))
      overhang = united(overhang.value_or(Box{}), tiles[cell - 1].place);
  }
  return overhang;
}

Box ink_within(const Box& source, const Image& image) {
  Box ink{source.max, source.min};
  for (std::int32_t y = source.min.y; y < source.max.y; ++y) {
    std::int32_t left = source.min.x;
    std::int32_t right = source.max.x;
    while (left < right && image.at({left, y}).a == 0) ++left;
    while (left < right && image.at({right - 1, y}).a == 0) --right;
    if (left < right) ink = united(ink, {{left, y}, {right, y + 1}});
  }
  return ink.min.y < ink.max.y ? ink : Box{};
}

Color mean_within(const Box& source, const Image& image) {
  constexpr std::int32_t steps = 8;
  const auto middle = [&](Axis axis, std::int32_t step) {
    return source.min[axis] + source.size()[axis] * (2 * step + 1) / (2 * steps);
  };
  Mixture all;
  for (std::int32_t y = 0; y < steps; ++y) {
    for (std::int32_t x = 0; x < steps; ++x) all.add(image.at({middle(Axis::x, x), middle(Axis::y, y)}));
  }
  return all.mean();
}

}  // namespace

Box source_of(const Tile& tile, const Image& image) {
  const Box whole{{}, image.size};
  if (tile.source.size() == Vec2{}) return whole;
  return contains(whole, tile.source) && tile.source.size().x > 0 && tile.source.size().y > 0 ? tile.source
                                                                                              : Box{};
}

Quad Quad::over(const Rect& area, double degrees) {
  const Quad upright{area.min, {area.size().x, 0}, {0, area.size().y}};
  return degrees == 0 ? upright
                      : Quad{area.min, rotated(upright.right, degrees), rotated(upright.down, degrees)};
}

Quad Quad::flipped(Flips flips) const {
  Quad quad = *this;
  if ((flips & flip_x) != 0) quad = {quad.corner + right, right * -1, quad.down};
  if ((flips & flip_y) != 0) quad = {quad.corner + down, quad.right, down * -1};
  if ((flips & flip_diagonal) != 0) std::swap(quad.right, quad.down);
  return quad;
}

Rect Quad::bounds() const {
  const Rect top = between({}, right);
  const Rect left = between({}, down);
  return {corner + top.min + left.min, corner + top.max + left.max};
}

bool TileArt::use(const Backdrop& backdrop, ImageStore& images) {
  const bool changed = backdrop.content != content_ || images.revision() != images_revision_;
  if (changed) *this = {};
  content_ = backdrop.content;
  images_ = &images;
  images_revision_ = images.revision();
  if (changed && content_) {
    sheets_.resize(content_->sheets.size());
    looks_.resize(content_->tiles.size());
    for (const Layer& each : content_->layers) overhangs_.push_back(overhang_of(each, content_->tiles));
  }
  return changed;
}

const std::shared_ptr<const Image>& TileArt::sheet(std::uint32_t index) {
  const Sheet& sheet = content_->sheets[index];
  if (!sheets_[index])
    sheets_[index] = sheet.image.empty() ? nullptr : images_->find(sheet.image, sheet.color_key);
  return *sheets_[index];
}

const TileArt::Look& TileArt::study(std::uint32_t tile) {
  static const Image placeholder{{1, 1}, {missing_tile}};
  constexpr Box one_pixel{{}, {1, 1}};
  const Tile& own = content_->tiles[tile];
  const Image* image = sheet(own.sheet).get();
  const Box source = image != nullptr ? source_of(own, *image) : Box{};
  if (source == Box{}) return looks_[tile] = {&placeholder, one_pixel, one_pixel, 1, missing_tile};
  pixels_studied_ += std::int64_t{source.size().x} * source.size().y;
  const Box ink = pixels_studied_ <= most_pixels_studied ? ink_within(source, *image) : source;
  return looks_[tile] = {image, source, ink, static_cast<float>(own.opacity) / 100,
                         mean_within(source, *image)};
}

Box TileArt::cells_near(Coat coat, const Box& area) const {
  if (!coat.is_grid() || is_empty(coat)) return {};
  const Layer& grid = layer(coat);
  const Box& overhang = *overhangs_[coat.layer()];
  const Vec2 count{grid.columns, grid.rows()};
  Box range;
  for (const Axis axis : both_axes) {
    const auto cell_after = [&](std::int32_t pixel) {
      return static_cast<std::int32_t>(floor_divide(pixel - grid.position[axis], grid.cell_size[axis])) + 1;
    };
    range.min[axis] = std::clamp(cell_after(area.min[axis] - overhang.max[axis]), 0, count[axis]);
    range.max[axis] =
        std::clamp(cell_after(area.max[axis] - overhang.min[axis]), range.min[axis], count[axis]);
  }
  return range;
}

std::optional<Stamp> TileArt::within(const Box& area, const Layer& tiles, Stamp stamp) {
  if (stamp.place.size() == Vec2{}) {
    const Tile& tile = content_->tiles[stamp.tile];
    if (const auto& image = sheet(tile.sheet))
      stamp.place.max = stamp.place.min + source_of(tile, *image).size();
  }
  const Vec2 size = stamp.place.size();
  if (size.x <= 0 || size.y <= 0) return std::nullopt;
  const bool reaches = tiles.repeat_x || tiles.repeat_y ||
                       overlap(area, stamp.rotation == 0 ? stamp.place : grown(stamp.place, size.x + size.y));
  return reaches ? std::optional{stamp} : std::nullopt;
}

}  // namespace shadowbox
