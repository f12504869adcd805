#pragma once

// The colours, for the field and the panels alike. Those that carry a meaning are after Okabe and Ito's
// palette for colour-blind readers, and none is ever the only signal.

#include <shadowbox/scene.hpp>
#include "core/geometry/point.hpp"

namespace shadowbox::theme {

inline constexpr Color backdrop{0x16, 0x18, 0x1d};
inline constexpr Color panel{0x1e, 0x21, 0x28};
inline constexpr Color groove{0x25, 0x29, 0x31};
inline constexpr Color control{0x2c, 0x31, 0x3b};
inline constexpr Color control_hover{0x39, 0x40, 0x4d};
inline constexpr Color line{0x0f, 0x11, 0x15};
inline constexpr Color text{0xdd, 0xe1, 0xe8};
inline constexpr Color muted{0x93, 0x9b, 0xab};
inline constexpr Color accent{0x36, 0x62, 0x98};
inline constexpr Color accent_bright{0x5b, 0x9b, 0xe6};
inline constexpr Color chosen{0x2b, 0x46, 0x6b};
inline constexpr Color white{255, 255, 255};
inline constexpr Color plain_ground{0x30, 0x36, 0x42};

inline constexpr Color x_axis{0x56, 0xb4, 0xe9};
inline constexpr Color y_axis{0xe6, 0x9f, 0x00};
inline constexpr Color slanted_axis{0xc3, 0xa6, 0xff};
inline constexpr Color overlap{0xff, 0x6b, 0x9d};
inline constexpr Color apart{0x3d, 0xdc, 0xa5};
inline constexpr Color touching{0xf0, 0xe4, 0x42};
inline constexpr Color fault{0xff, 0x70, 0x43};

constexpr Color of_axis(Point axis) { return axis.y == 0 ? x_axis : (axis.x == 0 ? y_axis : slanted_axis); }
constexpr Color of_axis(Axis axis) { return axis == Axis::x ? x_axis : y_axis; }

constexpr Color faded(Color color, double opacity) {
  color.a = static_cast<std::uint8_t>(color.a * opacity);
  return color;
}

/// Of the second body of a pair, whose bar is also the second lane.
constexpr Color second(Color color) { return faded(color, 0.6); }

}  // namespace shadowbox::theme
