#pragma once

// Puts a pack's art on a body, and fits the hitbox to it.

#include "editor/files/packs/outfit.hpp"

namespace shadowbox {

struct Dressed {
  Body body;
  /// What was taken, for the user.
  std::string notice;
};

/// The body's feet stay where they are. Gaits that are named join those that it has.
Dressed dressed(Body body, const Outfit& outfit, ImageStore& images);
/// The same, straight from images and folders.
Result<Dressed> dressed(Body body, const std::vector<std::filesystem::path>& paths, ImageStore& images);

}  // namespace shadowbox
