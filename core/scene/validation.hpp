#pragma once

#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

namespace shadowbox {

/// Checks all that a tick relies on, for a scene that did not come from a file. The error starts with the
/// place.
Result<void> validate(const Scene& scene);

}  // namespace shadowbox
