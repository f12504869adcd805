#include "core/scene/free_spot.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

/// Positions from `min` to `max`, both included, and the nearest of them to the one wanted.
struct Region {
  Vec2 min;
  Vec2 max;
  Vec2 nearest;
  std::int64_t squared_distance = 0;

  bool operator<(const Region& other) const {
    return std::tie(squared_distance, min.y, min.x) >
           std::tie(other.squared_distance, other.min.y, other.min.x);
  }
};

Region region_between(Vec2 min, Vec2 max, Vec2 wanted) {
  const Vec2 nearest{std::clamp(wanted.x, min.x, max.x), std::clamp(wanted.y, min.y, max.y)};
  return {min, max, nearest, dot(nearest - wanted, nearest - wanted)};
}

/// The positions at which two convex shapes overlap form a convex set, so the corners speak for all.
bool blocks_all(const Placed& solid, const Shape& shape, const Region& region) {
  const std::array<Vec2, 4> corners{region.min, region.max, Vec2{region.min.x, region.max.y},
                                    Vec2{region.max.x, region.min.y}};
  return std::ranges::all_of(corners, [&](Vec2 corner) { return overlap({&shape, corner}, solid); });
}

}  // namespace

std::optional<Vec2> free_spot(const Scene& scene, const Shape& shape, Vec2 wanted) {
  constexpr std::size_t most_tests = 20'000'000;
  constexpr std::size_t most_regions = 2'000'000;
  const Vec2 first = Vec2{} - shape.bounds().min;
  const Vec2 last = within_limits(scene.field.size - shape.bounds().max);
  if (last.x < first.x || last.y < first.y) return std::nullopt;
  std::vector<Placed> solids;
  std::vector<Box> boxes;
  for (const Body& body : scene.bodies) {
    if (is_solid(body.kind)) boxes.push_back(solids.emplace_back(at_start(body)).bounds());
  }
  BoxIndex index;
  index.assign(boxes);

  // Halves the nearest region until a position is free or one solid blocks all of it.
  std::priority_queue<Region> regions;
  regions.push(region_between(first, last, wanted));
  for (std::size_t tests = 0; !regions.empty() && tests < most_tests && regions.size() < most_regions;) {
    const Region region = regions.top();
    regions.pop();
    const Placed placed{&shape, region.nearest};
    bool free = true;
    bool hopeless = false;
    index.search(placed.bounds(), [&](std::uint32_t number) {
      const Placed& solid = solids[number];
      tests += 1 + solid.shape->points().size();
      if (hopeless || !overlap(placed, solid)) return;
      free = false;
      hopeless = blocks_all(solid, shape, region);
    });
    if (free) return region.nearest;
    if (hopeless) continue;
    const Vec2 span = region.max - region.min;
    const Axis axis = span.x >= span.y ? Axis::x : Axis::y;
    regions.push(region_between(region.min, region.max - along(axis, (span[axis] + 1) / 2), wanted));
    regions.push(region_between(region.min + along(axis, span[axis] / 2 + 1), region.max, wanted));
  }
  return std::nullopt;
}

}  // namespace shadowbox
