#pragma once

#include <optional>
#include <shadowbox/scene.hpp>

namespace shadowbox {

/// Checks all that a tick relies on, for a scene that did not come from a file. The error starts with the
/// place.
Result<void> validate(const Scene& scene);

/// A key that the body's kind cannot have, and the complaint about it.
std::optional<std::pair<std::string_view, std::string>> misplaced_key(const Body& body);

}  // namespace shadowbox
