#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "core/geometry/projection.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/trace.hpp"
#include "core/run/narration.hpp"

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

void print_axes(const Explanation& explanation, const Body& a, const Body& b, const PairVerdict& verdict) {
  print_line(fmt::format("{} and {}. {}.", a.name, b.name, verdict.text));
  for (const Projection& projection : explanation.axes) {
    print_line(fmt::format("  {:<8} {} [{}, {})  {} [{}, {})  {}", axis_name(projection.axis), a.name,
                           end_text(ends_of_a(projection).min), end_text(ends_of_a(projection).max), b.name,
                           end_text(ends_of_b(projection).min), end_text(ends_of_b(projection).max),
                           projection_text(projection)));
  }
  if (explanation.push_out)
    print_line(
        fmt::format("The shortest way out for {} is {}.", a.name, push_out_text(*explanation.push_out)));
}

}  // namespace

Result<Status> explain_command(const Arguments& arguments) {
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  const auto pair = read_pair(arguments, opened->file.scene);
  if (!pair) return pair.error();
  const auto moment = last_moment(opened->file, arguments.scene);
  if (!moment) return moment.error();
  const Placed a = moment->placed(pair->first);
  const Placed b = moment->placed(pair->second);
  if (arguments.json) {
    print_axes_json(explain(a, b));
  } else {
    print_axes(explain(a, b), moment->world->body(pair->first), moment->world->body(pair->second),
               judge(a, b));
  }
  return Status::fine;
}

}  // namespace shadowbox
