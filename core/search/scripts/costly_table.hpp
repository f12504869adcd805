#pragma once

#include "core/search/states/state_store.hpp"

namespace shadowbox {

/// Names a table of a script's that multiplies the newest states or makes each large, and says what to do
/// about it. Empty if there is none.
std::string costly_table(const StateStore& states);

}  // namespace shadowbox
