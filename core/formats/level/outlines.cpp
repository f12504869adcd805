#include "core/formats/level/outlines.hpp"

#include "core/geometry/pieces.hpp"
#include "core/geometry/shape.hpp"

namespace shadowbox {
namespace {

constexpr int steps_a_quarter = 4;

/// A box whose corners are quarters of an ellipse with these radii.
Outline rounded_outline(Point size, Point radii) {
  Outline outline{Outline::Form::round};
  const Point inner = size - radii;
  const std::array<Point, 4> centres{inner, Point{radii.x, inner.y}, radii, Point{inner.x, radii.y}};
  double degrees = 0;
  for (const Point centre : centres) {
    for (int step = 0; step <= steps_a_quarter; ++step)
      outline.points.push_back(centre +
                               scaled(rotated({1, 0}, degrees + 90.0 * step / steps_a_quarter), radii));
    degrees += 90;
  }
  return outline;
}

Piece box_piece(const Box& box) {
  return {box.min, Shape::box({std::max(box.size().x, 1), std::max(box.size().y, 1)})};
}

/// Their convex hull, or their bounding box if that has no area or too many corners.
Piece hull_piece(std::vector<Vec2> points) {
  const Box bounds = bounds_of(points);
  for (Vec2& point : points) point = point - bounds.min;
  auto hull = Shape::polygon(convex_hull(std::move(points)));
  return hull && !hull->normals().empty() ? Piece{bounds.min, *std::move(hull)} : box_piece(bounds);
}

/// One pixel thick, below a shallow segment and to the right of a steep one.
std::vector<Piece> line_pieces(const std::vector<Vec2>& points) {
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec2 run = points[i + 1] - points[i];
    const Vec2 side = std::abs(run.x) >= std::abs(run.y) ? Vec2{0, 1} : Vec2{1, 0};
    if (run != Vec2{})
      pieces.push_back(hull_piece({points[i], points[i + 1], points[i + 1] + side, points[i] + side}));
  }
  return pieces;
}

std::vector<Piece> polygon_pieces(const std::vector<Vec2>& points, Vec2 position, std::string_view what,
                                  Notes& notes) {
  const Box bounds = bounds_of(points);
  if (within_limits(bounds.size()) != bounds.size() && points.size() > max_polygon_points)
    return {box_piece(bounds)};
  std::vector<Vec2> offsets = points;
  for (Vec2& offset : offsets) offset = offset - position;
  auto shapes = convex_pieces(std::move(offsets));
  if (!shapes) {
    notes.add("Polygons that cross themselves or have no area became their convex hulls", what);
    return {hull_piece(points)};
  }
  if (shapes->size() > 1)
    notes.add("Polygons that are concave or have over 64 points were split into convex pieces", what);
  std::vector<Piece> pieces;
  for (Shape& shape : *shapes) pieces.push_back({position, std::move(shape)});
  return pieces;
}

}  // namespace

Point flipped(Point point, Flips flips) {
  if ((flips & flip_diagonal) != 0) std::swap(point.x, point.y);
  return {(flips & flip_x) != 0 ? 1 - point.x : point.x, (flips & flip_y) != 0 ? 1 - point.y : point.y};
}

Outline box_outline(Point size) { return {Outline::Form::box, {{}, {size.x, 0}, size, {0, size.y}}}; }

Outline ellipse_outline(Point size) { return rounded_outline(size, size * 0.5); }

Outline capsule_outline(Point size) {
  const double radius = std::min(size.x, size.y) / 2;
  return rounded_outline(size, {radius, radius});
}

Vec2 nearest_pixel(Point point) {
  static constexpr double furthest = 8.0 * max_coordinate;
  constexpr double half = 0.5 + 1e-7;  // Scaling and turning leave an exact half a hair short.
  const auto whole = [](double part) {
    return static_cast<std::int32_t>(std::clamp(std::floor(part + half), -furthest, furthest));
  };
  return {whole(point.x), whole(point.y)};
}

Box whole_box(Point corner, Point size) {
  const Vec2 min = within_limits(nearest_pixel(corner));
  const Vec2 whole = within_limits(nearest_pixel(corner + size) - nearest_pixel(corner));
  return box_at(min, {std::max(whole.x, 1), std::max(whole.y, 1)});
}

std::vector<Piece> pieces_of(const Outline& outline, std::string_view what, Notes& notes) {
  using Form = Outline::Form;
  if (outline.form == Form::point || outline.points.empty()) return {};
  std::vector<Vec2> points;
  bool exact = true;
  for (const Point point : outline.points)
    exact = length(to_point(points.emplace_back(nearest_pixel(point))) - point) < 1e-6 && exact;
  if (!exact && outline.form != Form::round) notes.add("Rounded to whole pixels", what);
  if (outline.form == Form::polygon)
    return polygon_pieces(points, nearest_pixel(outline.anchor), what, notes);
  if (outline.form == Form::line) {
    notes.add("Polylines became a body 1 pixel thick for each segment", what);
    return line_pieces(points);
  }
  const Box bounds = bounds_of(points);
  if (bounds.size().x == 0 || bounds.size().y == 0)
    notes.add("Shapes thinner than a pixel were made 1 pixel thick", what);
  const Piece piece = hull_piece(std::move(points));
  if (outline.form == Form::round)
    notes.add("Ellipses and capsules became polygons", what);
  else if (piece.shape.is_polygon())
    notes.add("Rotated boxes became polygons", what);
  return {piece};
}

std::optional<Piece> turned_piece(Outline outline, Point anchor, double degrees, bool is_circle,
                                  std::string_view what, Notes& notes) {
  const std::vector<Point> turned = outline.points;
  if (turned.empty() || turned.size() > max_polygon_points || outline.form == Outline::Form::line)
    return std::nullopt;
  outline.transform([&](Point point) { return rotated(point - anchor, -degrees); });
  Notes unread;
  const std::vector<Piece> pieces =
      is_circle ? std::vector{circle_in(outline)} : pieces_of(outline, what, unread);
  if (pieces.size() != 1 || within_limits(pieces[0].bounds().size()) != pieces[0].bounds().size())
    return std::nullopt;
  if (!is_circle) pieces_of(outline, what, notes);
  Piece piece{pieces[0].position, pieces[0].shape.turned(std::llround(degrees * fine_degree))};
  const Point middle = to_rect(pieces[0].bounds()).centre();
  const Point place = to_point(piece.position) + anchor + rotated(middle, degrees) - middle;
  piece.position = nearest_pixel(place);
  if (std::fmod(degrees, 90) == 0 && !is_circle) {
    // Its corners may be on whole pixels though its middle is not, and then they stay there.
    Point least = turned[0];
    for (const Point point : turned) least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    piece.position = nearest_pixel(least) - piece.shape.bounds().min;
  } else if (length(to_point(piece.position) - place) > 1e-3) {
    notes.add("Rounded to whole pixels", what);
  }
  return piece;
}

Piece wrapped(const std::vector<Piece>& pieces) {
  std::vector<Vec2> points;
  for (const Piece& piece : pieces)
    std::ranges::copy(corners({&piece.shape, piece.position}), std::back_inserter(points));
  return hull_piece(std::move(points));
}

Piece circle_in(const Outline& outline) {
  std::vector<Vec2> points;
  for (const Point point : outline.points) points.push_back(nearest_pixel(point));
  const Box box = bounds_of(points);
  return {box.min, Shape::circle(std::max(std::min(box.size().x, box.size().y), 1))};
}

}  // namespace shadowbox
