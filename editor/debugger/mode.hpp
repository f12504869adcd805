#pragma once

#include <cstdint>

namespace shadowbox {

enum class Mode : std::uint8_t { edit, debug, play };

}  // namespace shadowbox
