#pragma once

#include <vector>

#include "core/scene/speeds.hpp"

namespace shadowbox {

/// What a tick may change about the player or a pushable.
struct Mover {
  Vec2 position;
  Velocity velocity;
  /// In ten-thousandths of a pixel.
  Vec2 carry;
  std::uint8_t frame = 0;
  /// It was crushed.
  bool gone = false;

  bool operator==(const Mover&) const = default;
};

/// What a platformer remembers of its player.
struct Controller {
  /// Above 0 while it may jump.
  std::int32_t ground = 0;
  /// Above 0 while a press of jump is remembered.
  std::int32_t asked = 0;
  /// Ticks for which it is not steered.
  std::int32_t lock = 0;
  std::int32_t air_jumps = 0;
  bool jump_held = false;
  bool climbing = false;
  /// The last launch was a spring's.
  bool sprung = false;

  bool operator==(const Controller&) const = default;
};

/// How the player came to be in the air. It is only told, and no rule reads it.
struct Flight {
  enum class Cause : std::uint8_t { start, ledge, launch };

  Cause cause = Cause::start;
  /// 0 on the ground.
  std::int32_t ticks = 0;

  bool operator==(const Flight&) const = default;
};

/// All that a tick changes. Whatever a later tick reads must be among its ruleset's `variables()`.
struct State {
  /// In file order.
  std::vector<Mover> movers;
  Facing facing = Facing::right;
  bool walking = false;
  bool lost = false;
  Controller controller;
  Flight flight;

  /// Ticks since every path was last at its start, and from that each team's offset.
  std::int64_t clock = 0;
  std::vector<Vec2> offsets;
  /// A bit for each pickup, and how many are set.
  std::vector<std::uint64_t> taken;
  std::uint32_t taken_count = 0;

  bool is_taken(std::uint32_t pickup) const { return (taken[pickup / 64] >> pickup % 64 & 1U) != 0; }
  void set_taken(std::uint32_t pickup, bool wanted) {
    if (is_taken(pickup) == wanted) return;
    taken[pickup / 64] ^= std::uint64_t{1} << pickup % 64;
    taken_count = wanted ? taken_count + 1 : taken_count - 1;
  }
  bool operator==(const State&) const = default;
};

}  // namespace shadowbox
