#pragma once

#include <span>
#include <vector>

#include "core/scene/speeds.hpp"

namespace shadowbox {

inline constexpr std::size_t max_path_points = 1000;
inline constexpr FineSpeed max_path_speed = 64 * fine_pixel;

Result<void> check_path(std::span<const Vec2> path);
/// A body that loses its path loses its speed too.
void set_path(Body& body, std::vector<Vec2> path);

/// The way that a body with a path goes: to and fro, or round and round if it ends where it began.
class Route {
 public:
  explicit Route(std::span<const Vec2> path);

  /// From (0, 0), with no leg of length 0.
  const std::vector<Vec2>& points() const { return points_; }
  bool stands_still() const { return points_.size() == 1; }
  bool is_loop() const { return points_.back() == Vec2{}; }
  /// The pixels after which the body is back at its start, and goes the same way again.
  std::int64_t lap() const { return distances_.back() * (is_loop() ? 1 : 2); }
  /// The ticks after which all repeats.
  std::int64_t period(FineSpeed speed) const;
  /// The offset from the body's position after this many ticks, up to 2^40.
  Vec2 offset_after(std::int64_t ticks, FineSpeed speed) const;

 private:
  std::vector<Vec2> points_{{}};
  /// From the start to each point.
  std::vector<std::int64_t> distances_{0};
};

}  // namespace shadowbox
