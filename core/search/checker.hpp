#pragma once

#include "core/search/proofs.hpp"

namespace shadowbox {

/// The states that a quick check gives to the search of every key sequence, in a small scene.
inline constexpr std::size_t brief_states = 300'000;

/// `check` under the built-in rules, less the playing again of its examples. It gathers the answers of the
/// exact searches and of the quick check.
Findings check_built_in(const Simulation& game, const Budget& budget, const CheckOptions& options);

}  // namespace shadowbox
