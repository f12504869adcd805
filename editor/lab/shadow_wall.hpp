#pragma once

#include "editor/lab/lab.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// An axis of the lab, drawn as a line beside the shapes on which their shadows fall.
class ShadowWall {
 public:
  /// It lies on the side that `aside` points to, which is at right angles to the axis.
  ShadowWall(Canvas& canvas, const Lab& lab, Point axis, Point aside);

  void draw_line(std::string_view name) const;
  /// With its ends' values. Each corner drops onto the line, or else only the two that give those ends.
  void draw_shadow(std::size_t shape, bool with_every_corner) const;
  /// The overlap, or the gap and the line that fits through it.
  void draw_verdict() const;
  void draw_all(std::string_view name) const;

 private:
  /// On the screen: a value of the axis, this far beyond the line before scaling.
  Point at(double value, double beyond) const;

  Canvas& canvas_;
  LabPair pair_;
  Shadows shadows_;
  Point aside_;
  /// The line's dot product with `aside_`.
  double offset_;
};

}  // namespace shadowbox
