#pragma once

// Shapes and the projection test. Everything is whole pixels, with Y pointing down.

#include <shadowbox/result.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace shadowbox {

enum class Axis : std::uint8_t { x, y };

struct Vec2 {
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr std::int32_t& operator[](Axis axis) { return axis == Axis::x ? x : y; }
  constexpr std::int32_t operator[](Axis axis) const { return axis == Axis::x ? x : y; }
  constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  constexpr Vec2 operator*(std::int32_t factor) const { return {x * factor, y * factor}; }
  bool operator==(const Vec2&) const = default;
};

/// The half-open interval [min, max): a shape's shadow on one axis.
struct Interval {
  std::int64_t min = 0;
  std::int64_t max = 0;

  bool operator==(const Interval&) const = default;
};

/// The length that two intervals share: 0 when they only touch, and minus the gap when they are apart.
constexpr std::int64_t shared_length(Interval a, Interval b) {
  return std::min(a.max, b.max) - std::max(a.min, b.min);
}

/// Covers [min.x, max.x) by [min.y, max.y).
struct Box {
  Vec2 min;
  Vec2 max;

  constexpr Vec2 size() const { return max - min; }
  bool operator==(const Box&) const = default;
};

constexpr bool overlap(const Box& a, const Box& b) {
  return a.max.x > b.min.x && a.min.x < b.max.x && a.max.y > b.min.y && a.min.y < b.max.y;
}

/// An angle is a whole number of these parts of a degree.
inline constexpr std::int64_t fine_degree = 10'000;

/// A box, a convex polygon or a circle, as offsets from a position.
class Shape {
 public:
  /// No extent, as a label has.
  Shape() = default;
  static Shape box(Vec2 size);
  /// Takes 3 to 64 points within ±1,000,000, in either winding, that are convex and have some area.
  /// It drops a point that repeats the one before, and a last point that repeats the first.
  static Result<Shape> polygon(std::vector<Vec2> points);

  /// Inscribed in the box of that side.
  static Shape circle(std::int32_t diameter);

  const Box& bounds() const { return bounds_; }
  /// Empty for a box or a circle.
  const std::vector<Vec2>& points() const { return points_; }
  /// The normals of the slanted edges: in point order, in lowest terms with x positive, without repeats.
  const std::vector<Vec2>& normals() const { return normals_; }
  bool is_polygon() const { return !points_.empty(); }
  bool is_circle() const { return round_; }
  bool is_box() const { return !is_polygon() && !is_circle(); }

  /// The unturned shape at this angle: clockwise about the middle of its bounds, in ten-thousandths of a
  /// degree. It is the convex shape round the turned corners, each at the nearest pixel, and every other
  /// member gives that.
  Shape turned(std::int64_t ten_thousandths) const;
  /// As it was made, so that turning and turning back loses nothing.
  const Shape& unturned() const;
  std::int64_t angle() const;

  bool operator==(const Shape& other) const;

 private:
  struct Turn;

  void take_points(std::vector<Vec2> points);

  Box bounds_;
  std::vector<Vec2> points_;
  std::vector<Vec2> normals_;
  bool round_ = false;
  std::shared_ptr<const Turn> turn_;
};

/// A shape at a position. The shape must outlive it.
struct Placed {
  const Shape* shape = nullptr;
  Vec2 position;

  Box bounds() const { return {shape->bounds().min + position, shape->bounds().max + position}; }
};

/// What to add to the ends of an interval for their true values.
struct Rounding {
  double min = 0;
  double max = 0;

  bool operator==(const Rounding&) const = default;
};

/// Two shapes' shadows on one axis. They are dot products with `axis`, so on a slanted axis they are pixels
/// times its length.
struct Projection {
  Vec2 axis;
  Interval a;
  Interval b;
  /// A circle's shadow on a slanted axis has no whole ends. They are rounded so that `overlaps` stays exact.
  Rounding a_rounding{};
  Rounding b_rounding{};

  bool overlaps() const { return shared_length(a, b) > 0; }
};

/// The shortest move of A that ends an overlap. Exactly, it is axis * depth / |axis|². With a circle
/// it may be longer than need be, by under a thousandth of a pixel.
struct PushOut {
  Vec2 axis;
  std::int64_t depth = 0;

  double x() const;
  double y() const;
};

struct Explanation {
  /// X, Y, then the slanted axes of A and of B, then a circle's own, ending at the first gap.
  std::vector<Projection> axes;
  /// Present when the shapes overlap.
  std::optional<PushOut> push_out;
};

/// Whether the shadows overlap on every axis. Shapes that only share an edge or a corner do not.
bool overlap(const Placed& a, const Placed& b);

/// The same test, with its working shown.
Explanation explain(const Placed& a, const Placed& b);

}  // namespace shadowbox
