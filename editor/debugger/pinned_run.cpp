#include "editor/debugger/pinned_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/run/comparison.hpp"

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
  parting_ = first_difference(*run_, other.run());
  // Paths cover a few thousand ticks round the cursor, moving on in whole stretches.
  constexpr Tick stretch = 2000;
  const Tick first = (std::max<Tick>(other.tick() / stretch, 1) - 1) * stretch;
  const World& world = *other.now().world;
  std::vector<BodyIndex> bodies = followed_bodies(world, selection);
  std::erase_if(bodies, [&](BodyIndex body) { return namesake_in(*now().world, world, body) == no_body; });
  std::vector<BodyIndex> namesakes = bodies;
  for (BodyIndex& body : namesakes) body = namesake_in(*now().world, world, body);
  const bool old_left = pinned_paths_.follow(cursor_, namesakes, first, first + 3 * stretch, seconds);
  const bool new_left = new_paths_.follow(other, bodies, first, first + 3 * stretch, seconds);
  return computing || old_left || new_left;
}

std::string PinnedRun::state_difference(const Snapshot& other) const {
  for (const BodyIndex body : followed_bodies(*other.world, {})) {
    const BodyIndex namesake = namesake_in(*now().world, *other.world, body);
    if (namesake == no_body) continue;
    const std::vector<BodyNumber> pinned = now().numbers(namesake);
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
