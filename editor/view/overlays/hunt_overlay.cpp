#include "editor/view/overlays/hunt_overlay.hpp"

#include "editor/view/theme.hpp"

namespace shadowbox {

void draw_hunt(Canvas& canvas, const HuntReport& report, bool is_stale) {
  const double strength = is_stale ? 0.45 : 1;
  const Rect visible = canvas.camera.visible();
  for (const HuntReport::Place& place : report.places) {
    if (!visible.meets(place.area)) continue;
    const Rect exact = canvas.camera.to_screen(place.area);
    const Rect area{rounded(exact.min), rounded(exact.max)};
    canvas.list.rect(area, theme::faded(place.is_stuck ? theme::fault : theme::apart, 0.22 * strength));
    if (place.is_stuck)
      canvas.list.line({area.min.x, area.max.y}, {area.max.x, area.min.y},
                       canvas.thin(theme::faded(theme::fault, strength)));
  }
  canvas.caption(is_stale ? "Where the check went: stale" : "Where the check went",
                 canvas.camera.viewport.min, {}, is_stale ? theme::touching : theme::apart);
}

}  // namespace shadowbox
