#pragma once

#include "editor/view/canvas.hpp"

namespace shadowbox {

/// With more bodies than this in view, the small ones are drawn as a crowd, and overlays leave them out.
inline constexpr std::size_t crowd_size = 2000;

/// Paints boxes in flat colours into one image the size of the view, which is far cheaper than a shape for
/// each.
class Crowd {
 public:
  explicit Crowd(const Canvas& canvas);

  /// Says whether the box is small enough on the screen to be taken.
  bool add(const Box& box, Color color);
  /// Draws all that was added.
  void finish();

 private:
  const Canvas& canvas_;
  double cell_;  // Screen pixels to one of the image's.
  Point origin_;
  Image image_;
};

}  // namespace shadowbox
