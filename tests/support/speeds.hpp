#pragma once

#include <ostream>
#include <shadowbox/scene.hpp>

namespace shadowbox {

constexpr TickSpeed hundredths(std::int64_t count) { return TickSpeed::from_fine(count * 100); }
constexpr StartVelocity hundredths(Vec2 counts) { return {hundredths(counts.x), hundredths(counts.y)}; }

/// Adds a third and a fourth decimal to each of the four rules that are a `TickSpeed`.
template <class Digits>
void add_decimals(Rules& rules, Digits digits) {
  for (TickSpeed* speed : {&rules.step, &rules.gravity, &rules.jump, &rules.max_fall})
    *speed = TickSpeed::from_fine(speed->fine() + digits());
}

inline void PrintTo(TickSpeed speed, std::ostream* out) { *out << speed.pixels(); }

}  // namespace shadowbox
