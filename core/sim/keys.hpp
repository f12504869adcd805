#pragma once

#include <shadowbox/scene.hpp>

namespace shadowbox {

/// The keys held for one tick, in one byte, which is quick to pass and small in a long run.
struct Keys {
  bool up : 1 = false;
  bool down : 1 = false;
  bool left : 1 = false;
  bool right : 1 = false;
  bool jump : 1 = false;
  /// No built-in model reads it.
  bool action : 1 = false;

  bool any() const { return *this != Keys{}; }
  bool any_arrow() const { return up || down || left || right; }
  /// The first that is held, in the order up, down, left, right. Needs `any_arrow()`.
  Facing first() const {
    if (up || down) return up ? Facing::up : Facing::down;
    return left ? Facing::left : Facing::right;
  }
  /// Opposite keys cancel.
  Vec2 direction() const { return {(right ? 1 : 0) - (left ? 1 : 0), (down ? 1 : 0) - (up ? 1 : 0)}; }

  Keys operator|(Keys other) const {
    return with(other, [](bool a, bool b) { return a || b; });
  }
  Keys operator^(Keys other) const {
    return with(other, [](bool a, bool b) { return a != b; });
  }
  Keys without(Keys other) const {
    return with(other, [](bool a, bool b) { return a && !b; });
  }
  Keys with(Keys other, bool (*join)(bool, bool)) const {
    return {join(up, other.up),       join(down, other.down), join(left, other.left),
            join(right, other.right), join(jump, other.jump), join(action, other.action)};
  }
  bool operator==(const Keys&) const = default;
};

constexpr Vec2 direction_of(Facing facing) {
  if (facing == Facing::left || facing == Facing::right) return {facing == Facing::left ? -1 : 1, 0};
  return {0, facing == Facing::up ? -1 : 1};
}

/// Of a direction that is not zero. X wins on a diagonal.
constexpr Facing facing_of(Vec2 direction) {
  if (direction.x != 0) return direction.x < 0 ? Facing::left : Facing::right;
  return direction.y < 0 ? Facing::up : Facing::down;
}

/// The keys of one tick as a number below 64: up is 1, down 2, left 4, right 8, jump 16 and action 32.
using KeySet = std::uint8_t;
/// Those below this are all that a built-in model tells apart.
inline constexpr KeySet key_sets = 32;
/// Those below this hold only arrows.
inline constexpr KeySet arrow_sets = 16;

constexpr Keys keys_in(KeySet set) {
  return {(set & 1U) != 0, (set & 2U) != 0,  (set & 4U) != 0,
          (set & 8U) != 0, (set & 16U) != 0, (set & 32U) != 0};
}

constexpr KeySet key_set_of(Keys keys) {
  return static_cast<KeySet>((keys.up ? 1 : 0) | (keys.down ? 2 : 0) | (keys.left ? 4 : 0) |
                             (keys.right ? 8 : 0) | (keys.jump ? 16 : 0) | (keys.action ? 32 : 0));
}

/// A bit for each key set.
using KeySets = std::uint64_t;

constexpr KeySets only(unsigned set) { return KeySets{1} << set; }
constexpr KeySets key_sets_of(std::initializer_list<KeySet> sets) {
  KeySets bits = 0;
  for (const KeySet set : sets) bits |= only(set);
  return bits;
}

}  // namespace shadowbox
