#include "core/search/hunt/repeats.hpp"

#include <fmt/format.h>

#include "core/io/key_script.hpp"
#include "core/run/comparison.hpp"

namespace shadowbox {
namespace {

[[noreturn]] void throw_parting(const Snapshot& first, const Snapshot& second, std::span<const Keys> keys,
                                std::string_view after) {
  const std::vector<std::string> lines =
      Comparison(*first.world, *second.world, true, 0).differences(first, second);
  const bool is_outcome = first.won != second.won || first.lost != second.lost;
  RefusedTick refused(fmt::format(
      "the game does not repeat itself. After {}, {} otherwise than in a new process: {}", after,
      keys.empty() ? "it starts, on tick 0,"
                   : fmt::format("tick {} of the keys \"{}\" ends", keys.size(), key_script(keys)),
      lines.empty() ? (is_outcome ? "only one is won or lost" : "a body is turned otherwise") : lines[0]));
  refused.keys.assign(keys.begin(), keys.end());
  throw RefusedTick(refused);
}

}  // namespace

void confirm_it_repeats(Simulation& unplayed, Simulation& used, std::span<const Keys> keys) {
  constexpr std::size_t stretches = 4;
  const auto compare = [&](std::size_t ticks, std::string_view after) {
    if (unplayed.now().digest() != used.now().digest())
      throw_parting(unplayed.now(), used.now(), keys.first(ticks), after);
  };
  const auto play_both = [&](std::size_t from, std::size_t to, std::string_view after) {
    for (Simulation* game : {&unplayed, &used}) game->foresee(keys.subspan(from, to - from));
    for (std::size_t tick = from; tick < to; ++tick) {
      for (Simulation* game : {&unplayed, &used}) game->step(keys[tick], nullptr);
      compare(tick + 1, after);
    }
  };
  used.start();
  compare(0, "a restart");
  play_both(0, keys.size(), "a restart");

  // Restarts hold, so one stands in for a new process from here on.
  unplayed.start();
  used.start();
  std::string state;
  for (std::size_t stretch = 0; stretch < stretches && !used.now().won && !used.now().lost; ++stretch) {
    used.save(state);
    used.load(state);
    const std::span detour = keys.last(std::min<std::size_t>(keys.size(), 40));
    used.foresee(detour);
    for (const Keys held : detour) used.step(held, nullptr);
    used.load(state);
    play_both(stretch * keys.size() / stretches, (stretch + 1) * keys.size() / stretches, "it is rewound");
  }
}

}  // namespace shadowbox
