// The state variables and the ranges that the models share.
#pragma once

#include <initializer_list>
#include <optional>

#include "core/sim/state_variable.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

using RangesOf = decltype(StateVariable::ranges);

/// One axis of a pair that each mover has.
template <auto Part, Axis Along>
constexpr StateVariable mover_variable(std::string_view name, std::string_view unit, StateVariable::Type type,
                                       RangesOf ranges) {
  return {name,
          unit,
          type,
          StateVariable::Owner::mover,
          ranges,
          [](const State& state, std::uint32_t slot) -> std::int64_t {
            return (state.movers[slot].*Part)[Along];
          },
          [](const World&, State& state, std::uint32_t slot, std::int64_t value) {
            auto& part = (state.movers[slot].*Part)[Along];
            part = static_cast<std::decay_t<decltype(part)>>(value);
          },
          Along};
}

template <Axis Along>
constexpr StateVariable position_variable(RangesOf ranges) {
  return mover_variable<&Mover::position, Along>(Along == Axis::x ? "x" : "y", "px",
                                                 StateVariable::Type::position, ranges);
}

template <Axis Along>
constexpr StateVariable velocity_variable(RangesOf ranges) {
  return mover_variable<&Mover::velocity, Along>(Along == Axis::x ? "x speed" : "y speed", "px/tick",
                                                 StateVariable::Type::speed, ranges);
}

template <Axis Along>
constexpr StateVariable carry_variable(RangesOf ranges) {
  return mover_variable<&Mover::carry, Along>(Along == Axis::x ? "x carry" : "y carry", "px",
                                              StateVariable::Type::speed, ranges);
}

/// A flag, unless `can_be_set` is false.
inline Range flag_range(bool can_be_set) { return {0, can_be_set ? 1 : 0}; }

inline constexpr StateVariable lost_variable{
    .name = "lost",
    .type = StateVariable::Type::flag,
    .ranges = [](const World& world, Axis) { return std::vector{flag_range(world.can_be_lost())}; },
    .get = [](const State& state, std::uint32_t) -> std::int64_t { return state.lost ? 1 : 0; },
    .set = [](const World&, State& state, std::uint32_t, std::int64_t value) { state.lost = value != 0; }};

inline constexpr StateVariable taken_variable{
    .name = "taken",
    .type = StateVariable::Type::flag,
    .owner = StateVariable::Owner::pickup,
    .ranges = [](const World& world,
                 Axis) { return std::vector(world.parts().pickups().size(), flag_range(true)); },
    .get = [](const State& state, std::uint32_t pickup) -> std::int64_t {
      return state.is_taken(pickup) ? 1 : 0;
    },
    .set = [](const World&, State& state, std::uint32_t pickup,
              std::int64_t value) { state.set_taken(pickup, value != 0); }};

inline constexpr StateVariable clock_variable{
    .name = "path clock",
    .unit = "ticks",
    .owner = StateVariable::Owner::scene,
    .ranges =
        [](const World& world, Axis) {
          return std::vector<Range>{{0, world.parts().period() - 1}};
        },
    .get = [](const State& state, std::uint32_t) { return state.clock; },
    .set = [](const World& world, State& state, std::uint32_t,
              std::int64_t value) { world.parts().set_clock(state, value); }};

inline constexpr StateVariable crushed_variable{
    .name = "crushed",
    .type = StateVariable::Type::flag,
    .owner = StateVariable::Owner::mover,
    .ranges =
        [](const World& world, Axis) {
          std::vector ranges(world.movers().size(), flag_range(!world.parts().teams().empty()));
          ranges[world.slot(world.player())] = {};
          return ranges;
        },
    .get = [](const State& state, std::uint32_t slot) -> std::int64_t {
      return state.movers[slot].gone ? 1 : 0;
    },
    .set = [](const World&, State& state, std::uint32_t slot,
              std::int64_t value) { state.movers[slot].gone = value != 0; }};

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
std::int32_t grid_of(const World& world, Axis axis, std::int32_t (*pixels)(FineSpeed));

/// On a grid and inside the field, or as far outside as the body starts.
Range position_range(const World& world, BodyIndex body, Axis axis, std::int32_t grid);

/// The greatest number that all of those which are given are multiples of, and at least 1.
FineSpeed grain_of(std::initializer_list<std::optional<FineSpeed>> speeds);

/// The fractions that are left over from speeds which are all multiples of `grain`.
Range carry_range(FineSpeed grain);

/// Whether the player's velocity on an axis that it steers depends on the last tick's.
bool has_inertia(const World& world);

// For an axis on which the player is steered, and the rest drift.
std::vector<Range> swept_positions(const World& world, Axis axis);
std::vector<Range> drift_velocities(const World& world, Axis axis);
std::vector<Range> steady_carries(const World& world, Axis axis);

/// Of a ball under its own rules.
inline constexpr Range any_speed{-max_speed, max_speed};

}  // namespace shadowbox
