#include "core/scene/route.hpp"

#include <algorithm>
#include <numeric>

#include "core/geometry/wide.hpp"

namespace shadowbox {

Result<void> check_path(std::span<const Vec2> path) {
  if (path.size() > max_path_points)
    return Error{"found " + std::to_string(path.size()) + " points, expected at most 1,000"};
  if (std::ranges::any_of(path, [](Vec2 point) { return within_limits(point) != point; }))
    return Error{"a point is beyond the limit of ±1,000,000"};
  return {};
}

void set_path(Body& body, std::vector<Vec2> path) {
  body.path = std::move(path);
  if (body.path.empty()) body.speed = Body{}.speed;
}

Route::Route(std::span<const Vec2> path) {
  for (const Vec2 point : path) {
    const Vec2 leg = point - points_.back();
    if (leg == Vec2{}) continue;
    distances_.push_back(distances_.back() + floor_root(dot(leg, leg)));
    points_.push_back(point);
  }
}

std::int64_t Route::period(FineSpeed speed) const {
  return stands_still() ? 1 : lap() * fine_pixel / std::gcd(lap() * fine_pixel, speed);
}

Vec2 Route::offset_after(std::int64_t ticks, FineSpeed speed) const {
  if (stands_still()) return {};
  std::int64_t gone = ticks * speed / fine_pixel % lap();
  if (gone > distances_.back()) gone = lap() - gone;
  const auto end = static_cast<std::size_t>(std::lower_bound(distances_.begin() + 1, distances_.end(), gone) -
                                            distances_.begin());
  const std::int64_t part = gone - distances_[end - 1];
  const std::int64_t length = distances_[end] - distances_[end - 1];
  const Vec2 leg = points_[end] - points_[end - 1];
  return points_[end - 1] + Vec2{static_cast<std::int32_t>(leg.x * part / length),
                                 static_cast<std::int32_t>(leg.y * part / length)};
}

}  // namespace shadowbox
