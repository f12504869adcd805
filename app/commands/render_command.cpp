#include <fmt/core.h>

#include "app/commands/inputs.hpp"
#include "app/gl/renderer.hpp"
#include "app/window/window.hpp"
#include "core/run/narration.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "editor/view/picture.hpp"

namespace shadowbox {
namespace {

/// Puts the session at the tick and phase asked for, with any pair selected.
Result<void> set_stage(Session& session, const Arguments& arguments, const SceneFile& file) {
  const auto kind = read_phase(arguments);
  if (!kind) return kind.error();
  if (const auto timeline = timeline_of(file, arguments.scene); file.run && !timeline)
    return timeline.error();
  session.open(file.scene, file.run ? file.run->log : RunLog{});
  Cursor& cursor = session.cursor();
  cursor.catch_up(std::numeric_limits<double>::infinity());
  cursor.seek(max_ticks);
  if (*kind) {
    const auto phase = cursor.record() != nullptr ? find_phase(cursor.record()->log, **kind) : std::nullopt;
    if (!phase)
      return Error{fmt::format("--phase: the last tick of --keys has no {} phase", name_of(**kind))};
    cursor.seek(cursor.tick(), phase);
  }
  if (arguments.bodies.empty()) return {};
  const auto pair = read_pair(arguments, file.scene);
  if (!pair) return pair.error();
  session.selection = Selection({file.scene.bodies[pair->first].id, file.scene.bodies[pair->second].id});
  return {};
}

/// The field at its own size with the rulers round it, within reason.
Vec2 natural_size(Vec2 field, double margin) {
  const double zoom =
      std::clamp(1.0, 640.0 / std::max(field.x, field.y), 1600.0 / std::max(field.x, field.y));
  const Point rulers = inside_rulers({{}, {}}, 1).min;
  const Vec2 size = to_pixel(to_point(field) * zoom + rulers + Point{2, 2} * margin);
  return {std::max(size.x, 400), std::max(size.y, 300)};
}

}  // namespace

Result<Status> render_command(const Arguments& arguments) {
  constexpr double margin = 16;
  if (auto named = check_extension(arguments.output, ".png"); !named) return named.error();
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  Session session;
  if (auto staged = set_stage(session, arguments, opened->file); !staged) return staged.error();
  const Box field = session.shown().world->field();
  const auto size = read_size(arguments, natural_size(field.size(), margin));
  if (!size) return size.error();

  const Rect area{{}, to_point(*size)};
  Camera camera{inside_rulers(area, 1)};
  camera.fit(to_rect(field), margin);
  if (arguments.close_up) close_in_on_pair(camera, session, 1);

  const auto window = Window::open({64, 64}, false);
  if (!window) return window.error();
  const auto image = Renderer().draw_to_image(field_picture(session, {}, camera, area, 1), *size);
  for (const Error& error : session.images.decoding_errors()) warn(error.message);
  const auto saved = image ? save_png(arguments.output, *image) : image.error();
  return saved ? Result{Status::fine} : saved.error();
}

}  // namespace shadowbox
