#pragma once

#include <random>

#include "core/run/run.hpp"
#include "tests/support/speeds.hpp"

namespace shadowbox {

/// Seeded, and the same on every standard library.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  /// Both ends are included.
  std::int32_t between(std::int32_t low, std::int32_t high) {
    return low +
           static_cast<std::int32_t>(engine_() % static_cast<std::uint64_t>(std::int64_t{high} - low + 1));
  }
  std::size_t below(std::size_t count) { return engine_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  Vec2 point(std::int32_t low, std::int32_t high) { return {between(low, high), between(low, high)}; }

  /// A box or a convex polygon of up to this size.
  Shape shape(std::int32_t size);
  /// A small crowded scene with one player. Bodies may overlap and stick out of the field.
  Scene scene(Model model);
  /// A scene whose numbers are at or near the limits.
  Scene extreme_scene(Model model);
  /// A crowded scene with any of what format 2 brought.
  Scene rich_scene(Model model);
  /// Gives a scene such rules and parts. With `grain`, every new speed is a multiple of it.
  void enrich(Scene& scene, FineSpeed grain = 1);
  /// Arrows held for a few ticks at a time.
  std::vector<Keys> keys(std::size_t count);
  /// With Jump and Action too.
  std::vector<Keys> rich_keys(std::size_t count);

 private:
  Rules rules(Model model);

  std::mt19937_64 engine_;
};

inline constexpr std::array all_models{Model::classic, Model::swept, Model::platformer};

}  // namespace shadowbox
