#include "core/run/pair_words.hpp"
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
  std::function<std::string(Tick)> reading;
  /// If given, a second curve on the same scale, in Y's colour. The first is then in X's.
  std::function<double(Tick)> on_y;
};

/// Draws the least and the greatest value of each screen column, so that no spike is lost when zoomed out.
void draw_curve(const TimeStrip& strip, Widgets& ui, const std::function<double(Tick)>& y, Color color,
                Tick first, Tick last) {
  Point from{strip.x(first), y(first)};
  Rect column{from, from};
  for (Tick tick = first + 1; tick <= last; ++tick) {
    const Point to{strip.x(tick), y(tick)};
    column = between({from.x, std::min(column.min.y, to.y)}, {to.x, std::max(column.max.y, to.y)});
    if (to.x - from.x < 1 && tick < last) continue;
    if (to.x - from.x < 2) Widgets::fill(column, color);
    Widgets::line(from, to, color, ui.px(1.5));
    from = to;
    column = {to, to};
  }
}

void draw_plot(const TimeStrip& strip, Widgets& ui, const Rect& lane, const Plot& plot, Tick first, Tick last,
               bool is_gap) {
  double low = 0;
  double high = 1;
  for (Tick tick = first; tick <= last; ++tick) {
    const double second = plot.on_y ? plot.on_y(tick) : 0;
    low = std::min({low, plot.value(tick), second});
    high = std::max({high, plot.value(tick), second});
  }
  const auto y = [&](double value) {
    return lane.max.y - ui.px(2) - (value - low) / (high - low) * (lane.size().y - ui.px(4));
  };
  ImGui::PushClipRect(to_imgui(lane.min), to_imgui(lane.max), true);
  if (low < 0 && is_gap) Widgets::fill({{lane.min.x, y(0)}, lane.max}, theme::faded(theme::overlap, 0.14));
  Widgets::line({lane.min.x, y(0)}, {lane.max.x, y(0)}, theme::control_hover);
  draw_curve(
      strip, ui, [&](Tick tick) { return y(plot.value(tick)); }, plot.on_y ? theme::x_axis : plot.color,
      first, last);
  if (plot.on_y)
    draw_curve(
        strip, ui, [&](Tick tick) { return y(plot.on_y(tick)); }, theme::y_axis, first, last);
  ui.draw_text(fmt::format("{} to {}", rounded_text(low), rounded_text(high)),
               {lane.max.x - ui.px(4), lane.min.y}, {1, 0}, theme::muted, Type::small);
  ImGui::PopClipRect();
}

Plot gap_plot(const Trail& trail, Axis axis) {
  const auto gap = [&trail, axis](Tick tick) {
    return -common_part(trail.box(tick, 0), trail.box(tick, 1)).size()[axis];
  };
  const auto reading = [gap](Tick tick) {
    return gap(tick) == 0 ? "touching"
                          : fmt::format("{} {} px", gap(tick) > 0 ? "gap" : "overlap",
                                        real_text(std::abs(gap(tick)), 7));
  };
  return {axis == Axis::x ? "X" : "Y", theme::of_axis(axis), gap, reading};
}

/// Signed, on both axes.
Plot velocity_plot(const Trail& trail, std::size_t which) {
  const auto on = [&trail, which](Axis axis) {
    return [&trail, which, axis](Tick tick) { return trail.velocity(tick, which)[axis]; };
  };
  const auto reading = [on](Tick tick) {
    return fmt::format("X {}, Y {}", real_text(on(Axis::x)(tick), 5), real_text(on(Axis::y)(tick), 5));
  };
  return {"", theme::text, on(Axis::x), reading, on(Axis::y)};
}

Plot number_plot(const Trail& trail, std::size_t which, const BodyNumber& number) {
  const auto value = [&trail, which, name = number.name](Tick tick) {
    const auto series = trail.numbers(which).find(name);
    return series == trail.numbers(which).end() ? 0 : series->second[tick - trail.first()];
  };
  return {number.name, theme::text, value, [value, number](Tick tick) { return number.text(value(tick)); }};
}

/// The last lane's label, which is a list of what it can plot.
void variable_chooser(Widgets& ui, const Rect& area, const std::vector<BodyNumber>& offered,
                      std::string& chosen) {
  std::vector<std::string_view> names{"velocity"};
  for (const BodyNumber& number : offered) names.emplace_back(number.name);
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
  const std::size_t gaps = plots.size();
  const bool first_moves =
      world->moves(bodies[0]) || std::ranges::binary_search(cursor.now().displaced(), bodies[0]);
  const std::size_t mover = first_moves ? 0 : bodies.size() - 1;
  const std::vector<BodyNumber> offered = cursor.now().numbers(bodies[mover]);
  // The user's own numbers each get a lane, as far as there is room.
  const auto room = static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().y / ui.px(22) - 4, 0.0));
  for (const BodyNumber& number : offered) {
    if (number.is_users && plots.size() < gaps + room) plots.push_back(number_plot(trail, mover, number));
  }
  const auto chosen = std::ranges::find(offered, state.variable, &BodyNumber::name);
  plots.push_back(chosen == offered.end() ? velocity_plot(trail, mover) : number_plot(trail, mover, *chosen));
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
    const std::string reading = known ? ": " + plot.reading(now) : "";
    const double indent = i + 1 == plots.size() ? chooser_width + ui.px(6) : 0;
    const double title_room =
        std::max(label_width - indent - ui.px(8) - ui.measure(reading, Type::small).x, ui.px(20));
    const Rect lane =
        strip.lane(i, ui.fitted(plot.title, title_room, Type::small) + reading, plot.color, indent);
    const double left = lane.min.x - label_width;
    if (indent > 0)
      variable_chooser(ui, {{left, lane.min.y}, {left + chooser_width, lane.max.y}}, offered, state.variable);
    if (trail.end() > first)
      draw_plot(strip, ui, lane, plot, first, std::min(strip.last(), trail.end() - 1), i < gaps);
  }
  strip.finish();
}

}  // namespace shadowbox
