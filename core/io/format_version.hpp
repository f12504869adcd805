#pragma once

#include <optional>

#include "core/io/saved_run.hpp"

namespace shadowbox {

/// The newest that can be read.
inline constexpr int scene_format_version = 2;

/// The oldest version that can hold a scene, so that an older program refuses just what it would misread.
int format_needed(const Scene& scene, const std::optional<SavedRun>& run = {});

// A file of version 1 may have a key of the user's own under a name that version 2 gives a meaning. In a file
// of version 2 a body's goes among its `properties`, and a rule's gets "user." before it.

bool has_clashing_keys(const Body& body);
Body without_clashing_keys(Body body);
Rules without_clashing_keys(Rules rules);

}  // namespace shadowbox
