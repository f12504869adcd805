#pragma once

#include "core/search/exhaustive/explore.hpp"

namespace shadowbox {

/// Looks for any win for up to this many ticks, if the budget allows them. Finding none proves nothing.
std::optional<Example> guided_win(const World& world, std::size_t ticks, const Budget& budget);

}  // namespace shadowbox
