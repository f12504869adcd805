#pragma once

#include "core/sim/world.hpp"

#include <cmath>

namespace shadowbox {

class World;

/// Every `stride`th number from `low` to `high`.
struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::int64_t stride = 1;
};

/// A number of the state that a tick may change and a later tick may read. The search's key, the inspector,
/// the plots and what-if know of no others.
struct StateVariable {
  /// A `speed` is in hundredths.
  enum class Type : std::uint8_t { position, speed, count, facing };

  std::string_view name;
  std::string_view unit;
  Type type = Type::count;
  /// All that it can be in a simplified state that play reaches: for each mover, or else for the player
  /// alone.
  std::vector<Range> (*ranges)(const World&, Axis) = nullptr;

  // Where it is, if each mover has one.
  Vec2 Mover::*part = nullptr;
  Axis axis = Axis::x;
  // Otherwise it is the player's.
  std::int32_t (*get)(const State&) = nullptr;
  void (*set)(State&, std::int32_t) = nullptr;

  bool is_of_each_mover() const { return part != nullptr; }
  std::int32_t value(const State& state, std::uint32_t slot) const {
    return is_of_each_mover() ? (state.movers[slot].*part)[axis] : get(state);
  }
  /// In its unit.
  double amount(std::int32_t held) const { return type == Type::speed ? held / 100.0 : held; }
  std::int32_t held(double in_unit) const {
    return static_cast<std::int32_t>(std::lround(type == Type::speed ? in_unit * 100 : in_unit));
  }
  /// "2.5 px/tick", "left".
  std::string text(std::int32_t held) const;
};

}  // namespace shadowbox
