// `check` and `solve`: the exhaustive search, and what stands in for it when a scene is too big.
#pragma once

#include <string>

#include "core/search/explore.hpp"

namespace shadowbox {

/// Looks for every kind of fault. `aim` is any but `first_win`. The world must be playable.
Findings check(const World& world, const Budget& budget, Aim aim = Aim::everything,
               ReachRecorder* reach = nullptr);

enum class Win : std::uint8_t { shortest, any };

/// Looks for a win. The world must be playable. `meanwhile` is told of any that is found before the long
/// search for the shortest.
Findings solve(const World& world, const Budget& budget, Win wanted = Win::shortest,
               const std::function<void(const Findings&)>& meanwhile = {});

// What the findings mean, in words that claim no more than is proved.
std::string fault_verdict(const Findings& findings);
std::string win_verdict(const Findings& findings, const World& world);
/// "tunnel in 9 ticks, the fewest possible".
std::string example_text(const Example& example);
/// "12,345 states, to depth 17".
std::string progress_text(const Progress& progress);
/// "30,989,124".
std::string grouped(std::size_t number);

}  // namespace shadowbox
