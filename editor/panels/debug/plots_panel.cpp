#include "core/sim/ruleset.hpp"
#include "editor/document/deadline.hpp"
#include "editor/panels/debug/debug_panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <memory>

namespace shadowbox {
namespace {

struct Plot {
  std::string title;
  Color color;
  std::function<double(Tick)> value;
  std::function<std::string(double)> reading;
};

/// Draws the least and the greatest value of each screen column, so that no spike is lost when zoomed out.
void draw_curve(const TimeStrip& strip, Widgets& ui, const Rect& lane, const Plot& plot, Tick first,
                Tick last) {
  double low = 0;
  double high = 1;
  for (Tick tick = first; tick <= last; ++tick) {
    low = std::min(low, plot.value(tick));
    high = std::max(high, plot.value(tick));
  }
  const auto y = [&](double value) {
    return lane.max.y - ui.px(2) - (value - low) / (high - low) * (lane.size().y - ui.px(4));
  };
  ImGui::PushClipRect(to_imgui(lane.min), to_imgui(lane.max), true);
  if (low < 0) Widgets::fill({{lane.min.x, y(0)}, lane.max}, theme::faded(theme::overlap, 0.14));
  Widgets::line({lane.min.x, y(0)}, {lane.max.x, y(0)}, theme::control_hover);
  Point from{strip.x(first), y(plot.value(first))};
  Rect column{from, from};
  for (Tick tick = first + 1; tick <= last; ++tick) {
    const Point to{strip.x(tick), y(plot.value(tick))};
    column = between({from.x, std::min(column.min.y, to.y)}, {to.x, std::max(column.max.y, to.y)});
    if (to.x - from.x < 1 && tick < last) continue;
    if (to.x - from.x < 2) Widgets::fill(column, plot.color);
    Widgets::line(from, to, plot.color, ui.px(1.5));
    from = to;
    column = {to, to};
  }
  ui.draw_text(fmt::format("{} to {}", rounded_text(low), rounded_text(high)),
               {lane.max.x - ui.px(4), lane.min.y}, {1, 0}, theme::muted, Type::small);
  ImGui::PopClipRect();
}

Plot gap_plot(const Trail& trail, Axis axis) {
  const auto gap = [&trail, axis](Tick tick) {
    return static_cast<double>(
        -shared_length(interval(trail.box(tick, 0), axis), interval(trail.box(tick, 1), axis)));
  };
  const auto reading = [](double value) {
    return value == 0 ? "touching" : fmt::format("{} {} px", value > 0 ? "gap" : "overlap", std::abs(value));
  };
  return {axis == Axis::x ? "X" : "Y", theme::of_axis(axis), gap, reading};
}

Plot speed_plot(const Trail& trail, std::size_t which) {
  const auto speed = [&trail, which](Tick tick) {
    return length(
        to_point(trail.box(tick, which).min - trail.box(std::max(tick, trail.first() + 1) - 1, which).min));
  };
  return {"", theme::text, speed, [](double value) { return rounded_text(value) + " px/tick"; }};
}

Plot variable_plot(const Trail& trail, std::size_t which, const StateVariable& variable) {
  const auto value = [&trail, which, &variable](Tick tick) {
    const auto known = std::ranges::find(trail.variables(), variable.name, &StateVariable::name);
    if (known == trail.variables().end()) return 0.0;
    return variable.amount(
        trail.value(tick, which, static_cast<std::size_t>(known - trail.variables().begin())));
  };
  return {"", theme::text, value,
          [&variable](double amount) { return variable.text(variable.held(amount)); }};
}

/// The last lane's label, which is a list of what it can plot.
void variable_chooser(Widgets& ui, const Rect& area, const std::vector<const StateVariable*>& offered,
                      std::string& chosen) {
  std::vector<std::string_view> names{"speed"};
  for (const StateVariable* variable : offered) names.push_back(variable->name);
  const auto current =
      static_cast<std::size_t>(std::ranges::find(names, chosen) - names.begin()) % names.size();
  ImGui::SetCursorScreenPos(to_imgui(rounded({area.min.x, area.centre().y - Widgets::row_height() / 2})));
  if (const auto picked = ui.choice("variable", names, current, area.size().x)) chosen = names[*picked];
}

/// The pair stays put while the cursor moves, or the plots would change under it: it is the selection, and
/// otherwise the player with the first pushable.
std::vector<BodyIndex> plotted_bodies(const World& world, const Selection& selection) {
  std::vector<BodyIndex> bodies;
  const auto add = [&](BodyIndex body) {
    if (body != no_body && bodies.size() < 2 && world.body(body).kind != Kind::label &&
        std::ranges::count(bodies, body) == 0)
      bodies.push_back(body);
  };
  for (std::size_t i = 0; i < std::min<std::size_t>(selection.size(), 4); ++i)
    add(find_body(world.scene(), selection.ids()[i]));
  add(world.player());
  if (!world.pushables().empty()) add(world.pushables()[0]);
  for (BodyIndex body = 0; body < world.scene().bodies.size() && bodies.size() < 2; ++body) add(body);
  return bodies;
}

}  // namespace

void plots_panel(Widgets& ui, const TimeParts& parts, PlotState& state, const Selection& selection,
                 Alarm& alarm) {
  const Cursor& cursor = parts.playback.cursor();
  const std::shared_ptr<const World> world = cursor.now().world;
  const std::vector<BodyIndex> bodies = plotted_bodies(*world, selection);
  if (bodies.empty()) return ui.text("Add a body to plot its gaps and speed over time.", theme::muted);
  Trail& trail = state.trail;
  std::vector<Plot> plots;
  if (bodies.size() == 2) {
    for (const Axis axis : both_axes) plots.push_back(gap_plot(trail, axis));
    plots[0].title = fmt::format("{} to {}, X", world->body(bodies[0]).name, world->body(bodies[1]).name);
    plots[1].title = fmt::format("{} to {}, Y", world->body(bodies[0]).name, world->body(bodies[1]).name);
  }
  const std::size_t mover = world->moves(bodies[0]) ? 0 : bodies.size() - 1;
  std::vector<const StateVariable*> offered;
  for (const StateVariable& variable : world->ruleset().variables()) {
    if (variable.is_of_each_mover() ? world->moves(bodies[mover]) : bodies[mover] == world->player())
      offered.push_back(&variable);
  }
  const auto chosen = std::ranges::find(offered, state.variable, &StateVariable::name);
  plots.push_back(chosen == offered.end() ? speed_plot(trail, mover) : variable_plot(trail, mover, **chosen));
  plots.back().title = world->body(bodies[mover]).name;

  const double label_width = std::min(ui.px(270), Widgets::room() * 0.42);
  const double chooser_width = std::min(ui.px(124), label_width / 2);
  TimeStrip strip(ui, parts, plots.size(), label_width);
  const Tick first = std::max<Tick>(strip.first(), 1) - 1;
  if (trail.follow(cursor, bodies, first, strip.last(), slice_seconds)) alarm.wake_in(0);
  const Tick now = cursor.tick();
  for (std::size_t i = 0; i < plots.size(); ++i) {
    const Plot& plot = plots[i];
    const bool known = now >= trail.first() && now < trail.end();
    const std::string reading = known ? ": " + plot.reading(plot.value(now)) : "";
    const double indent = i + 1 == plots.size() ? chooser_width + ui.px(6) : 0;
    const double room =
        std::max(label_width - indent - ui.px(8) - ui.measure(reading, Type::small).x, ui.px(20));
    const Rect lane = strip.lane(i, ui.fitted(plot.title, room, Type::small) + reading, plot.color, indent);
    const double left = lane.min.x - label_width;
    if (indent > 0)
      variable_chooser(ui, {{left, lane.min.y}, {left + chooser_width, lane.max.y}}, offered, state.variable);
    if (trail.end() > first)
      draw_curve(strip, ui, lane, plot, first, std::min(strip.last(), trail.end() - 1));
  }
  strip.finish();
}

}  // namespace shadowbox
