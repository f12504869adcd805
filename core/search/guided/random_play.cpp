#include "core/search/guided/random_play.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "core/search/replay.hpp"

namespace shadowbox {

bool cut_at(EventKind kind, std::vector<Keys>& keys, Trial& trial) {
  trial.restart();
  trial.foresee(keys);
  const auto found =
      std::ranges::find_if(keys, [&](Keys held) { return (trial.play(held) & mask_of(kind)) != 0; });
  if (found == keys.end()) return false;
  keys.erase(found + 1, keys.end());
  return true;
}

std::size_t scaled_effort(const Simulation& game, std::size_t ticks) {
  return std::max<std::size_t>(ticks / game.tick_cost() / (1 + game.now().world->movers().size() / 8), 1);
}

Example shrunk(const Simulation& game, Example example, std::size_t ticks, const Budget& budget) {
  Trial trial(game);
  return shrunk(trial, std::move(example), budget.ticks(scaled_effort(game, ticks)), budget);
}

Example shrunk(Trial& trial, Example example, std::size_t effort, const Budget& budget) {
  std::vector<Keys>& keys = example.keys;
  const auto has_time = [&] {
    return trial.ticks() <= effort &&
           budget.goes_on({Method::shrinking, trial.ticks(), 0,
                           static_cast<double>(trial.ticks()) / static_cast<double>(effort)});
  };
  const auto adopts = [&](std::vector<Keys>& other) {
    const bool works = cut_at(example.kind, other, trial);
    if (works) keys = std::move(other);
    return works;
  };
  const auto cut_stretches = [&] {
    for (std::size_t length = keys.size() / 2; length > 0;) {
      const std::size_t before = keys.size();
      for (std::size_t first = 0; first + length <= keys.size();) {
        if (!has_time()) return;
        std::vector<Keys> fewer = keys;
        const auto cut = fewer.begin() + static_cast<std::ptrdiff_t>(first);
        fewer.erase(cut, cut + static_cast<std::ptrdiff_t>(length));
        if (!adopts(fewer)) first += (length + 3) / 4;
      }
      if (keys.size() == before) length /= 2;
    }
  };
  // Holding on to a key in place of the next one makes a script that people can read.
  const auto join_holds = [&] {
    bool joined = false;
    for (std::size_t first = 1; first < keys.size() && has_time(); ++first) {
      if (keys[first] == keys[first - 1]) continue;
      std::vector<Keys> steadier = keys;
      for (std::size_t i = first; i < keys.size() && keys[i] == keys[first]; ++i)
        steadier[i] = keys[first - 1];
      joined = adopts(steadier) || joined;
    }
    return joined;
  };
  join_holds();
  do cut_stretches();
  while (join_holds());
  return example;
}

void play_at_random(const Simulation& game, std::size_t ticks, const Budget& budget, Findings& findings,
                    ReachRecorder* reach) {
  ticks = budget.ticks(ticks);
  std::mt19937_64 random(1);  // Its numbers are the same everywhere, unlike a distribution's.
  EventMask wanted = fault_mask;
  for (const Example& known : findings.faults) wanted &= ~mask_of(known.kind);
  Trial trial(game);
  const Keys read = game.abilities().keys;
  std::vector<Keys> keys;
  // Games are of every length up to a few thousand ticks, with keys held for every length up to a few dozen.
  for (std::size_t game_end = 0; trial.ticks() < ticks && wanted != 0;) {
    if (!budget.goes_on({Method::random_play, trial.ticks(), findings.depth,
                         static_cast<double>(trial.ticks()) / static_cast<double>(ticks)}))
      break;
    if (trial.ticks() >= game_end || trial.now().lost) {
      trial.restart();
      keys.clear();
      game_end = trial.ticks() + (std::size_t{32} << random() % 8);
    }
    const std::size_t longest = std::size_t{2} << random() % 6;
    Keys held = keys_in(static_cast<KeySet>(random() % 4 == 0 ? random() % arrow_sets : 1U << random() % 4));
    held.jump = read.jump && random() % 3 == 0;
    held.action = read.action && random() % 4 == 0;
    for (std::size_t rest =
             std::min<std::size_t>(1 + random() % longest, ticks - std::min(ticks, trial.ticks()));
         rest > 0; --rest) {
      keys.push_back(held);
      for (EventMask found = trial.play(held) & wanted; found != 0; found &= found - 1) {
        const auto kind = static_cast<EventKind>(std::countr_zero(found));
        findings.faults.push_back(shrunk(game, {kind, keys, false}, 3'000'000, budget));
        wanted &= ~mask_of(kind);
      }
      if (reach != nullptr) reach->note_state(trial.now());
    }
  }
  findings.random_ticks = trial.ticks();
  std::ranges::stable_sort(findings.faults, {}, [](const Example& example) { return example.keys.size(); });
}

void look_further_for_faults(const Simulation& game, const Budget& budget, Findings& findings,
                             ReachRecorder* reach) {
  constexpr std::size_t most_random_ticks = 20'000'000;
  if (!findings.complete() && findings.ending != Ending::interrupted && game.now().world->traits().can_fault)
    play_at_random(game, std::min(scaled_effort(game, most_random_ticks), findings.states), budget, findings,
                   reach);
}

}  // namespace shadowbox
