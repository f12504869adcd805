#pragma once

// How boxes are spread out, which decides the axis to sort them on.

#include <shadowbox/geometry.hpp>

#include <cstdint>

#include "core/geometry/broad_phase/radix_sort.hpp"

namespace shadowbox {

constexpr std::int32_t centre(const Box& box, Axis axis) {
  return static_cast<std::int32_t>((std::int64_t{box.min[axis]} + box.max[axis]) / 2);
}

constexpr int size_bits(const Box& box, Axis axis) { return distance_bits(box.min[axis], box.max[axis]); }

/// A place in a list of `count`: scattered, so as not to fall in step with rows, but always the same.
constexpr std::size_t sampled(std::uint32_t draw, std::size_t count) {
  return static_cast<std::size_t>(std::uint64_t{draw * draw * 0x9E3779B9U} * count >> 32);
}

/// The axis on which boxes lie further apart for their size, so that their shadows overlap less. It is judged
/// from a sample, and in bits, so that outliers count for little. `nth_box(i)` takes any i below `count`.
template <class NthBox>
Axis sparser_axis(std::size_t count, NthBox&& nth_box) {
  const auto apart = [](const Box& a, const Box& b, Axis axis) {
    const int size = std::max(size_bits(a, axis), size_bits(b, axis));
    return std::max(distance_bits(centre(a, axis), centre(b, axis)) - size, -1);
  };
  int lead_of_x = 0;
  for (std::uint32_t draw = 0; draw < (count > 64 ? 64 : 16); draw += 2) {
    const Box a = nth_box(sampled(draw, count));
    const Box b = nth_box(sampled(draw + 1, count));
    lead_of_x += apart(a, b, Axis::x) - apart(a, b, Axis::y);
  }
  return lead_of_x >= 0 ? Axis::x : Axis::y;
}

}  // namespace shadowbox
