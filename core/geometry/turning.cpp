// Turns a shape with whole numbers alone, so that every platform rounds its corners alike.
#include <algorithm>

#include "core/geometry/boxes.hpp"
#include "core/geometry/shape.hpp"
#include "core/geometry/wide.hpp"

namespace shadowbox {

struct Shape::Turn {
  Shape unturned;
  std::int64_t angle = 0;
};

namespace {

/// Sines and cosines are held as multiples of its reciprocal.
constexpr Wide trig_one = Wide{1} << 60U;
constexpr Wide trig_pi = 3'622'009'729'038'561'421;
constexpr std::int64_t right_angle = 90 * fine_degree;

/// Up to a right angle, by Taylor's series. The values that can put a corner exactly between two pixels are
/// exact.
Wide fixed_sine(std::int64_t angle) {
  if (angle == right_angle / 3) return trig_one / 2;
  if (angle == right_angle) return trig_one;
  const Wide x = trig_pi * angle / (2 * Wide{right_angle});
  Wide sum = 0;
  for (Wide term = x, power = 1; term != 0; power += 2) {
    sum += term;
    term = -(term * x / trig_one * x / trig_one) / ((power + 1) * (power + 2));
  }
  return sum;
}

/// Each to the nearest pixel, with halves up.
std::vector<Vec2> turned_corners(const Shape& shape, std::int64_t angle) {
  const std::int64_t positive = (angle % (4 * right_angle) + 4 * right_angle) % (4 * right_angle);
  Wide sine = fixed_sine(positive % right_angle);
  Wide cosine = fixed_sine(right_angle - positive % right_angle);
  for (std::int64_t quarter = 0; quarter < positive / right_angle; ++quarter)
    cosine = -std::exchange(sine, cosine);
  const Vec2 twice_the_middle = shape.bounds().min + shape.bounds().max;
  const auto nearest = [](Wide twice) { return static_cast<std::int32_t>((twice + trig_one) >> 61U); };
  std::vector<Vec2> points = corners({&shape, {}});
  for (Vec2& point : points) {
    const Vec2 arm = point * 2 - twice_the_middle;
    point = {nearest(twice_the_middle.x * trig_one + arm.x * cosine - arm.y * sine),
             nearest(twice_the_middle.y * trig_one + arm.x * sine + arm.y * cosine)};
  }
  return points;
}

}  // namespace

Shape Shape::turned(std::int64_t ten_thousandths) const {
  const Shape& plain = unturned();
  if (ten_thousandths == 0) return plain;
  Shape shape = plain;
  shape.turn_ = std::make_shared<const Turn>(Turn{plain, ten_thousandths});
  if (plain.is_circle() || plain.bounds_ == Box{} || ten_thousandths % (4 * right_angle) == 0) return shape;
  std::vector<Vec2> points = turned_corners(plain, ten_thousandths);
  // A sliver whose corners round onto one line gets a pixel of thickness.
  if (convex_hull(points).size() < 3) {
    for (const Vec2 point : std::vector(points))
      points.insert(points.end(), {point + Vec2{1, 0}, point + Vec2{0, 1}});
  }
  const bool is_same_box =
      plain.is_box() && ten_thousandths % right_angle == 0 && bounds_of(points) == plain.bounds_;
  if (!is_same_box) shape.take_points(convex_hull(std::move(points)));
  return shape;
}

const Shape& Shape::unturned() const { return turn_ ? turn_->unturned : *this; }

std::int64_t Shape::angle() const { return turn_ ? turn_->angle : 0; }

bool Shape::operator==(const Shape& other) const {
  const Shape& a = unturned();
  const Shape& b = other.unturned();
  return a.bounds_ == b.bounds_ && a.round_ == b.round_ && a.points_ == b.points_ && angle() == other.angle();
}

}  // namespace shadowbox
