#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "app/gl/renderer.hpp"
#include "app/window/window.hpp"
#include "core/io/unicode.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "editor/shell/editor.hpp"
#include "editor/view/overlays/rulers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace shadowbox {
namespace {

/// Of the tick on show: by its kind, or by the title that the user's own game gave it.
Result<std::size_t> chosen_phase(const Cursor& cursor, const Arguments& arguments) {
  const TickLog none;
  const TickLog& log = cursor.record() != nullptr ? cursor.record()->log : none;
  const auto titled = std::ranges::find_if(
      log.phases, [&](const Phase& phase) { return phase.report && phase.report->title == arguments.phase; });
  if (titled != log.phases.end()) return static_cast<std::size_t>(titled - log.phases.begin());
  const auto kind = read_phase(arguments);
  if (!kind && cursor.abilities().can_be_edited) return kind.error();
  if (const auto phase = kind && *kind ? find_phase(log, **kind) : std::nullopt) return *phase;
  return Error{fmt::format("--phase: tick {} has no {} phase", cursor.tick(), printable(arguments.phase))};
}

/// Puts the editor at the tick and phase asked for.
Result<void> set_stage(Editor& editor, const Arguments& arguments) {
  const auto held = read_run_at(arguments, true);
  if (!held) return held.error();
  editor.playback.view(held->run);
  editor.playback.seek(held->snapshot->tick);
  if (!arguments.phase.empty()) {
    const auto phase = chosen_phase(editor.playback.cursor(), arguments);
    if (!phase) return phase.error();
    editor.playback.go_to_phase(*phase);
  }
  if (arguments.bodies.empty()) return {};
  const Scene& scene = editor.shown.snapshot().world->scene();
  const auto pair = read_pair(arguments, scene);
  if (!pair) return pair.error();
  editor.selection = Selection({scene.bodies[pair->first].id, scene.bodies[pair->second].id});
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
  const auto output = read_output(arguments, Written::other);
  if (!output) return output.error();
  Editor editor({}, {});
  if (auto staged = set_stage(editor, arguments); !staged) return staged.error();
  const Rect field = editor.shown.snapshot().extent();
  const auto size =
      read_size(arguments, natural_size(to_pixel(field.grown(field.size().x < 1 ? 1 : 0).size())));
  if (!size) return size.error();

  const Rect area{{}, to_point(*size)};
  Camera camera{inside_rulers(area, 1)};
  camera.fit(field, margin);
  if (arguments.close_up) close_in_on_pair(camera, editor.shown, 1);

  const auto window = Window::open({64, 64}, false);
  if (!window) return window.error();
  const auto image = Renderer().draw_to_image(editor.painter.field_picture(camera, area, 1), *size);
  for (const Error& error : editor.images.decoding_errors()) warn(error.message);
  const auto saved = image ? save_png(*output, *image) : image.error();
  return saved ? Result{Status::fine} : saved.error();
}

}  // namespace shadowbox
