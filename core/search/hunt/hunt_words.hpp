// What a hunt has found, in words that claim no proof.
#pragma once

#include "core/search/hunt/hunt.hpp"

namespace shadowbox {

/// How much was played, and how fast the game is.
std::string extent_verdict(const HuntReport& report);
std::string fault_verdict(const HuntReport& report, EventMask allowed);
std::string win_verdict(const HuntReport& report);
/// Empty with no pickups.
std::string pickup_verdict(const HuntReport& report);
/// "tunnel in 9 ticks: hero passed right through floor".
std::string fault_text(const HuntReport::Fault& fault);
std::string stuck_text(const Trap& trap);
/// "escape,teleport": the `--allow` that would silence the faults that were found.
std::string allow_list(const HuntReport& report, EventMask allowed);

}  // namespace shadowbox
