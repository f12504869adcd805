#include <fmt/core.h>

#include "app/commands/inputs.hpp"

namespace shadowbox {
namespace {

void print_parting(Timeline& plain, Timeline& changed, Tick tick) {
  print(fmt::format("The runs part at tick {}:\n", tick));
  const TickRecord before = plain.record(tick);
  const TickRecord after = changed.record(tick);
  const World& world = *before.before.world;
  for (const BodyIndex body : world.movers()) {
    const Vec2 a = world.placed(body, before.after).position;
    const Vec2 b = world.placed(body, after.after).position;
    if (a != b)
      print(fmt::format("  {} is at ({}, {}) instead of ({}, {})\n", world.body(body).name, b.x, b.y, a.x,
                        a.y));
  }
}

}  // namespace

Result<Status> compare_command(const Arguments& arguments) {
  auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  auto plain = timeline_of(opened->file, arguments.scene);
  if (!plain) return plain.error();
  if (auto applied = change_start(opened->file, arguments.against, "--against"); !applied)
    return applied.error();
  auto changed = timeline_of(opened->file, arguments.scene);
  plain->compute_to(max_ticks);
  changed->compute_to(max_ticks);

  const std::optional<Tick> tick = first_difference(*plain, *changed);
  if (arguments.json) {
    print(fmt::format("{{\"first_difference\":{}}}\n", tick ? std::to_string(*tick) : "null"));
  } else if (tick) {
    print_parting(*plain, *changed, *tick);
  } else {
    print(fmt::format("Every position is the same on all {}.\n", counted(plain->length(), "tick")));
  }
  return tick ? Status::no : Status::fine;
}

}  // namespace shadowbox
