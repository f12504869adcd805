#include "tests/support/awkward_boxes.hpp"

#include <cmath>
#include <limits>

#include "core/geometry/boxes.hpp"

namespace shadowbox {
namespace {

using Int = std::int32_t;
constexpr Int lowest = std::numeric_limits<Int>::min();
constexpr Int highest = std::numeric_limits<Int>::max();

Int root(Int count) { return static_cast<Int>(std::sqrt(count)) + 1; }
Int any(Random& random) { return random.between(lowest / 2, highest / 2) * 2; }
Box transposed(const Box& box) { return {{box.min.y, box.min.x}, {box.max.y, box.max.x}}; }

Box scattered(Random& random, Int, Int count) {
  const Vec2 position = random.point(-20 * root(count), 20 * root(count));
  return box_at(position, random.point(1, 32));
}
Box crowded(Random& random, Int, Int count) {
  const Vec2 position = random.point(-4 * root(count), 4 * root(count));
  return box_at(position, random.point(8, 24));
}
Box identical(Random&, Int, Int) { return {{-5, -5}, {5, 5}}; }
Box identical_points(Random&, Int, Int) { return {{7, 7}, {7, 7}}; }
Box touching(Random&, Int i, Int count) {
  return box_at(Vec2{i % root(count) - 9, i / root(count) - 9} * 16, {16, 16});
}
Box row(Random& random, Int, Int count) { return box_at({random.between(0, 50 * count), 0}, {20, 20}); }
Box column(Random& random, Int i, Int count) { return transposed(row(random, i, count)); }
Box row_and_column(Random& random, Int i, Int count) { return (i % 2 == 0 ? row : column)(random, i, count); }
Box diagonal(Random&, Int i, Int) { return box_at({i * 9, i * 9}, {10, 10}); }
Box outliers(Random& random, Int i, Int count) {
  return i % 97 == 0 ? box_at({any(random), any(random)}, {1, 1}) : scattered(random, i, count);
}
Box lines(Random& random, Int i, Int) {
  const Int a = any(random);
  const Int b = any(random);
  return {{std::min(a, b), i}, {std::max(a, b), i + 1}};
}
Box frames(Random&, Int i, Int) {
  const Int reach = i / 4 + 2;
  const Int side = i % 2 == 0 ? reach : -reach - 1;
  const Box edge{{-reach, side}, {reach, side + 1}};
  return i % 4 < 2 ? edge : transposed(edge);
}
/// One box in five spans the world, beside the rest.
Box spanning(Random& random, Int i, Int count) {
  if (i % 5 != 0) return scattered(random, i, count);
  const Int at = 20 * root(count) + i - 40;
  return {{at, lowest}, {at + 1, highest}};
}
Box spanning_across(Random& random, Int i, Int count) { return transposed(spanning(random, i, count)); }
Box all_sizes(Random& random, Int, Int) {
  const Vec2 position = random.point(-(1 << 29), 1 << 29);
  const Int width = 1 << random.between(0, 29);
  return box_at(position, {width, 1 << random.between(0, 29)});
}
/// Also empty and inside out.
Box extremes(Random& random, Int, Int) {
  constexpr std::array values{lowest, lowest + 1, -256, -1, 0, 1, 256, highest - 1, highest};
  const auto value = [&] { return values[random.below(values.size())]; };
  return {{value(), value()}, {value(), value()}};
}
Box some_empty(Random& random, Int i, Int count) {
  const Vec2 position = crowded(random, i, count).min;
  return box_at(position, random.point(-3, 12));
}

constexpr Arrangement arrangements[] = {{"scattered", scattered},  {"crowded", crowded},
                                        {"identical", identical},  {"identical_points", identical_points},
                                        {"touching", touching},    {"row", row},
                                        {"column", column},        {"row_and_column", row_and_column},
                                        {"diagonal", diagonal},    {"outliers", outliers},
                                        {"lines", lines},          {"frames", frames},
                                        {"spanning", spanning},    {"spanning_across", spanning_across},
                                        {"all_sizes", all_sizes},  {"extremes", extremes},
                                        {"some_empty", some_empty}};

}  // namespace

std::vector<Box> Arrangement::boxes(std::int32_t count, unsigned seed) const {
  Random random(seed);
  std::vector<Box> made;
  for (std::int32_t i = 0; i < count; ++i) made.push_back(box(random, i, count));
  return made;
}

std::span<const Arrangement> awkward_arrangements() { return arrangements; }

}  // namespace shadowbox
