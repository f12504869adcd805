#include "core/search/hunt/detours.hpp"

#include <map>

#include "core/search/guided/random_play.hpp"
#include "core/search/hunt/archive.hpp"

namespace shadowbox {
namespace {

struct Detour {
  std::ptrdiff_t first = 0;
  std::ptrdiff_t length = 0;
};

/// From each tick to the last that begins in the same square, of a coarse grid and of a fine one.
std::vector<Detour> detours_of(Trial& trial, const std::vector<Keys>& keys, double side_of_place) {
  std::map<std::uint64_t, std::vector<std::ptrdiff_t>> visits;
  trial.restart();
  trial.foresee(keys);
  for (std::ptrdiff_t tick = 0; tick < std::ssize(keys); trial.play(keys[static_cast<std::size_t>(tick++)])) {
    const BodyIndex player = trial.now().world->player();
    if (player == no_body) continue;
    for (const double side : {side_of_place, side_of_place / 8})
      visits[square_of(trial.now().bounds(player).min, side)].push_back(tick);
  }
  std::vector<Detour> detours;
  for (const auto& [square, ticks] : visits) {
    for (std::size_t i = 0; i + 1 < ticks.size(); ++i) {
      // The first of each stay, to the last of the same or a later one.
      if (i > 0 && ticks[i - 1] + 1 == ticks[i]) continue;
      const auto stay_end = std::adjacent_find(ticks.begin() + static_cast<std::ptrdiff_t>(i), ticks.end(),
                                               [](std::ptrdiff_t a, std::ptrdiff_t b) { return a + 1 != b; });
      detours.push_back({ticks[i], ticks.back() - ticks[i]});
      if (stay_end != ticks.end()) detours.push_back({ticks[i], *stay_end - ticks[i]});
    }
  }
  std::erase_if(detours, [](Detour detour) { return detour.length < 4; });
  std::ranges::stable_sort(detours, std::greater{}, &Detour::length);
  return detours;
}

}  // namespace

void cut_detours(Trial& trial, Example& example, double side_of_place,
                 const std::function<bool()>& has_time) {
  for (bool has_cut = true; std::exchange(has_cut, false) && has_time();) {
    std::vector<Detour> failed;
    for (const Detour detour : detours_of(trial, example.keys, side_of_place)) {
      const auto is_much_the_same = [&](Detour other) {
        return std::abs(other.first - detour.first) + std::abs(other.length - detour.length) <
               detour.length / 8 + 1;
      };
      if (std::ranges::any_of(failed, is_much_the_same)) continue;
      if (!has_time()) return;
      std::vector<Keys> fewer = example.keys;
      fewer.erase(fewer.begin() + detour.first, fewer.begin() + detour.first + detour.length);
      if ((has_cut = cut_at(example.kind, fewer, trial))) {
        example.keys = std::move(fewer);
        break;
      }
      failed.push_back(detour);
    }
  }
}

}  // namespace shadowbox
