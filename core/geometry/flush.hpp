#pragma once

#include <optional>

#include "core/geometry/figure.hpp"

namespace shadowbox {

/// The position on `axis` at which `a` meets `b`, if it would go into it on its way to the target. Nothing
/// stops a figure that is already inside.
std::optional<double> flush_with(const Figure& a, Axis axis, double target, const Figure& b);

}  // namespace shadowbox
