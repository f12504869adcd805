#include <fmt/core.h>

#include "editor/panels/debug/time_strip.hpp"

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

Plot speed_plot(const Trail& trail, std::size_t which, const std::string& name) {
  const auto speed = [&trail, which](Tick tick) {
    return length(
        to_point(trail.box(tick, which).min - trail.box(std::max(tick, trail.first() + 1) - 1, which).min));
  };
  return {name, theme::text, speed, [](double value) { return rounded_text(value) + " px/tick"; }};
}

/// The pair stays put while the cursor moves, or the plots would change under it: it is the selection, and
/// otherwise the player with the first pushable.
std::vector<BodyIndex> plotted_bodies(Session& session) {
  const World& world = *session.playback().timeline().start();
  std::vector<BodyIndex> bodies;
  const auto add = [&](BodyIndex body) {
    if (body != no_body && bodies.size() < 2 && world.body(body).kind != Kind::label &&
        std::ranges::count(bodies, body) == 0)
      bodies.push_back(body);
  };
  for (std::size_t i = 0; i < std::min<std::size_t>(session.selection.size(), 4); ++i)
    add(find_body(world.scene(), session.selection.ids()[i]));
  add(world.player());
  if (!world.pushables().empty()) add(world.pushables()[0]);
  for (BodyIndex body = 0; body < world.scene().bodies.size() && bodies.size() < 2; ++body) add(body);
  return bodies;
}

}  // namespace

void plots_panel(Editor& bench, Widgets& ui) {
  Session& session = bench.session;
  const std::vector<BodyIndex> bodies = plotted_bodies(session);
  if (bodies.empty()) return ui.text("Add a body to plot its gaps and speed over time.", theme::muted);
  const std::shared_ptr<const World> world = session.playback().timeline().start();
  Trail& trail = bench.panels.plotted;
  std::vector<Plot> plots;
  if (bodies.size() == 2) {
    for (const Axis axis : both_axes) plots.push_back(gap_plot(trail, axis));
    plots[0].title = fmt::format("{} to {}, X", world->body(bodies[0]).name, world->body(bodies[1]).name);
    plots[1].title = fmt::format("{} to {}, Y", world->body(bodies[0]).name, world->body(bodies[1]).name);
  }
  const std::size_t mover = world->moves(bodies[0]) ? 0 : bodies.size() - 1;
  plots.push_back(speed_plot(trail, mover, "Speed of " + world->body(bodies[mover]).name));

  const double label_width = std::min(ui.px(240), Widgets::room() * 0.35);
  TimeStrip strip(bench, ui, plots.size(), label_width);
  const Tick first = std::max<Tick>(strip.first(), 1) - 1;
  if (trail.follow(session.cursor(), bodies, first, strip.last(), 0.006)) bench.wake_in(0);
  const Tick now = session.cursor().tick();
  for (std::size_t i = 0; i < plots.size(); ++i) {
    const Plot& plot = plots[i];
    const bool known = now >= trail.first() && now < trail.end();
    const std::string reading = known ? ": " + plot.reading(plot.value(now)) : "";
    const Rect lane =
        strip.lane(i, ui.fitted(plot.title, label_width - ui.px(104), Type::small) + reading, plot.color);
    if (trail.end() > first)
      draw_curve(strip, ui, lane, plot, first, std::min(strip.last(), trail.end() - 1));
  }
  strip.finish();
}

}  // namespace shadowbox
