#pragma once

#include <string_view>

namespace shadowbox {

/// The bytes of a file in this folder, such as "sprites/ball.png". Empty when there is none.
std::string_view asset(std::string_view name);

}  // namespace shadowbox
