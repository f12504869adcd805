#include "core/geometry/broad_phase/strips.hpp"

#include <array>
#include <utility>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/spread.hpp"

namespace shadowbox {
namespace {

using Sample = std::array<Box, 31>;

int median_size_bits(const Sample& sample, Axis axis) {
  std::array<int, std::tuple_size_v<Sample>> sizes;
  std::ranges::transform(sample, sizes.begin(), [axis](const Box& box) { return size_bits(box, axis); });
  std::ranges::nth_element(sizes, sizes.begin() + sizes.size() / 2);
  return sizes[sizes.size() / 2];
}

/// Whether a box shares its stretch of band with over ten others, on average. It counts the boxes of a sample
/// that share theirs with an earlier one.
bool crowded(std::span<const Box> boxes, const Strips& strips, int stretch_bits) {
  constexpr std::size_t draws = 1024;
  if (boxes.size() < 4 * draws) return false;
  std::array<std::uint32_t, 4 * draws> seen{};
  std::size_t repeats = 0;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    const Vec2 corner = boxes[draw * boxes.size() / draws].min;
    const auto stretch = static_cast<std::uint32_t>(corner[strips.length] >> stretch_bits);
    const std::uint32_t hash =
        ((strips.band(corner[across(strips.length)]) << 16) + stretch) * 0x9E3779B9U + 1;
    if (std::exchange(seen[hash >> 20], hash) == hash) ++repeats;
  }
  return repeats * boxes.size() > 10 * draws * draws / 2;
}

}  // namespace

Strips choose_strips(std::span<const Box> boxes) {
  Sample sample;
  Box bounds = boxes[0];
  for (std::uint32_t draw = 0; draw < sample.size(); ++draw) {
    sample[draw] = boxes[sampled(draw, boxes.size())];
    bounds = united(bounds, sample[draw]);
  }
  Strips strips{sparser_axis(boxes.size(), [&](std::size_t i) { return boxes[i]; })};
  const Axis width = across(strips.length);
  // At 8 to 16 boxes wide, few boxes are in two strips. In a crowd it pays more to have fewer neighbours.
  strips.width_bits = std::min(median_size_bits(sample, width) + 3, 31);
  if (crowded(boxes, strips, std::min(median_size_bits(sample, strips.length), 31))) --strips.width_bits;
  // Many strips scatter slowly, and long ones leave the cache.
  const int band_bits = std::max(size_bits(bounds, width) - strips.width_bits, 0);
  while (strips.count < 1U << band_bits && std::size_t{32} * strips.count * strips.count < boxes.size())
    strips.count *= 2;
  return strips;
}

}  // namespace shadowbox
