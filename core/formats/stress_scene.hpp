#pragma once

#include <shadowbox/scene.hpp>
#include <string_view>

namespace shadowbox {

/// The preset's name. `stress-N` has N bodies.
inline constexpr std::string_view stress_name = "stress";
inline constexpr std::int32_t usual_stress_bodies = 10'000;

/// A `swept` scene of exactly this many bodies, always the same and always as crowded: a player, one drifting
/// ball in twenty, and 16 px wall tiles in runs.
Scene stress_scene(std::int32_t bodies);

}  // namespace shadowbox
