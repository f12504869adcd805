#pragma once

// What the pointer does in the lab. Points are on the screen.

#include "editor/lab/lab.hpp"

namespace shadowbox {

/// The middle of the edge that faces most nearly up before the shape is turned, where no corner's name is.
struct KnobFoot {
  Point at;
  Point out;
};
KnobFoot knob_foot(const LabShape& shape);
/// Where a handle is. Not for a whole shape.
Point place_of_grip(const Lab& lab, const LabGrip& grip);
/// The handles that the view offers.
std::vector<LabGrip> handles_in(const Lab& lab);
/// A handle, or else a shape, or else the lamp if there is one.
std::optional<LabGrip> grip_at(const Lab& lab, Point pointer);

/// It is always worked out from where it began.
class LabDrag {
 public:
  LabDrag(const Lab& lab, LabGrip grip, Point pointer)
      : grip_(grip), shapes_(lab.shapes), move_(lab.move), start_(lab.camera.to_field(pointer)) {}

  /// `in_steps` keeps to whole pixels, and to turns of 15 degrees. `is_free` does without snapping to a touch
  /// or a normal.
  void drag(Lab& lab, Point pointer, bool in_steps, bool is_free) const;

 private:
  LabShape carried(const Lab& lab, Point by, bool is_free) const;

  LabGrip grip_;
  LabPair shapes_;
  Point move_;
  Point start_;
};

}  // namespace shadowbox
