#include "editor/shell/editor.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include "core/formats/stress_scene.hpp"
#include "core/scene/settings.hpp"
#include "editor/view/extent.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "editor/view/picture.hpp"

namespace shadowbox {

void Editor::update(double seconds) {
  if (std::exchange(openings_, session.openings()) != session.openings()) {
    tools.choose(ToolKind::select);
    panels = {.tab = panels.tab, .preset_group = panels.preset_group, .sweep_states = panels.sweep_states};
    if (desk.path().empty() && desk.title().starts_with(stress_name)) panels.tab = Tab::performance;
    fitted = true;
  }
  const auto halt = session.update(seconds);
  if (session.mode() != Mode::debug) return;
  if (tools.kind() != ToolKind::select) tools.choose(ToolKind::select);
  if (halt && halt->close_up) close_in();
  const auto pair = halt ? session.pair() : std::nullopt;
  const BodyIndex followed = pair ? pair->first : session.shown().world->player();
  if ((halt || session.playback().running()) && followed != no_body && !tools.pressed())
    reveal(session.shown().placed(followed).bounds());
}

void Editor::set_mode(Mode mode) {
  tools.cancel();
  panels.play_seconds = 0;
  session.set_mode(mode);
}

void Editor::show_me() {
  fitted = true;
  session.show_me();
}

void Editor::set_view(const Rect& area) {
  if (tools.pressed()) return;  // A banner that changes height must not move the field under a drag.
  view_area = area;
  camera.viewport = inside_rulers(area, scale);
  if (fitted) fit_view();
}

void Editor::fit_view() {
  camera.fit(to_rect(session.shown().world->field()), 14 * scale);
  // A whole zoom keeps every pixel of the art the same size, and is worth a little room.
  if (const double whole = std::floor(camera.zoom); whole > camera.zoom * 0.85) camera.zoom = whole;
  fitted = true;
}

void Editor::zoom_view(Point screen, int steps) {
  camera.zoom_at(screen, steps);
  fitted = false;
}

void Editor::close_in() {
  close_in_on_pair(camera, session, scale);
  fitted = false;
}

void Editor::reveal(const Box& box) {
  if (fitted || camera.visible().meets(to_rect(box))) return;
  camera.centre = to_rect(box).centre();
}

void Editor::select(const std::vector<BodyId>& bodies) {
  session.selection = Selection(bodies);
  const BodyIndex first = bodies.empty() ? no_body : find_body(session.shown().world->scene(), bodies[0]);
  if (first == no_body) return;
  const Box extent = extent_of(session.shown().world->body(first), session.shown().placed(first).position);
  fitted = fitted && camera.visible().meets(to_rect(extent));
  reveal(extent);
}

void Editor::check() {
  panels.tab = Tab::check;
  session.prover.start_check(session.start().world, search_budget());
}

void Editor::solve() {
  panels.tab = Tab::check;
  session.prover.start_solve(session.start().world, search_budget());
}

void Editor::show_example(const Example& example) {
  tools.cancel();
  if (example.kind == EventKind::win) {
    fitted = true;
    return session.show(example.keys, std::nullopt);
  }
  session.show_fault(example.keys, example.kind);
  close_in();
}

void Editor::apply_settings(const std::vector<std::string>& settings) {
  Scene changed = session.scene();
  if (const auto applied = shadowbox::apply_settings(settings, changed); !applied)
    return session.prompts.tell("Not changed. " + applied.error().message, true);
  session.change(
      fmt::format("Set {}", fmt::join(settings, ", ")),
      without_repeats(
          {.field = changed.field, .rules = values_of(changed.rules), .changed = std::move(changed.bodies)},
          session.scene()));
}

}  // namespace shadowbox
