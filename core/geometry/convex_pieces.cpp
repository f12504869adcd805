#include "core/geometry/boxes.hpp"
#include "core/geometry/pieces.hpp"

namespace shadowbox {
namespace {

using Outline = std::vector<Vec2>;

/// Positive when the path from a through b to c turns the way that a tidied outline does.
std::int64_t turn(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - b); }

Vec2 corner(const Outline& outline, std::size_t index) { return outline[index % outline.size()]; }

/// Drops repeated points and those in the middle of a straight edge.
void drop_needless_points(Outline& outline) {
  for (std::size_t i = outline.size(); i-- > 0 && outline.size() > 2;) {
    const Vec2 before = corner(outline, i + outline.size() - 1);
    const Vec2 after = corner(outline, i + 1);
    if (turn(before, outline[i], after) == 0 && dot(outline[i] - before, after - outline[i]) >= 0) {
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
}

bool segments_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto span = [](Vec2 from, Vec2 to) { return swept(box_at(from, {1, 1}), to - from); };
  return overlap(span(a, b), span(c, d)) && sign(turn(a, b, c)) * sign(turn(a, b, d)) <= 0 &&
         sign(turn(c, d, a)) * sign(turn(c, d, b)) <= 0;
}

bool crosses_itself(const Outline& outline) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    for (std::size_t j = i + 2; j < outline.size() - (i == 0 ? 1 : 0); ++j) {
      if (segments_meet(outline[i], outline[i + 1], outline[j], corner(outline, j + 1))) return true;
    }
  }
  return false;
}

bool is_ear(const Outline& outline, Vec2 a, Vec2 b, Vec2 c) {
  return turn(a, b, c) > 0 && std::ranges::none_of(outline, [&](Vec2 point) {
           const bool own = point == a || point == b || point == c;
           return !own && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 && turn(c, a, point) >= 0;
         });
}

/// Ear clipping. A simple outline always has an ear.
std::vector<Outline> triangles_of(Outline outline) {
  std::vector<Outline> triangles;
  for (std::size_t i = 0, misses = 0; outline.size() >= 3 && misses < outline.size();) {
    const Outline ear{outline[i], corner(outline, i + 1), corner(outline, i + 2)};
    if (is_ear(outline, ear[0], ear[1], ear[2])) {
      triangles.push_back(ear);
      std::erase(outline, ear[1]);
      misses = 0;
    } else {
      ++i;
      ++misses;
    }
    i %= outline.size();
  }
  return triangles;
}

/// The two as one outline, if they share an edge and are convex together.
std::optional<Outline> joined(const Outline& a, const Outline& b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const auto j = static_cast<std::size_t>(std::ranges::find(b, corner(a, i + 1)) - b.begin());
    if (j == b.size() || corner(b, j + 1) != a[i]) continue;
    Outline both;
    for (std::size_t k = 1; k < a.size(); ++k) both.push_back(corner(a, i + k));
    for (std::size_t k = 1; k < b.size(); ++k) both.push_back(corner(b, j + k));
    if (Shape::polygon(both)) return both;
  }
  return std::nullopt;
}

/// Takes out every cut that the pieces can do without (Hertel and Mehlhorn's method).
void join_neighbours(std::vector<Outline>& pieces) {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (std::size_t j = i + 1; j < pieces.size(); ++j) {
      if (auto both = joined(pieces[i], pieces[j])) {
        pieces[i] = *std::move(both);
        pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(j));
        j = i;
      }
    }
  }
}

}  // namespace

Result<std::vector<Shape>> convex_pieces(std::vector<Vec2> outline) {
  if (auto whole = Shape::polygon(outline)) return std::vector{*std::move(whole)};
  drop_needless_points(outline);
  if (outline.size() > 3 && crosses_itself(outline)) return Error{"the outline crosses itself"};
  std::int64_t area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) area += cross(outline[i], corner(outline, i + 1));
  if (area == 0) return Error{"the outline encloses nothing"};
  if (area < 0) std::ranges::reverse(outline);

  std::vector<Outline> pieces = triangles_of(std::move(outline));
  join_neighbours(pieces);
  std::vector<Shape> shapes;
  for (Outline& piece : pieces) {
    drop_needless_points(piece);
    auto shape = Shape::polygon(std::move(piece));
    if (!shape) return shape.error();
    shapes.push_back(*std::move(shape));
  }
  return shapes;
}

}  // namespace shadowbox
