#pragma once

#include <shadowbox/geometry.hpp>

namespace shadowbox {

/// The pixel at a box's centre, or where a side is even, the one just right of it or below it.
constexpr Vec2 middle_of(const Box& box) { return box.min + Vec2{box.size().x / 2, box.size().y / 2}; }

}  // namespace shadowbox
