#pragma once

#include <shadowbox/geometry.hpp>

#include <string>

namespace shadowbox {

/// The start of a 24-bit BMP of this size, with none of its pixels.
inline std::string bmp_header(Vec2 size) {
  constexpr std::int32_t one_plane_of_24_bits = 1 | 24 << 16;
  std::string bytes = "BM";
  for (const std::int32_t field : {54, 0, 54, 40, size.x, size.y, one_plane_of_24_bits, 0, 0, 0, 0, 0, 0}) {
    for (const int bits : {0, 8, 16, 24}) bytes += static_cast<char>(field >> bits);
  }
  return bytes;
}

}  // namespace shadowbox
