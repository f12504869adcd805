#include "core/lab/exam_pairs.hpp"

#include <algorithm>
#include <random>

#include "core/geometry/shape.hpp"
#include "core/lab/axis_test.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t pairs_in_a_group = 500;

struct ExamShape {
  Shape shape;
  Vec2 position;

  Placed placed() const { return {&shape, position}; }
};
using Candidate = std::array<ExamShape, 2>;

class ExamWriter {
 public:
  /// Draws pairs, of growing size, until the group is full.
  template <class Draw>
  ExamGroup group(std::string_view name, std::string_view hint, Draw draw) {
    ExamGroup made{name, hint};
    while (made.pairs.size() < pairs_in_a_group) {
      size_ = 6 + static_cast<std::int32_t>(made.pairs.size() / 10);
      Candidate pair = draw();
      if (between(0, 1) == 0) std::swap(pair[0], pair[1]);
      // Most are to the right of the origin and below it, but not all.
      const Vec2 shift = between(0, 3) == 0 ? point(-4 * size_, 0) : Vec2{};
      for (ExamShape& each : pair) each.position = each.position + shift;
      const ExamPair asked{{shuffled(pair[0]), shuffled(pair[1])},
                           overlap(pair[0].placed(), pair[1].placed())};
      if (is_fair(asked.shapes)) made.pairs.push_back(asked);
    }
    std::ranges::stable_sort(made.pairs, {}, [](const ExamPair& pair) {
      const Rect both = united(pair.shapes[0].bounds(), pair.shapes[1].bounds());
      return std::tuple{pair.shapes[0].corners.size() + pair.shapes[1].corners.size(),
                        both.min.x < 0 || both.min.y < 0, both.size().x + both.size().y};
    });
    return made;
  }

  std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(engine_() % static_cast<std::uint32_t>(high - low + 1));
  }
  Vec2 point(std::int32_t low, std::int32_t high) { return {between(low, high), between(low, high)}; }
  Vec2 spot() { return point(0, size_); }

  ExamShape box() { return {Shape::box(point(2, size_)), spot()}; }
  ExamShape circle() { return {Shape::circle(2 * between(1, size_ / 2)), spot()}; }
  ExamShape polygon() {
    while (true) {
      std::vector<Vec2> points(static_cast<std::size_t>(between(3, 8)));
      for (Vec2& each : points) each = spot();
      points = convex_hull(std::move(points));
      if (auto shape = Shape::polygon(std::move(points))) return {*std::move(shape), point(0, size_ * 2 / 3)};
    }
  }
  ExamShape cornered() { return between(0, 2) == 0 ? box() : polygon(); }

  /// The second is moved until it is flush with a side of the first's box.
  Candidate flush(ExamShape first, ExamShape second) {
    const Axis axis = both_axes[static_cast<std::size_t>(between(0, 1))];
    const Box a = first.placed().bounds();
    const Box b = second.placed().bounds();
    second.position[axis] += between(0, 1) == 0 ? a.max[axis] - b.min[axis] : a.min[axis] - b.max[axis];
    return {std::move(first), std::move(second)};
  }

  /// The first is made larger, and the second put at its middle.
  Candidate nested(ExamShape outer, ExamShape inner) {
    if (auto larger = resized(outer.shape, outer.shape.bounds().size() * 8)) outer.shape = *std::move(larger);
    Vec2 sum;
    const std::vector<Vec2> points = corners(outer.placed());
    for (const Vec2 each : points) sum = sum + each;
    const auto count = static_cast<std::int32_t>(points.size());
    const Box box = inner.shape.bounds();
    inner.position =
        Vec2{sum.x / count - (box.min.x + box.max.x) / 2, sum.y / count - (box.min.y + box.max.y) / 2};
    return {std::move(outer), std::move(inner)};
  }

  /// A shape and its own image through a point, so that each edge faces one that is parallel to it.
  Candidate parallel() {
    const ExamShape first = polygon();
    std::vector<Vec2> points = first.shape.points();
    const auto edge = static_cast<std::size_t>(between(0, static_cast<std::int32_t>(points.size()) - 1));
    const Vec2 twice_the_middle = points[edge] + points[(edge + 1) % points.size()];
    for (Vec2& each : points) each = twice_the_middle - each;
    return {first, {*Shape::polygon(std::move(points)), first.position + point(-1, 1)}};
  }

  Candidate circle_at_a_corner() {
    const ExamShape first = cornered();
    const std::vector<Vec2> points = corners(first.placed());
    const Vec2 corner =
        points[static_cast<std::size_t>(between(0, static_cast<std::int32_t>(points.size()) - 1))];
    const std::int32_t radius = between(3, size_);
    return {first, {Shape::circle(2 * radius), corner + point(-radius, radius) - Vec2{radius, radius}}};
  }

  /// Its lengths are powers of two, which stay exact however an axis is scaled.
  Candidate touching_circle() {
    const std::int32_t side = 1 << between(2, 4);
    if (between(0, 1) == 0) return flush({Shape::circle(side), {}}, {Shape::circle(side), {}});
    return flush({Shape::box({2 * side, 2 * side}), {}}, {Shape::circle(side), point(0, side)});
  }

 private:
  /// In either winding, and from any corner.
  LabShape shuffled(const ExamShape& each) {
    LabShape shape = lab_shape_of(Silhouette(each.placed()));
    std::vector<Point>& points = shape.corners;
    if (points.empty()) return shape;
    if (between(0, 1) == 0) std::ranges::reverse(points);
    std::rotate(points.begin(), points.begin() + between(0, static_cast<std::int32_t>(points.size()) - 1),
                points.end());
    return shape;
  }

  static bool is_fair(const LabPair& pair) {
    const AxisTest test(pair);
    if (std::abs(test.gap()) > 0.05) return true;
    const auto is_power_of_two = [](double value) {
      return value == std::exp2(std::round(std::log2(value)));
    };
    const bool has_circle = pair[0].is_circle() || pair[1].is_circle();
    return std::ranges::any_of(test.axes, [&](const TestedAxis& axis) {
      return gap_of(axis.shadows) == 0 && !axis.shadows.is_slanted() &&
             (!has_circle || is_power_of_two(length(axis.to - axis.from)));
    });
  }

  // NOLINTNEXTLINE(cert-msc51-cpp): every learner gets the same pairs.
  std::mt19937 engine_{1};
  std::int32_t size_ = 0;
};

std::vector<ExamGroup> write_exam() {
  ExamWriter pen;
  std::vector<ExamGroup> groups;
  groups.push_back(pen.group(
      "Boxes", "One axis with a gap is enough to return false. Return true only after the last.", [&] {
        Candidate pair{pen.box(), pen.box()};
        // Touching has a group of its own.
        while (
            AxisTest({lab_shape_of(Silhouette(pair[0].placed())), lab_shape_of(Silhouette(pair[1].placed()))})
                .gap() == 0)
          pair[1] = pen.box();
        return pair;
      }));
  groups.push_back(
      pen.group("Touching", "Shadows that only share an end do not overlap: compare with <=.",
                [&] { return pen.flush(pen.box(), pen.between(0, 1) == 0 ? pen.box() : pen.polygon()); }));
  groups.push_back(pen.group("Polygons",
                             "Check three things: every edge of both shapes is tried, its normal is (p.y - "
                             "q.y, q.x - p.x), and a shadow may lie wholly below 0.",
                             [&] {
                               return Candidate{pen.polygon(), pen.cornered()};
                             }));
  groups.push_back(pen.group("One inside the other",
                             "No edges cross here, but the shadows overlap on every axis.",
                             [&] { return pen.nested(pen.cornered(), pen.cornered()); }));
  groups.push_back(pen.group(
      "Parallel edges",
      "The axis is at right angles to the edge. A thin gap is still a gap, and so is a touch on either side.",
      [&] { return pen.parallel(); }));
  groups.push_back(pen.group(
      "Two circles",
      "Their axis runs from centre to centre. Divide it by its length before you add a radius, and mind a "
      "length of 0.",
      [&] {
        const std::int32_t choice = pen.between(0, 5);
        return choice == 0 ? pen.nested(pen.circle(), pen.circle()) : Candidate{pen.circle(), pen.circle()};
      }));
  groups.push_back(pen.group("A circle and an edge",
                             "Divide each axis by its length. Only then is a circle's shadow one radius to "
                             "each side of its centre's.",
                             [&] {
                               const std::int32_t choice = pen.between(0, 5);
                               if (choice == 0) return pen.touching_circle();
                               return choice == 1 ? pen.nested(pen.cornered(), pen.circle())
                                                  : Candidate{pen.cornered(), pen.circle()};
                             }));
  groups.push_back(pen.group("A circle near a corner",
                             "Add the axis from the circle's centre to the nearest corner.",
                             [&] { return pen.circle_at_a_corner(); }));
  return groups;
}

}  // namespace

const std::vector<ExamGroup>& exam_groups() {
  static const std::vector<ExamGroup> groups = write_exam();
  return groups;
}

}  // namespace shadowbox
