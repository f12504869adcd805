#include "app/commands/inputs.hpp"
#include "app/gl/renderer.hpp"
#include "app/window/window.hpp"
#include "core/run/narration.hpp"
#include "editor/shell/editor.hpp"
#include "editor/view/overlays/rulers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace shadowbox {
namespace {

/// Puts the editor at the tick and phase asked for, with any pair selected.
Result<void> set_stage(Editor& editor, const Arguments& arguments, const SceneFile& file) {
  const auto kind = read_phase(arguments);
  if (!kind) return kind.error();
  if (const auto end = last_moment(file, arguments.scene); !end) return end.error();
  editor.debugger.open(file.scene, file.run ? file.run->log : RunLog{});
  const Cursor& cursor = editor.playback.cursor();
  editor.playback.catch_up(std::numeric_limits<double>::infinity());
  editor.playback.seek(max_ticks);
  if (*kind) {
    const auto phase = cursor.record() != nullptr ? find_phase(cursor.record()->log, **kind) : std::nullopt;
    if (!phase)
      return Error{fmt::format("--phase: the last tick of --keys has no {} phase", name_of(**kind))};
    editor.playback.go_to_phase(phase);
  }
  if (arguments.bodies.empty()) return {};
  const auto pair = read_pair(arguments, file.scene);
  if (!pair) return pair.error();
  editor.selection = Selection({file.scene.bodies[pair->first].id, file.scene.bodies[pair->second].id});
  return {};
}

/// The field at its own size with the rulers round it, within reason.
Vec2 natural_size(Vec2 field) {
  const double zoom =
      std::clamp(1.0, 640.0 / std::max(field.x, field.y), 1600.0 / std::max(field.x, field.y));
  constexpr Point surround{140, 108};
  const Vec2 size = to_pixel(to_point(field) * zoom + surround);
  return {std::max(size.x, 400), std::max(size.y, 300)};
}

}  // namespace

Result<Status> render_command(const Arguments& arguments) {
  constexpr double margin = 23;
  if (auto named = check_extension(arguments.output, ".png"); !named) return named.error();
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  Editor editor({}, {});
  if (auto staged = set_stage(editor, arguments, opened->file); !staged) return staged.error();
  const Box field = editor.shown.moment().world->field();
  const auto size = read_size(arguments, natural_size(field.size()));
  if (!size) return size.error();

  const Rect area{{}, to_point(*size)};
  Camera camera{inside_rulers(area, 1)};
  camera.fit(to_rect(field), margin);
  if (arguments.close_up) close_in_on_pair(camera, editor.shown, 1);

  const auto window = Window::open({64, 64}, false);
  if (!window) return window.error();
  const auto image = Renderer().draw_to_image(editor.painter.field_picture(camera, area, 1), *size);
  for (const Error& error : editor.images.decoding_errors()) warn(error.message);
  const auto saved = image ? save_png(arguments.output, *image) : image.error();
  return saved ? Result{Status::fine} : saved.error();
}

}  // namespace shadowbox
