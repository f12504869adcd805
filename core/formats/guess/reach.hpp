// Where a player gets to in a floor plan. It is coarse: the player is one square, and nothing moves or hurts.
#pragma once

#include "core/formats/guess/floor_plan.hpp"

namespace shadowbox {

/// The marks that the floods read. A caller may use the higher bits.
namespace terrain {
inline constexpr FloorPlan::Marks solid = 1;
/// It can be stood on, and passed through.
inline constexpr FloorPlan::Marks ledge = 2;
inline constexpr FloorPlan::Marks ladder = 4;
/// On it or in it, a jump is twice as great.
inline constexpr FloorPlan::Marks spring = 8;
}  // namespace terrain

/// In squares.
struct JumpReach {
  std::int32_t rise = 0;
  /// To the sides. Each square of a fall gives one back, up to this many.
  std::int32_t drift = 0;
};

/// The squares that can be walked to from one when seen from above, less those that are `seen` already. They
/// are then marked there, by their index.
std::vector<Vec2> walk_from(const FloorPlan& plan, Vec2 start, std::vector<bool>& seen);

/// By index, whether each square can be run, jumped or fallen to when things fall one step along `down`.
std::vector<bool> jump_from(const FloorPlan& plan, Vec2 start, Vec2 down, JumpReach jump);

}  // namespace shadowbox
