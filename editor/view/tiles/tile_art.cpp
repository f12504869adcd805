#include "editor/view/tiles/tile_art.hpp"

#include <algorithm>

#include "editor/document/mixture.hpp"

namespace shadowbox {
namespace {

/// Tiles may all be large parts of one sheet, so the search for their ink stops after this many pixels.
constexpr std::int64_t most_pixels_studied = 2 * max_image_pixels;

std::optional<Box> overhang_of(const Layer& layer, const std::vector<Tile>& tiles) {
  std::optional<Box> overhang;
  std::uint32_t last = 0;
  layer.cells.each([&](std::size_t, std::uint32_t cell) {
    if (cell != std::exchange(last, cell)) overhang = united(overhang.value_or(Box{}), tiles[cell - 1].place);
  });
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

std::optional<std::vector<Box>> TileArt::follow_painting(const Backdrop::Content& next) {
  constexpr std::size_t most_areas = 64;
  const auto lies_alike = [](const Layer& a, const Layer& b) {
    const auto parts = [](const Layer& each) {
      return std::tie(each.position, each.cell_size, each.columns, each.stamps, each.tint, each.repeat_x,
                      each.repeat_y, each.hidden);
    };
    return parts(a) == parts(b) && a.cells.size() == b.cells.size();
  };
  const auto looks_alike = [](const Sheet& a, const Sheet& b) {
    return a.image == b.image && a.color_key == b.color_key;
  };
  const auto [old_tile, new_tile] = std::ranges::mismatch(content_->tiles, next.tiles);
  if (!std::ranges::equal(content_->layers, next.layers, lies_alike) ||
      !std::ranges::equal(content_->sheets, next.sheets, looks_alike) ||
      (old_tile != content_->tiles.end() && new_tile != next.tiles.end()))
    return std::nullopt;
  looks_.resize(next.tiles.size());
  std::vector<Box> areas;
  for (std::size_t i = 0; i < next.layers.size(); ++i) {
    const Layer& grid = next.layers[i];
    for (const std::size_t index : grid.cells.differences(content_->layers[i].cells)) {
      if (grid.cells[index] != 0)
        overhangs_[i] = united(overhangs_[i].value_or(Box{}), next.tiles[grid.cells[index] - 1].place);
      const Box area =
          united(grid.cell_box(index), shifted(overhangs_[i].value_or(Box{}), grid.cell_box(index).min));
      areas.size() < most_areas ? areas.push_back(area) : void(areas.back() = united(areas.back(), area));
    }
  }
  return areas;
}

std::optional<std::vector<Box>> TileArt::use(const Backdrop& backdrop, ImageStore& images) {
  std::optional<std::vector<Box>> painted;
  if (images.revision() == images_revision_ && backdrop.content == content_) painted.emplace();
  if (images.revision() == images_revision_ && !painted && content_ && backdrop.content)
    painted = follow_painting(*backdrop.content);
  if (!painted) *this = {};
  content_ = backdrop.content;
  images_ = &images;
  images_revision_ = images.revision();
  if (!painted && content_) {
    sheets_.resize(content_->sheets.size());
    looks_.resize(content_->tiles.size());
    for (const Layer& each : content_->layers) overhangs_.push_back(overhang_of(each, content_->tiles));
  }
  return painted;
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

Texturing laid(const std::shared_ptr<const Image>& image, const Box& source, const Quad& quad, bool repeats) {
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

}  // namespace shadowbox
