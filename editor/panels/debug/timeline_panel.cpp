#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

/// Calls `draw(area, value)` for each stretch of ticks with one value, but once at most for any screen pixel.
template <class Value, class Draw>
void for_stretches(const TimeStrip& strip, const Rect& lane, Value value_of, Draw draw) {
  double drawn_to = -1;
  for (Tick start = std::max<Tick>(strip.first(), 1), end = start; start <= strip.last(); start = end) {
    const auto value = value_of(start);
    while (end <= strip.last() && value_of(end) == value) ++end;
    const double left = std::max(strip.x(start - 1), lane.min.x);
    const double right = std::min(std::max(strip.x(end - 1), left + 2), lane.max.x);
    if (value == decltype(value){} || right < drawn_to + 1 || left >= right) continue;
    draw(Rect{{left, lane.min.y}, {right, lane.max.y}}, value);
    drawn_to = right;
  }
}

void keys_lane(TimeStrip& strip, Widgets& ui, const RunReader& timeline) {
  for_stretches(
      strip, strip.lane(0, "Keys"), [&](Tick tick) { return timeline.keys(tick); },
      [&](const Rect& area, Keys keys) {
        Widgets::fill({area.min, area.max - Point{area.size().x > 4 ? 1.0 : 0.0, 0}}, theme::accent,
                      ui.px(2));
        for (const std::string& words : {key_names(keys), key_word(keys)}) {
          if (ui.measure(words, Type::small).x + ui.px(4) > area.size().x) continue;
          return ui.draw_text(words, area.centre(), {0.5, 0.5}, theme::text, Type::small);
        }
      });
}

void event_marks(const TimeStrip& strip, Widgets& ui, const RunReader& timeline, const Rect& lane,
                 EventMask mask, Color color) {
  for_stretches(
      strip, lane, [&](Tick tick) { return (timeline.events(tick) & mask) != 0; },
      [&](const Rect& area, bool) { Widgets::fill(area, color, ui.px(2)); });
}

std::string edit_text(const RunEdit& logged, const Scene& scene) {
  std::string text = fmt::format("After tick {}:", logged.after);
  for (const auto& [parameter, value] : logged.edit.rules)
    text += fmt::format("\n{} = {}", parameter->key, parameter->text(value));
  if (const auto& field = logged.edit.field)
    text += fmt::format("\nfield {} × {}", field->size.x, field->size.y);
  const auto& changed = logged.edit.changed;
  if (!changed.empty())
    text += fmt::format("\n{} changed",
                        changed.size() == 1 ? changed[0].name : counted(changed.size(), "body", "bodies"));
  if (const auto& placed = logged.placed; !placed.empty()) {
    text += fmt::format("\n{} put at ({}, {}){}", scene.bodies[find_body(scene, placed[0].body)].name,
                        placed[0].position.x, placed[0].position.y, placed.size() > 1 ? ", and more" : "");
  }
  return text;
}

void edits_lane(TimeStrip& strip, Widgets& ui, const Timeline& timeline) {
  const Rect lane = strip.lane(3, "Edits");
  const RunEdit* nearest = nullptr;
  for (const RunEdit& logged : timeline.log().edits) {
    const double x = strip.x(logged.after);
    if (x < lane.min.x || x > lane.max.x) continue;
    Widgets::fill({{std::max(x - ui.px(3), lane.min.x), lane.min.y}, {x + ui.px(3), lane.max.y}},
                  theme::slanted_axis, ui.px(2));
    if (std::abs(ImGui::GetIO().MousePos.x - x) < ui.px(6)) nearest = &logged;
  }
  if (nearest != nullptr && strip.hovered(lane)) ui.tip(edit_text(*nearest, timeline.start()->scene()));
}

void faults_lane(TimeStrip& strip, Widgets& ui, const Cursor& cursor) {
  const RunReader& timeline = cursor.run();
  const Rect lane = strip.lane(2, "Events");
  const auto labelled = [&](Color color, std::string_view words) {
    return [&ui, color, words](const Rect& area, bool) {
      Widgets::fill(area, color, ui.px(2));
      if (ui.measure(words, Type::small).x < area.size().x)
        ui.draw_text(words, area.centre(), {0.5, 0.5}, theme::backdrop, Type::small);
    };
  };
  for_stretches(
      strip, lane, [&](Tick tick) { return timeline.won(tick); }, labelled(theme::apart, "won"));
  for_stretches(
      strip, lane, [&](Tick tick) { return (timeline.events(tick) & fault_mask) != 0; },
      labelled(theme::fault, icon::warning));
  for_stretches(
      strip, lane, [&](Tick tick) { return timeline.lost(tick); }, labelled(theme::fault, "lost"));
  event_marks(strip, ui, timeline, lane, mask_of(EventKind::pickup), theme::touching);
  event_marks(strip, ui, timeline, lane, mask_of(EventKind::note), theme::slanted_axis);
  const auto tick = strip.hovered(lane);
  if (!tick || *tick > timeline.computed() || cursor.faults_on(*tick).empty()) return;
  ui.tip(
      fmt::format("Tick {}: {}", *tick, event_text(cursor.faults_on(*tick)[0], cursor.now().world->scene())));
}

}  // namespace

void timeline_panel(Widgets& ui, const TimeParts& parts) {
  const bool has_edits = parts.playback.cursor().abilities().can_be_edited;
  TimeStrip strip(ui, parts, has_edits ? 4 : 3, ui.px(84));
  const RunReader& timeline = parts.playback.cursor().run();
  keys_lane(strip, ui, timeline);
  const Rect contacts = strip.lane(1, "Contacts");
  event_marks(strip, ui, timeline, contacts, mask_of(EventKind::contact), theme::faded(theme::overlap, 0.5));
  event_marks(strip, ui, timeline, contacts, mask_of(EventKind::contact_begins), theme::overlap);
  faults_lane(strip, ui, parts.playback.cursor());
  if (has_edits) edits_lane(strip, ui, parts.playback.timeline());
  strip.finish();
}

}  // namespace shadowbox
