#include "editor/document/strips.hpp"

#include <algorithm>
#include <array>

#include "core/geometry/boxes.hpp"

namespace shadowbox {
namespace {

bool is_inked(Color pixel) { return pixel.a >= 128; }

template <class Visit>
void each_pixel_of(const Box& area, Visit visit) {
  for (Vec2 at = area.min; at.y < area.max.y; ++at.y) {
    for (at.x = area.min.x; at.x < area.max.x; ++at.x) visit(at);
  }
}

/// The cells of a grid, less the blank ones that pad its end.
std::vector<Box> filled_cells(const Image& image, Vec2 cell) {
  std::vector<Box> cells;
  for (Vec2 at; at.y + cell.y <= image.size.y; at.y += cell.y) {
    for (at.x = 0; at.x + cell.x <= image.size.x && std::ssize(cells) < most_frames; at.x += cell.x)
      cells.push_back(box_at(at, cell));
  }
  while (cells.size() > 1 && !opaque_box(image, cells.back())) cells.pop_back();
  return cells;
}

/// How many rows of figures there are, with clear lines between them. A shadow or a spark is no row.
std::int32_t rows_of_figures(const Image& image) {
  std::vector<std::int32_t> heights{0};
  for (std::int32_t y = 0; y < image.size.y; ++y) {
    if (opaque_box(image, box_at({0, y}, {image.size.x, 1}))) {
      ++heights.back();
    } else if (heights.back() > 0) {
      heights.push_back(0);
    }
  }
  const std::int32_t tallest = std::ranges::max(heights);
  return static_cast<std::int32_t>(
      std::ranges::count_if(heights, [&](std::int32_t height) { return 2 * height > tallest; }));
}

/// The share of a frame's height in which its figure runs on into the frame on its left.
double seam_at(const Image& image, const Box& frame) {
  double joined = 0;
  for (std::int32_t y = frame.min.y; y < frame.max.y && frame.min.x > 0; ++y) {
    if (is_inked(image.at({frame.min.x - 1, y})) && is_inked(image.at({frame.min.x, y}))) ++joined;
  }
  return joined / frame.size().y;
}

/// How much two frames have in common, each from 0 to 1.
struct Likeness {
  double outline = 0;
  double colors = 0;
  bool is_exact = true;
};

Likeness likeness_of(const Image& image, const Box& first, const Box& second) {
  Likeness likeness;
  std::array<std::array<double, 64>, 2> palettes{};
  std::array<double, 2> inked{};
  double shared = 0;
  each_pixel_of({{}, first.size()}, [&](Vec2 at) {
    const std::array pixels{image.at(first.min + at), image.at(second.min + at)};
    likeness.is_exact = likeness.is_exact && pixels[0] == pixels[1];
    if (is_inked(pixels[0]) && is_inked(pixels[1])) ++shared;
    for (std::size_t i = 0; i < 2; ++i) {
      if (!is_inked(pixels[i])) continue;
      ++inked[i];
      ++palettes[i][pixels[i].r / 64U * 16 + pixels[i].g / 64U * 4 + pixels[i].b / 64U];
    }
  });
  if (inked[0] == 0 || inked[1] == 0) return likeness;
  likeness.outline = shared / (inked[0] + inked[1] - shared);
  for (std::size_t i = 0; i < palettes[0].size(); ++i)
    likeness.colors += std::min(palettes[0][i] / inked[0], palettes[1][i] / inked[1]);
  return likeness;
}

/// Whether the cells hold one figure in its poses: they stand apart, and each is much like the one before.
bool are_poses(const Image& image, const std::vector<Box>& cells, bool is_animation) {
  if (cells.size() < 2) return false;
  std::vector<double> seams;
  for (const Box& cell : cells) {
    if (!opaque_box(image, cell)) return false;
    if (cell.min.x > 0) seams.push_back(seam_at(image, cell));
  }
  if (seams.empty()) seams.push_back(0);
  const bool is_square = cells[0].size().x == cells[0].size().y;
  const double widest_seam = std::ranges::max(seams);
  if (widest_seam > 0.25 || (std::ranges::min(seams) > 0 && !is_square)) return false;
  Likeness mean;
  const auto pairs = static_cast<double>(cells.size() - 1);
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Likeness pair = likeness_of(image, cells[i - 1], cells[i]);
    mean = {mean.outline + pair.outline / pairs, mean.colors + pair.colors / pairs,
            mean.is_exact && pair.is_exact};
  }
  if (mean.outline < (widest_seam == 0 || is_animation ? 0.25 : 0.45)) return false;
  // The same thing over again is a pattern, such as a fence, and things of other colours are a set.
  return is_animation || (!mean.is_exact && mean.colors >= 0.5);
}

/// The narrowest frames of this height that are poses, since a multiple of their width would pass too.
std::vector<Box> poses_in(const Image& image, std::int32_t height, bool is_animation) {
  for (std::int32_t count = std::min(image.size.x / 8, most_frames); count > 1; --count) {
    const std::int32_t width = image.size.x / count;
    if (image.size.x % count != 0 || 3 * width < height) continue;
    std::vector<Box> cells = filled_cells(image, {width, height});
    if (are_poses(image, cells, is_animation)) return cells;
  }
  return {};
}

}  // namespace

FoundFrames find_frames(const Image& image, const StripHints& hints) {
  const Vec2 size = image.size;
  const std::vector<Box> whole{{{}, size}};
  if (hints.is_tileset) return {whole, true};
  if (const auto cell = hints.frame_size; cell && size.x % cell->x == 0 && size.y % cell->y == 0) {
    // A name may also give the size of the whole image.
    if (*cell != size && (size.y == cell->y || size.x == cell->x || hints.is_animation))
      return {filled_cells(image, *cell)};
    return {whole, *cell != size};
  }
  if (size.x < 24) return {whole};  // Anything that repeats in so little room is a detail, like spikes.
  const std::int32_t rows = std::max(rows_of_figures(image), 1);
  if (hints.is_animation) {
    for (const std::int32_t count : {rows, 1}) {
      if (size.y % count != 0) continue;
      if (auto poses = poses_in(image, size.y / count, true); !poses.empty()) return {std::move(poses)};
    }
    const bool is_squares = size.y >= 16 && size.x % size.y == 0 && size.x >= 3 * size.y;
    return {is_squares ? filled_cells(image, {size.y, size.y}) : whole};
  }
  if (rows > 1) return {whole, true};
  const std::vector<Box> poses = poses_in(image, size.y, false);
  return {poses.empty() ? whole : poses};
}

std::optional<Box> opaque_box(const Image& image, const Box& frame) {
  std::optional<Box> box;
  const Box inside{{std::max(frame.min.x, 0), std::max(frame.min.y, 0)},
                   {std::min(frame.max.x, image.size.x), std::min(frame.max.y, image.size.y)}};
  each_pixel_of(inside, [&](Vec2 at) {
    if (is_inked(image.at(at))) box = united(box.value_or(Box{at, at}), box_at(at, {1, 1}));
  });
  return box;
}

}  // namespace shadowbox
