#pragma once

#include "core/scene/bodies.hpp"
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
  /// A `speed` is in ten-thousandths.
  enum class Type : std::uint8_t { position, speed, count, flag, facing };
  /// Each mover or each pickup has one, or else there is just one.
  enum class Owner : std::uint8_t { mover, pickup, player, scene };

  std::string_view name;
  std::string_view unit;
  Type type = Type::count;
  Owner owner = Owner::player;
  /// For each that has one, all that it can be in a simplified state that play reaches. A range of one value
  /// says that no tick reads it in this world.
  std::vector<Range> (*ranges)(const World&, Axis) = nullptr;
  /// `which` is the mover's slot or the pickup's number.
  std::int64_t (*get)(const State&, std::uint32_t which) = nullptr;
  void (*set)(const World&, State&, std::uint32_t which, std::int64_t) = nullptr;
  Axis axis = Axis::x;
  bool always_shown = false;

  /// Whether it says something of this mover in this world.
  bool describes(const World& world, BodyIndex mover) const;
  /// Of a mover that it describes.
  std::int64_t value(const State& state, std::uint32_t slot) const {
    return get(state, owner == Owner::mover ? slot : 0);
  }
};

}  // namespace shadowbox
