#pragma once

#include <cmath>
#include <numbers>

#include "core/geometry/point.hpp"

namespace shadowbox {

/// A direction's angle in degrees, from -180 to 180: clockwise on the screen from the X axis.
inline double heading_of(Point direction) {
  return std::atan2(direction.y, direction.x) * 180 / std::numbers::pi;
}

}  // namespace shadowbox
