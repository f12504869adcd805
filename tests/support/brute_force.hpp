#pragma once

#include <shadowbox/broad_phase.hpp>

#include <span>
#include <vector>

namespace shadowbox {

/// The pairs that a broad phase must find, in order.
BoxPairs brute_force_pairs(std::span<const Box> moving, std::span<const Box> fixed);

/// The same pairs, in that order.
BoxPairs in_order(BoxPairs pairs);

}  // namespace shadowbox
