#include <numeric>

#include "core/geometry/boxes.hpp"
#include "core/geometry/shape.hpp"
#include "core/geometry/wide.hpp"
#include "tests/support/reference.hpp"

namespace shadowbox {
namespace {

/// The line a x + b y + c = 0, or the point (a / c, b / c) with c positive.
struct Triple {
  Wide a = 0;
  Wide b = 0;
  Wide c = 0;
};

Triple cross_product(const Triple& u, const Triple& v) {
  return {u.b * v.c - u.c * v.b, u.c * v.a - u.a * v.c, u.a * v.b - u.b * v.a};
}

/// The outline's edges, each positive on its inner side.
std::vector<Triple> edges_of(const Placed& placed) {
  std::vector<Vec2> points = corners(placed);
  std::int64_t area = 0;
  for (std::size_t i = 0; i < points.size(); ++i) area += cross(points[i], points[(i + 1) % points.size()]);
  if (area < 0) std::ranges::reverse(points);
  std::vector<Triple> edges;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 next = points[(i + 1) % points.size()];
    edges.push_back(cross_product({points[i].x, points[i].y, 1}, {next.x, next.y, 1}));
  }
  return edges;
}

Wide side(const Triple& line, const Triple& point) {
  return line.a * point.a + line.b * point.b + line.c * point.c;
}

}  // namespace

bool overlap_by_clipping(const Placed& a, const Placed& b) {
  std::vector<Triple> edges = edges_of(a);
  for (const Triple& edge : edges_of(b)) edges.push_back(edge);
  // The corners of what is left are the crossings of two edges that no edge cuts off.
  std::vector<Triple> left;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Triple point = cross_product(edges[i], edges[j]);
      if (point.c < 0) point = {-point.a, -point.b, -point.c};
      const auto keeps = [&](const Triple& edge) { return side(edge, point) >= 0; };
      if (point.c != 0 && std::ranges::all_of(edges, keeps)) left.push_back(point);
    }
  }
  // It has area unless all its corners lie on one edge.
  return std::ranges::all_of(edges, [&](const Triple& edge) {
    return std::ranges::any_of(left, [&](const Triple& point) { return side(edge, point) > 0; });
  });
}

}  // namespace shadowbox
