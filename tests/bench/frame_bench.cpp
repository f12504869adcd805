// Whole frames of the real window at 1440x900, until OpenGL has finished. These need a display.

#include "app/gl/renderer.hpp"
#include "app/platform/fonts.hpp"
#include "app/window/window.hpp"
#include "editor/shell/editor_frame.hpp"
#include "tests/support/scenes.hpp"

#include <benchmark/benchmark.h>
#include <glad/gl.h>

#include <cmath>
#include <memory>
#include "editor/document/deadline.hpp"
#include "editor/document/operations.hpp"

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;
constexpr Vec2 window_size{1440, 900};
constexpr const char* large = "stress-100000";

class Frames {
 public:
  Frames(const std::string& preset, Mode mode, bool at_actual_size)
      : ui_({.texture =
                 [this](const std::shared_ptr<const Image>& image) { return renderer_.texture(image); }},
            {}) {
    use_system_fonts();
    editor.opener.adopt(must(open_scene(preset)));
    editor.debugger.set_mode(mode);
    for (int i = 0; i < 6; ++i) {
      draw();
      editor.tab() = Tab::timeline;
    }
    if (at_actual_size) editor.view.actual_size();
    draw();
  }

  void draw(double seconds = 0) {
    ui_.wait(seconds);
    ui_.frame(to_point(window_size), 1);
    renderer_.draw(ui_.picture(), window_size);
    renderer_.draw_over(*ImGui::GetDrawData());
    glFinish();
  }

  void send(EventType type, Point field = {}) {
    ui_.push({.type = type, .point = editor.view.camera().to_screen(field)});
    draw();
  }

  /// The middle of a wall that is in the middle of the scene, and now of the view too.
  Point look_at_a_wall() {
    const World& world = *editor.editing.start().world;
    const Point wall = to_rect(world.bounds(world.walls()[world.walls().size() / 2])).centre();
    if (const Camera& camera = editor.view.camera(); camera.zoom == 1) editor.view.pan(camera.centre - wall);
    return wall;
  }

 private:
  std::unique_ptr<Window> window_ = must(Window::open(window_size, true));
  Renderer renderer_;
  EditorFrame ui_;

 public:
  Editor& editor = ui_.editor;
};

void in_milliseconds(benchmark::internal::Benchmark* bench) {
  bench->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(60);
}

void frame(benchmark::State& bench, const char* preset, bool at_actual_size, bool runs) {
  Frames frames(preset, Mode::debug, at_actual_size);
  if (runs) {
    frames.editor.playback.run();
    const BodyId player = frames.editor.editing.scene().bodies[0].id;
    frames.editor.playback.place(
        {{player, to_pixel(frames.editor.view.camera().centre)}});  // Or the view would go to it.
  }
  const double tick = 1.0 / frames.editor.editing.scene().rules.tick_rate;
  while (bench.KeepRunning()) frames.draw(tick);
  bench.counters["ticks"] = static_cast<double>(frames.editor.playback.cursor().tick());
}
BENCHMARK_CAPTURE(frame, demo, "classic", true, false)->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, demo_with_a_tick, "classic", true, true)->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, large, large, true, false)->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, large_with_a_tick, large, true, true)->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, large_zoomed_out, large, false, false)->Apply(in_milliseconds);

void frame_dragging_a_wall(benchmark::State& bench) {
  Frames frames(large, Mode::edit, true);
  const Point wall = frames.look_at_a_wall();
  frames.send(EventType::pointer, wall);
  frames.send(EventType::button_down);
  for (double by = 20; bench.KeepRunning(); by = 120 - by)
    frames.send(EventType::pointer, wall + Point{by, by});
  if (!frames.editor.editing.document().modified()) bench.SkipWithError("nothing was dragged");
}
BENCHMARK(frame_dragging_a_wall)->Apply(in_milliseconds);

/// On a map of 1000 by 1000 tiles in four layers, of which the top one has thousands of walls.
void frame_of_tiles(benchmark::State& bench, bool at_actual_size, bool paints) {
  Frames frames("classic", Mode::edit, false);
  Scene scene = new_scene(Model::platformer);
  scene.field.size = {16'000, 16'000};
  apply(add_sheet(scene, builtin_sheet()), scene);
  for (std::int32_t layer = 0; layer < 4; ++layer) {
    const auto index = static_cast<std::size_t>(layer);
    scene.field = must(with_new_layer(scene.field, index, {16, 16}));
    LayerStroke stroke(layers_of(scene.field), index);
    for (Vec2 cell; cell.y < 1000; ++cell.y) {
      for (cell.x = 0; cell.x < 1000; ++cell.x) {
        if (layer < 3 ? (cell.x + cell.y) % (2 * layer + 1) == 0 : cell.y % 10 == 0 && cell.x % 20 < 12)
          stroke.put(cell, Swatch{0, builtin_sheet().source_at(layer < 3 ? Vec2{layer, 1} : Vec2{6, 0})});
      }
    }
    Edit edit;
    paint_tiles(scene, index, stroke.cells, {}, edit);
    apply(edit, scene);
  }
  frames.editor.opener.adopt({{scene}});
  frames.draw();
  frames.editor.tools.choose(ToolKind::paint);
  frames.editor.tools.tiles.hold_terrain(layers_of(scene.field), 0, "Grass");
  for (int i = 0; i < 4; ++i) frames.draw();
  if (at_actual_size) frames.editor.view.actual_size();
  const Point start = frames.editor.view.camera().centre - Point{300, 0};
  frames.send(EventType::pointer, start);
  if (paints) frames.send(EventType::button_down);
  for (double by = 0; bench.KeepRunning(); by += 10)
    frames.send(EventType::pointer, start + Point{by, 200 * std::sin(by / 90)});
  const Stopwatch watch;
  frames.send(EventType::button_up);
  bench.counters["letting_go_ms"] = watch.seconds() * 1000;
  if (paints != frames.editor.editing.document().modified())
    bench.SkipWithError("the stroke was not as meant");
}
BENCHMARK_CAPTURE(frame_of_tiles, idle, true, false)->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame_of_tiles, painting, true, true)->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame_of_tiles, idle_zoomed_out, false, false)->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame_of_tiles, painting_zoomed_out, false, true)->Apply(in_milliseconds);

void frame_with_a_marquee_round_half_the_scene(benchmark::State& bench) {
  Frames frames(large, Mode::edit, false);
  const Point field = to_point(frames.editor.editing.scene().field.size);
  frames.send(EventType::pointer, {-250, 0});
  frames.send(EventType::button_down);
  for (double by = 0; bench.KeepRunning(); by = 100 - by)
    frames.send(EventType::pointer, {field.x / 2 + by, field.y});
  bench.counters["selected"] = static_cast<double>(frames.editor.selection.size());
}
BENCHMARK(frame_with_a_marquee_round_half_the_scene)->Apply(in_milliseconds);

void frame_with_an_undo(benchmark::State& bench) {
  Frames frames(large, Mode::edit, true);
  const Point wall = frames.look_at_a_wall();
  frames.send(EventType::pointer, wall);
  frames.send(EventType::button_down);
  frames.send(EventType::pointer, wall + Point{40, 24});
  frames.send(EventType::button_up);
  Editing& editing = frames.editor.editing;
  while (bench.KeepRunning()) {
    editing.document().done() > 0 ? editing.undo() : editing.redo();
    frames.draw();
  }
  if (editing.document().steps().empty()) bench.SkipWithError("there was nothing to undo");
}
BENCHMARK(frame_with_an_undo)->Apply(in_milliseconds);

void frame_with_a_new_search_of_the_body_list(benchmark::State& bench) {
  Frames frames(large, Mode::edit, true);
  for (int digit = 0; bench.KeepRunning(); ++digit) {
    frames.editor.panels.bodies.search = "wall" + std::to_string(digit % 10);
    frames.draw();
  }
}
BENCHMARK(frame_with_a_new_search_of_the_body_list)->Apply(in_milliseconds);

}  // namespace
}  // namespace shadowbox
