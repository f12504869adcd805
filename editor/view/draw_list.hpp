#pragma once

#include "core/geometry/rect.hpp"
#include "editor/document/images.hpp"
#include "editor/view/typefaces.hpp"

#include <memory>
#include <span>
#include <variant>

namespace shadowbox {

/// How an image lies on the screen. It repeats beyond its edges.
struct Texturing {
  std::shared_ptr<const Image> image;
  /// The screen position of the image's top left.
  Point origin;
  /// Screen pixels for each of its pixels.
  Point scale{1, 1};
  /// Which way its rows and its columns run on the screen. They are of length 1 and at right angles.
  Point across{1, 0};
  Point down{0, 1};
};

/// A convex polygon, whose corners are a run of the list's points.
struct Fill {
  std::size_t first = 0;
  std::size_t count = 0;
  Color color;
  /// Whether its edges are to be anti-aliased.
  bool smooth = false;
  Texturing texturing;
};

struct Text {
  std::string text;
  /// Its top left.
  Point at;
  double size = 0;
  Color color;
  Face face = Face::regular;
  Rect clip;
};

struct Stroke {
  Color color;
  double width = 1;
  /// The length of a dash and of a gap. 0 for a solid line.
  double dash = 0;
};

/// What to draw, in screen pixels, from back to front. Shapes are cut to `clip` as they are added, so nothing
/// out of view reaches the renderer and no coordinate is too large for it.
class DrawList {
 public:
  using Item = std::variant<Fill, Text>;

  const std::vector<Item>& items() const { return items_; }
  std::span<const Point> corners(const Fill& fill) const {
    return std::span(points_).subspan(fill.first, fill.count);
  }

  /// With its edges on whole pixels.
  void rect(const Rect& area, Color color, const Texturing& texturing = {});
  void polygon(std::span<const Point> points, Color color, const Texturing& texturing = {});
  void rounded_rect(const Rect& area, double radius, Color color);
  void disc(Point centre, double radius, Color color);
  void line(Point from, Point to, const Stroke& stroke);
  void outline(std::span<const Point> points, const Stroke& stroke);
  void outline(const Rect& area, const Stroke& stroke) { outline(area.corners(), stroke); }
  void arrow(Point from, Point to, const Stroke& stroke);
  /// Adds another list's shapes, turned clockwise about a point. Its text stays level.
  void add_turned(const DrawList& upright, Point pivot, double degrees);
  /// `anchor` is the part of the text that goes at `at`: (0, 0) its top left and (1, 1) its bottom right.
  void text(std::string_view words, Point at, Point anchor, double size, Color color,
            Face face = Face::regular);

  Rect clip;

 private:
  void add(std::span<const Point> points, Color color, bool smooth, const Texturing& texturing);
  void segment(Point from, Point to, const Stroke& stroke);

  std::vector<Item> items_;
  std::vector<Point> points_;
};

/// Positive when the points go clockwise on the screen.
double signed_area(std::span<const Point> points);

/// The part of a convex polygon that lies inside another.
std::vector<Point> intersection(std::span<const Point> subject, std::span<const Point> window);

}  // namespace shadowbox
