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
      "the game is not deterministic. After {}, {} differently than in a new process: {}", after,
      keys.empty() ? "it starts, on tick 0,"
                   : fmt::format("tick {} of the keys \"{}\" ends", keys.size(), key_script(keys)),
      lines.empty() ? (is_outcome ? "only one is won or lost" : "a body's angle differs") : lines[0]));
  refused.keys.assign(keys.begin(), keys.end());
  throw RefusedTick(refused);
}

/// Plays the keys from one tick to another in both.
void play_both(Simulation& unplayed, Simulation& used, std::span<const Keys> keys, std::size_t from,
               std::string_view after) {
  for (Simulation* game : {&unplayed, &used}) game->foresee(keys.subspan(from));
  for (std::size_t tick = from;; ++tick) {
    if (unplayed.now().digest() != used.now().digest())
      throw_parting(unplayed.now(), used.now(), keys.first(tick), after);
    if (tick == keys.size()) return;
    for (Simulation* game : {&unplayed, &used}) game->step(keys[tick], nullptr);
  }
}

}  // namespace

void confirm_it_repeats(Simulation& unplayed, Simulation& used, std::span<const Keys> keys) {
  constexpr std::size_t stretches = 4;
  used.start();
  play_both(unplayed, used, keys, 0, "a restart");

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
    play_both(unplayed, used, keys.first((stretch + 1) * keys.size() / stretches),
              stretch * keys.size() / stretches, "it is rewound");
  }
}

void explain_unrepeated(Simulation& used, std::span<const Keys> keys) {
  // What a restart leaves behind may show only on some restarts.
  for (int round = 0; round < 3; ++round) {
    used.start();
    play_both(*used.fresh(), used, keys, 0, "a restart");
  }
  const std::string summary =
      fmt::format("the game is not always deterministic: the keys \"{}\" have ended in two ways by tick {}",
                  key_script(keys), keys.size());
  try {
    confirm_it_repeats(*used.fresh(), used, keys);
  } catch (const Unrepeated&) {
    throw RefusedTick(summary);
  }
  throw RefusedTick(summary);
}

}  // namespace shadowbox
