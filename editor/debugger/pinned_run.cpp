#include "editor/debugger/pinned_run.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

/// The movers whose paths are drawn: the player, the selected, and then the first few.
std::vector<BodyIndex> followed_bodies(const World& world, const Selection& selection) {
  constexpr std::size_t most = 6;
  std::vector<BodyIndex> bodies{world.player()};
  for (const bool selected : {true, false}) {
    for (const BodyIndex body : world.pushables()) {
      if (bodies.size() < most && selection.contains(world.body(body).id) == selected) bodies.push_back(body);
    }
  }
  return bodies;
}

}  // namespace

bool PinnedRun::follow(const Cursor& other, const Selection& selection, double seconds) {
  cursor_.seek(other.tick());
  const bool computing = cursor_.catch_up(seconds);
  parting_ = first_difference(timeline_, other.run());
  // Paths cover a few thousand ticks round the cursor, moving on in whole stretches.
  constexpr Tick stretch = 2000;
  const Tick first = (std::max<Tick>(other.tick() / stretch, 1) - 1) * stretch;
  const std::vector<BodyIndex> bodies = followed_bodies(*timeline_.start(), selection);
  const bool old_left = pinned_paths_.follow(cursor_, bodies, first, first + 3 * stretch, seconds);
  const bool new_left = new_paths_.follow(other, bodies, first, first + 3 * stretch, seconds);
  return computing || old_left || new_left;
}

std::string PinnedRun::state_difference(const Snapshot& other) const {
  for (const BodyIndex body : new_paths_.bodies()) {
    const std::vector<BodyNumber> pinned = now().numbers(body);
    for (const BodyNumber& number : other.numbers(body)) {
      const auto then = std::ranges::find(pinned, number.name, &BodyNumber::name);
      if (then != pinned.end() && then->value != number.value)
        return fmt::format("{} {} {}, pinned {}", other.world->body(body).name, number.name, number.text(),
                           then->text());
    }
  }
  return "";
}

}  // namespace shadowbox
