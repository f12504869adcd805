#pragma once

#include "editor/view/canvas.hpp"
#include "editor/view/tiles/tile_art.hpp"

namespace shadowbox {

struct FittedArt {
  std::shared_ptr<const Image> image;
  Box source;
  Fit fit = Fit::stretch;
  std::int32_t border = 0;
  Flips flips = 0;
  double degrees = 0;
  Color tint{255, 255, 255};
};

/// Fills a part of the screen with a picture. With an outline, only what is inside that is drawn.
void draw_fitted(const Canvas& canvas, const FittedArt& art, const Rect& area,
                 std::span<const Point> outline = {});

}  // namespace shadowbox
