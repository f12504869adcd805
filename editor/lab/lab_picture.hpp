#pragma once

#include "editor/lab/lab.hpp"
#include "editor/view/draw_list.hpp"

namespace shadowbox {

/// Of A and of B, with their shadows and their numbers.
inline constexpr std::array<Color, 2> lab_colors{Color{0xf2, 0xf4, 0xf8}, Color{0xc3, 0xa6, 0xff}};

/// The shapes, and whatever the lab's view shows of the test.
DrawList lab_picture(const Lab& lab);

}  // namespace shadowbox
