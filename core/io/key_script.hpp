#pragma once

// A key script: a word for each tick's keys, with an optional count, as in `D*14 R*66 UR -*3`.

#include <span>
#include <string_view>

#include "core/sim/keys.hpp"

namespace shadowbox {

Result<std::vector<Keys>> parse_key_script(std::string_view script);
std::string key_script(std::span<const Keys> keys);
/// "UR", or "-" for none.
std::string key_word(Keys keys);

}  // namespace shadowbox
