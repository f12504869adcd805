#pragma once

#include <shadowbox/scene.hpp>

#include <optional>

namespace shadowbox {

/// The position nearest to `wanted` at which a shape is inside the field and overlaps no solid. Empty if
/// there is none, or if solids are heaped so deep that looking would take more than a few seconds.
std::optional<Vec2> free_spot(const Scene& scene, const Shape& shape, Vec2 wanted);

}  // namespace shadowbox
