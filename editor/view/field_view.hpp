#pragma once

#include "editor/debugger/on_show.hpp"
#include "editor/view/camera.hpp"

namespace shadowbox {

/// The camera on the field, which keeps the whole field in view until the user moves it.
class FieldView {
 public:
  explicit FieldView(const OnShow& shown) : shown_(shown) {}

  const Camera& camera() const { return camera_; }
  /// The field with its rulers.
  const Rect& area() const { return area_; }

  /// With no rulers the field has all of the area.
  void set_area(const Rect& area, double scale, bool has_rulers = true);
  /// Stops keeping the whole field in view, so that it stays where it is when the panel below opens or
  /// closes.
  void hold_still() { fitted_ = false; }
  void fit();
  void pan(Point screen_distance);
  void zoom_at(Point screen, int steps);
  void actual_size();
  /// On the pair on show, if there is one. Done again, it goes to a gap of a tiny fraction.
  void close_in();
  /// Brings a body into view, if none of it is.
  void reveal(BodyIndex body);
  /// The same, unless the whole field is in view.
  void keep_up_with(BodyIndex body);

  /// On the field, if the pointer is.
  std::optional<Point> pointer;

 private:
  const OnShow& shown_;
  Camera camera_;
  Rect area_;
  double scale_ = 1;
  bool fitted_ = true;
};

/// Points a camera at the pair on show, with room round it. Does nothing when there is none.
void close_in_on_pair(Camera& camera, const OnShow& shown, double scale, bool to_the_gap = false);

}  // namespace shadowbox
