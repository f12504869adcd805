#include "editor/view/overlays/tool_preview.hpp"

#include "editor/view/scenery.hpp"
#include "editor/view/theme.hpp"

#include <cmath>
#include "editor/view/fitted_art.hpp"

namespace shadowbox {

void draw_tool_preview(Canvas& canvas, const ToolPreview& preview, ImageStore& images) {
  const Camera& camera = canvas.camera;
  if (preview.ghost)
    draw_ghost(canvas, *preview.ghost, preview.ghost->position, preview.ghost->facing, images,
               preview.side_view);
  for (const ToolPreview::Picture& picture : preview.pictures) {
    if (const auto image = images.find(picture.image, picture.color_key))
      draw_fitted(canvas,
                  {.image = image,
                   .source = picture.source,
                   .flips = picture.flips,
                   .tint = theme::faded(theme::white, 0.8)},
                  camera.to_screen(picture.place));
  }
  for (const Rect& area : preview.areas) {
    canvas.list.rect(camera.to_screen(area), theme::faded(theme::accent_bright, 0.2));
    canvas.list.outline(camera.to_screen(area), canvas.thin(theme::accent_bright));
  }
  for (const auto& [from, to] : preview.guides)
    canvas.list.line(camera.to_screen(from), camera.to_screen(to), canvas.thin(theme::touching));
  for (const auto& [from, to] : preview.lines) {
    canvas.list.line(camera.to_screen(from), camera.to_screen(to),
                     {theme::faded(theme::line, 0.7), 4 * canvas.scale});
    canvas.list.line(camera.to_screen(from), camera.to_screen(to), canvas.bold(theme::white));
  }
  for (const Point dot : preview.dots) {
    canvas.list.disc(camera.to_screen(dot), 4 * canvas.scale, theme::backdrop);
    canvas.list.disc(camera.to_screen(dot), 2.8 * canvas.scale, theme::accent_bright);
  }
  if (const auto& knob = preview.knob) {
    const Point at = camera.to_screen(knob->to);
    canvas.list.line(camera.to_screen(knob->from), at, canvas.thin(theme::accent_bright));
    canvas.list.disc(at, 8 * canvas.scale, theme::backdrop);
    canvas.list.text("\uf01e", at, {0.5, 0.5}, 11 * canvas.scale, theme::white, Face::icons);
  }
  for (const Point handle : preview.handles) {
    const Point at = rounded(camera.to_screen(handle));
    canvas.list.rect(Rect{at, at}.grown(std::round(4 * canvas.scale)), theme::backdrop);
    canvas.list.rect(Rect{at, at}.grown(std::round(3 * canvas.scale)), theme::white);
  }
  if (const auto& note = preview.note) {
    canvas.caption(note->text, camera.to_screen(note->at) + Point{14, 14} * canvas.scale, {},
                   note->is_warning ? theme::fault : theme::text);
  }
}

}  // namespace shadowbox
