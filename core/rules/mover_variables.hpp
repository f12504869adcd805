#pragma once

// The state variables that every mover has, and the ranges that the models share.

#include "core/sim/state_variable.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

using RangesOf = decltype(StateVariable::ranges);

constexpr StateVariable position_variable(Axis axis, RangesOf ranges) {
  return {axis == Axis::x ? "x" : "y", "px", StateVariable::Type::position, ranges, &Mover::position, axis};
}
constexpr StateVariable velocity_variable(Axis axis, RangesOf ranges) {
  return {axis == Axis::x ? "x speed" : "y speed",
          "px/tick",
          StateVariable::Type::speed,
          ranges,
          &Mover::velocity,
          axis};
}
constexpr StateVariable carry_variable(Axis axis, RangesOf ranges) {
  return {
      axis == Axis::x ? "x carry" : "y carry", "px", StateVariable::Type::speed, ranges, &Mover::carry, axis};
}

/// `range_of(body)` for each mover.
template <class RangeOf>
std::vector<Range> for_movers(const World& world, RangeOf range_of) {
  std::vector<Range> ranges;
  for (const BodyIndex body : world.movers()) ranges.push_back(range_of(body));
  return ranges;
}

/// A length that every position on an axis is a multiple of. A box moves by its whole speed or stops flush
/// against an edge, so it keeps to any grid that all the speeds and edges share. `pixels` gives a speed's
/// part.
std::int32_t grid_of(const World& world, Axis axis, std::int32_t (*pixels)(Speed));
/// On a grid and inside the field, or as far outside as the body starts.
Range position_range(const World& world, BodyIndex body, Axis axis, std::int32_t grid);
/// The fractions that are left over from speeds which are all multiples of `grain`.
Range carry_range(Speed grain);

// For an axis on which the player moves at its step, and the rest drift.
std::vector<Range> swept_positions(const World& world, Axis axis);
std::vector<Range> drift_velocities(const World& world, Axis axis);
std::vector<Range> steady_carries(const World& world, Axis axis);

}  // namespace shadowbox
