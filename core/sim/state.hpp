#pragma once

#include <shadowbox/scene.hpp>

#include <vector>

namespace shadowbox {

/// What a tick may change about the player or a pushable.
struct Mover {
  Vec2 position;
  /// These two are in Speed units.
  Vec2 velocity;
  Vec2 carry;
  std::uint8_t frame = 0;

  bool operator==(const Mover&) const = default;
};

/// All that a tick changes. Whatever a later tick reads must be among its ruleset's `variables()`.
struct State {
  /// In file order.
  std::vector<Mover> movers;
  Facing facing = Facing::right;
  bool walking = false;
  /// Above 0 while a platformer's player may jump.
  std::int32_t ground = 0;

  bool operator==(const State&) const = default;
};

}  // namespace shadowbox
