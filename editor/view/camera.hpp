#pragma once

#include "core/geometry/rect.hpp"

namespace shadowbox {

/// Maps field pixels to screen pixels.
struct Camera {
  static constexpr double min_zoom = 1.0 / 4096;
  static constexpr double max_zoom = 64;

  /// Where on the screen the field is seen.
  Rect viewport;
  /// The field point in the middle of it.
  Point centre;
  double zoom = 1;
  /// Whether it may go past `max_zoom`, as far as a gap of a millionth of a pixel needs.
  bool sees_fractions = false;

  Point to_screen(Point field) const { return origin() + field * zoom; }
  Point to_screen(Vec2 field) const { return to_screen(to_point(field)); }
  Rect to_screen(const Rect& field) const { return {to_screen(field.min), to_screen(field.max)}; }
  Rect to_screen(const Box& field) const { return to_screen(to_rect(field)); }
  Point to_field(Point screen) const { return (screen - origin()) * (1 / zoom); }
  Rect visible() const { return {to_field(viewport.min), to_field(viewport.max)}; }

  void pan(Point screen_distance) { centre = centre - screen_distance * (1 / zoom); }
  /// Goes this many steps up a ladder of zooms at which pixel art looks even, and keeps one screen point
  /// still.
  void zoom_at(Point screen, int steps);
  /// Shows all of an area, with a margin in screen pixels.
  void fit(const Rect& area, double margin);
  /// Likewise, at a zoom from the ladder.
  void close_in(const Rect& area, double margin);
  /// Centres a point, but shows nothing beyond the field where that can be helped.
  void follow(Point target, Vec2 field_size);

 private:
  /// On a whole screen pixel, so that art does not shimmer while panning.
  Point origin() const { return rounded(viewport.centre() - centre * zoom); }
};

}  // namespace shadowbox
