#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

void print_parting(Timeline& plain, Timeline& changed, Tick tick) {
  print_line(fmt::format("The runs part at tick {}:", tick));
  const TickRecord before = plain.record(tick);
  const TickRecord after = changed.record(tick);
  const World& world = *before.before.world;
  const World& other = *after.before.world;
  if (before.after.lost != after.after.lost)
    print_line(after.after.lost ? "  the run is lost" : "  the run is not lost");
  for (BodyIndex body = 0; body < world.scene().bodies.size(); ++body) {
    if (world.is_gone(body, before.after) != other.is_gone(body, after.after))
      print_line(fmt::format("  {} is {}gone", world.body(body).name,
                             other.is_gone(body, after.after) ? "" : "not "));
    const Point a = position_of(world, body, before.after);
    const Point b = position_of(other, body, after.after);
    const bool travels = world.moves(body) || world.team(body) != no_body || other.team(body) != no_body;
    if (!travels && before.after.figure_of(body) == nullptr && after.after.figure_of(body) == nullptr)
      continue;
    if (a != b)
      print_line(
          fmt::format("  {} is at ({}, {}) instead of ({}, {})", world.body(body).name, b.x, b.y, a.x, a.y));
  }
}

}  // namespace

Result<Status> compare_command(const Arguments& arguments) {
  if (is_recording(arguments.scene) || std::ranges::any_of(arguments.more_scenes, is_recording))
    return compare_recording(arguments);
  if (arguments.against.empty() || !arguments.more_scenes.empty())
    return Error{"--against is required, as in --against step=36, unless one of two files is a recording"};
  auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  auto plain = timeline_of(opened->file, arguments.scene);
  if (!plain) return plain.error();
  if (auto applied = change_start(opened->file, arguments.against, "--against"); !applied)
    return applied.error();
  auto changed = timeline_of(opened->file, arguments.scene);
  if (!changed) return changed.error();
  for (Timeline* timeline : {&*plain, &*changed}) {
    if (const auto played = play_through(*timeline, arguments.scene); !played) return played.error();
  }

  const std::optional<Tick> tick = first_difference(*plain, *changed);
  if (arguments.json) {
    print_line(fmt::format("{{\"first_difference\":{}}}", tick ? std::to_string(*tick) : "null"));
  } else if (tick) {
    print_parting(*plain, *changed, *tick);
  } else {
    print_line(fmt::format("Every position is the same on all {}.", counted(plain->length(), "tick")));
  }
  return tick ? Status::no : Status::fine;
}

}  // namespace shadowbox
