#pragma once

#include "core/geometry/pair_view.hpp"
#include "editor/view/camera.hpp"
#include "editor/view/draw_list.hpp"

#include <algorithm>
#include <cmath>

namespace shadowbox {

/// Enough points for the circle in a square of the screen to look round.
std::vector<Point> round_outline(const Rect& box);

/// A draw list seen through a camera, with the sizes that all overlays share.
class Canvas {
 public:
  Canvas(DrawList& target, const Camera& view, double ui_scale)
      : list(target), camera(view), scale(ui_scale) {}

  double small_text() const { return 11.5 * scale; }
  Stroke thin(Color color) const { return {color, std::max(std::round(scale), 1.0)}; }
  Stroke bold(Color color) const { return {color, std::round(2 * scale)}; }
  Stroke dashed(Color color) const { return {color, thin(color).width, 4 * scale}; }

  /// A shape's outline on the screen.
  std::vector<Point> corners_of(const Placed& placed) const;
  std::vector<Point> corners_of(const Silhouette& shape) const;
  void outline(const Silhouette& shape, const Stroke& stroke) const {
    list.outline(corners_of(shape), stroke);
  }
  void outline(const Placed& placed, const Stroke& stroke) const { list.outline(corners_of(placed), stroke); }
  void fill(const Placed& placed, Color color, const Texturing& texturing = {}) const;
  Point centre_of(const Placed& placed) const { return camera.to_screen(placed.bounds()).centre(); }
  bool sees(const Box& box) const { return camera.visible().meets(to_rect(box)); }

  /// Words on a dark plate, legible over any art. It is kept in view and clear of the earlier ones, and all
  /// are drawn by `finish`, so that nothing covers them.
  void caption(std::string words, Point at, Point anchor, Color color);
  Point caption_size(std::string_view words) const;
  /// Keeps later captions off this part of the screen.
  void reserve(const Rect& area) { taken_.push_back(area); }
  void finish();

  DrawList& list;
  const Camera& camera;
  const double scale;

 private:
  struct Caption {
    std::string words;
    Rect plate;
    Color color;
  };

  std::vector<Caption> captions_;
  std::vector<Rect> taken_;
};

}  // namespace shadowbox
