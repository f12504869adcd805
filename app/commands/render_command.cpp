#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "app/gl/renderer.hpp"
#include "app/window/window.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "core/sim/ruleset.hpp"
#include "editor/shell/editor.hpp"
#include "editor/view/overlays/rulers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace shadowbox {
namespace {

/// Puts the editor at the tick and phase asked for.
Result<void> set_stage(Editor& editor, const Arguments& arguments, const SceneFile& file) {
  const auto kind = read_phase(arguments);
  if (!kind) return kind.error();
  const auto end = chosen_moment(file, arguments);
  if (!end) return end.error();
  editor.debugger.open(file.scene, file.run ? file.run->log : RunLog{});
  const Cursor& cursor = editor.playback.cursor();
  editor.playback.catch_up(std::numeric_limits<double>::infinity());
  editor.playback.seek(end->tick);
  if (*kind) {
    const auto phase = cursor.record() != nullptr ? find_phase(cursor.record()->log, **kind) : std::nullopt;
    if (!phase)
      return Error{fmt::format("--phase: the last tick of --keys has no {} phase", name_of(**kind))};
    editor.playback.go_to_phase(phase);
  }
  return {};
}

Result<void> set_stage(Editor& editor, const Arguments& arguments) {
  if (is_recording(arguments.scene)) {
    const auto recorded = read_recorded_moment(arguments, true);
    if (!recorded) return recorded.error();
    editor.playback.view(recorded->run);
    editor.playback.seek(recorded->moment.tick);
    if (const TickRecord* record = editor.playback.cursor().record(); !arguments.phase.empty()) {
      const std::span phases = record != nullptr ? std::span(record->log.phases) : std::span<const Phase>{};
      const auto phase = std::ranges::find(phases, arguments.phase, phase_title);
      if (phase == phases.end())
        return Error{fmt::format("--phase: tick {} has no phase {}", recorded->moment.tick,
                                 in_quotes(arguments.phase))};
      editor.playback.go_to_phase(static_cast<std::size_t>(phase - phases.begin()));
    }
  } else {
    const auto opened = read_scene(arguments);
    if (const auto staged = opened ? set_stage(editor, arguments, opened->file) : opened.error(); !staged)
      return staged;
  }
  if (arguments.bodies.empty()) return {};
  const Scene& scene = editor.shown.moment().world->scene();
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
  const World& world = *editor.shown.moment().world;
  const Rect field = world.ruleset().extent(world);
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
