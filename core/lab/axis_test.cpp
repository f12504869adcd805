#include "core/lab/axis_test.hpp"

#include <algorithm>
#include <limits>

namespace shadowbox {
namespace {

using AxisSource = TestedAxis::Source;

constexpr double for_ever = std::numeric_limits<double>::infinity();

/// It divides, so that a level or an upright direction comes out as exactly 1.
Point direction_of(Point line) {
  return line == Point{} ? Point{1, 0} : Point{line.x / length(line) + 0.0, line.y / length(line) + 0.0};
}

/// How far an edge's line is from the middle of the other shape.
double distance_of_edge(const LabPair& pair, const TestedAxis& axis) {
  return std::abs(dot(pair[1 - axis.owner].centre - axis.from, axis.shadows.axis));
}

std::vector<TestedAxis> edge_axes(const LabPair& pair) {
  std::vector<TestedAxis> axes;
  for (std::size_t owner = 0; owner < pair.size(); ++owner) {
    const std::vector<Point>& corners = pair[owner].corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point to = corners[(i + 1) % corners.size()];
      const Point normal = direction_of(perpendicular(to - corners[i]));
      const TestedAxis axis{shadows_on(pair, normal), AxisSource::edge, owner, i, corners[i], to};
      const auto parallel = std::ranges::find_if(axes, [normal](const TestedAxis& known) {
        return std::abs(dot(perpendicular(known.shadows.axis), normal)) < 1e-12;
      });
      if (parallel == axes.end()) {
        axes.push_back(axis);
      } else if (parallel->owner == owner &&
                 distance_of_edge(pair, axis) < distance_of_edge(pair, *parallel) - 1e-9) {
        // A gap runs along the one that faces the other shape.
        *parallel = axis;
      }
    }
  }
  // Two segments on one line have no normal with a gap, however far apart they are.
  if (axes.size() == 1 && !pair[0].is_circle() && !pair[1].is_circle()) {
    TestedAxis along = axes[0];
    along.source = AxisSource::along;
    along.shadows = shadows_on(pair, direction_of(along.to - along.from));
    axes.push_back(along);
  }
  return axes;
}

/// From a circle's centre to the other shape's nearest corner or centre, once A has moved this far.
TestedAxis circle_axis(const LabPair& pair, Point moved = {}) {
  const std::size_t other = pair[0].is_circle() ? 1 : 0;
  const Point centre = pair[1 - other].centre + (other == 1 ? moved : moved * -1);
  TestedAxis axis{.source = AxisSource::centres, .owner = other, .from = pair[other].centre, .to = centre};
  if (const std::vector<Point>& corners = pair[other].corners; !corners.empty()) {
    const auto nearest =
        std::ranges::min_element(corners, {}, [centre](Point corner) { return length(corner - centre); });
    axis.source = AxisSource::corner;
    axis.corner = static_cast<std::size_t>(nearest - corners.begin());
    axis.from = *nearest;
  }
  axis.shadows = shadows_on(pair, direction_of(axis.to - axis.from));
  return axis;
}

Ends times_on(const Shadows& shadows, Point move) {
  const double speed = dot(move, shadows.axis);
  if (std::abs(speed) <= 1e-12 * length(move))
    return shadows.overlaps() ? Ends{-for_ever, for_ever} : Ends{for_ever, -for_ever};
  const double first = (shadows.b.min - shadows.a.max) / speed;
  const double last = (shadows.b.max - shadows.a.min) / speed;
  return {std::min(first, last) + 0.0, std::max(first, last) + 0.0};
}

/// A circle's axis swings as it moves. These are the ones that it has as it comes to a corner, passes it and
/// leaves it.
std::vector<TimedAxis> swinging_axes(const LabPair& pair, Point move) {
  std::vector<TimedAxis> axes;
  const auto add_at = [&](double time) {
    const TestedAxis axis = circle_axis(pair, move * time);
    axes.push_back({axis, times_on(axis.shadows, move)});
  };
  add_at(0);
  if (move == Point{}) return axes;
  const std::size_t other = pair[0].is_circle() ? 1 : 0;
  const double reach = pair[0].radius + pair[1].radius;
  const Point way = other == 1 ? move : move * -1;
  for (const Point corner : pair[other].is_circle() ? std::vector{pair[other].centre} : pair[other].corners) {
    const Point offset = corner - pair[1 - other].centre;
    const double nearest = dot(offset, way) / dot(way, way);
    const double miss = length(offset - way * nearest);
    const double half = miss < reach ? std::sqrt(reach * reach - miss * miss) / length(way) : 0;
    add_at(nearest - half);
    add_at(nearest + half);
  }
  return axes;
}

}  // namespace

Shadows shadows_on(const LabPair& pair, Point axis) {
  Shadows shadows{axis, pair[0].shadow(axis), pair[1].shadow(axis), 0, true};
  Ends& a = shadows.a;
  const Ends& b = shadows.b;
  // A slant cannot be held exactly. Ends this near to each other touch.
  const double rounding = shadows.is_slanted() ? 1e-9 : 0;
  if (std::abs(a.max - b.min) < rounding) a.max = b.min;
  if (std::abs(a.min - b.max) < rounding) a.min = b.max;
  shadows.shared = std::min(a.max, b.max) - std::max(a.min, b.min);
  // A segment's shadow may have no length to share, even well inside the other.
  if (gap_of(shadows) < 0) shadows.shared = std::max(shadows.shared, std::numeric_limits<double>::min());
  return shadows;
}

double gap_of(const Shadows& shadows) {
  return std::max(shadows.b.min - shadows.a.max, shadows.a.min - shadows.b.max);
}

AxisTest::AxisTest(const LabPair& pair) : axes(edge_axes(pair)) {
  if (pair[0].is_circle() || pair[1].is_circle()) axes.push_back(circle_axis(pair));
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (!first_gap && !axes[i].shadows.overlaps()) first_gap = i;
    if (gap_of(axes[i].shadows) > gap()) best = i;
  }
}

LabPair closest_pieces(const LabPair& pair) {
  if (!pair[0].is_concave() && !pair[1].is_concave()) return pair;
  LabPair closest = pair;
  double least = for_ever;
  const std::vector<LabShape> others = pair[1].pieces();
  for (const LabShape& a : pair[0].pieces()) {
    for (const LabShape& b : others) {
      const double gap = AxisTest({a, b}).gap();
      if (gap < least) closest = {a, b};
      least = std::min(least, gap);
    }
  }
  return closest;
}

MovingTest::MovingTest(const LabPair& pair, Point move) : times{-for_ever, for_ever} {
  for (const TestedAxis& axis : edge_axes(pair)) axes.push_back({axis, times_on(axis.shadows, move)});
  if (pair[0].is_circle() || pair[1].is_circle()) {
    // Only the last to begin and the first to end can narrow what the ranges share.
    const std::vector<TimedAxis> swinging = swinging_axes(pair, move);
    const auto coming =
        std::ranges::max_element(swinging, {}, [](const TimedAxis& each) { return each.times.min; });
    const auto leaving =
        std::ranges::min_element(swinging, {}, [](const TimedAxis& each) { return each.times.max; });
    axes.push_back(*coming);
    if (leaving != coming) axes.push_back(*leaving);
  }
  for (const TimedAxis& each : axes)
    times = {std::max(times.min, each.times.min), std::min(times.max, each.times.max)};
}

LabPair first_pieces_to_meet(const LabPair& pair, Point move) {
  LabPair first = closest_pieces(pair);
  double earliest = for_ever;
  const std::vector<LabShape> others = pair[1].pieces();
  for (const LabShape& a : pair[0].pieces()) {
    for (const LabShape& b : others) {
      const MovingTest test({a, b}, move);
      if (!test.hits() || test.times.min >= earliest) continue;
      first = {a, b};
      earliest = test.times.min;
    }
  }
  return first;
}

bool passes_through(const LabPair& pair, Point move) {
  const auto is_clear = [&](Point by) {
    return AxisTest(closest_pieces({pair[0].moved(by), pair[1]})).gap() >= 0;
  };
  return is_clear({}) && is_clear(move) && MovingTest(first_pieces_to_meet(pair, move), move).hits();
}

}  // namespace shadowbox
