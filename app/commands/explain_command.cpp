#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "core/geometry/projection.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/trace.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

void print_axes_json(const Explanation& explanation) {
  JsonList axes = JsonList::array(Spacing::tight);
  for (const Projection& projection : explanation.axes) axes.add(projection_json(projection));
  const auto& push_out = explanation.push_out;
  print_line(fmt::format("{{\"overlap\":{},\"axes\":{},\"push_out\":{}}}", push_out.has_value(), axes.text(),
                         push_out ? fmt::format("[{},{}]", push_out->x(), push_out->y()) : "null"));
}

void print_fractional_json(const PairView& view) {
  JsonList axes = JsonList::array(Spacing::tight);
  for (const Shadows& each : std::span(view.axes).first(view.tested))
    axes.add(fmt::format(R"({{"axis":[{},{}],"a":[{},{}],"b":[{},{}],"overlap":{}}})", each.axis.x,
                         each.axis.y, each.a.min, each.a.max, each.b.min, each.b.max, each.overlaps()));
  print_line(fmt::format(
      R"({{"overlap":{},"axes":{},"push_out":{}}})", view.push_out.has_value(), axes.text(),
      view.push_out ? fmt::format("[{},{}]", view.push_out->x + 0.0, view.push_out->y + 0.0) : "null"));
}

void print_axes(const PairView& view, const std::string& a, const std::string& b) {
  print_line(fmt::format("{} and {}. {}.", a, b, judge(view).text));
  for (const Shadows& each : std::span(view.axes).first(view.tested)) {
    print_line(fmt::format("  {:<8} {} [{}, {})  {} [{}, {})  {}", axis_name(each.axis), a,
                           end_text(each.a.min, each), end_text(each.a.max, each), b,
                           end_text(each.b.min, each), end_text(each.b.max, each), projection_text(each)));
  }
  if (view.push_out) print_line(fmt::format("The shortest way out for {} is {}.", a, push_out_text(view)));
}

}  // namespace

Result<Status> explain_command(const Arguments& arguments) {
  const auto held = read_run_at(arguments, true);
  if (!held) return held.error();
  const Snapshot& snapshot = *held->snapshot;
  const auto pair = read_pair(arguments, snapshot.world->scene());
  if (!pair) return pair.error();
  const auto [a, b] = *pair;
  for (const BodyIndex body : {a, b}) {
    if (!held->run->abilities().can_be_edited && snapshot.is_gone(body))
      return Error{fmt::format("{}: {} is not there on tick {}", arguments.scene,
                               in_quotes(snapshot.world->body(body).name), snapshot.tick)};
  }
  if (!arguments.json) {
    print_axes(snapshot.view(a, b), snapshot.world->body(a).name, snapshot.world->body(b).name);
  } else if (snapshot.has_fractions()) {
    print_fractional_json(snapshot.view(a, b));
  } else {
    print_axes_json(explain(snapshot.placed(a), snapshot.placed(b)));
  }
  return Status::fine;
}

}  // namespace shadowbox
