#pragma once

#include "editor/files/packs/outfit.hpp"

namespace shadowbox {

/// The body that some files are most likely the art of, by their names and their folders'. It has a name, and
/// no art as yet.
Body body_for_art(const std::vector<std::filesystem::path>& paths, const Outfit& outfit, const Scene& scene);

}  // namespace shadowbox
