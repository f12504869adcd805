#pragma once

#include "core/scene/edit.hpp"
#include "editor/document/images.hpp"

namespace shadowbox {

/// Something that would surprise whoever plays the scene, and a way to mend it.
struct Problem {
  std::string text;
  std::vector<BodyId> culprits;
  /// Empty when there is no fix to offer.
  std::string fix_name;
  Edit fix;
  /// An image that cannot be read, and so can be looked for.
  std::string missing;
};

/// The layers' images that cannot be read.
std::vector<Problem> check_backdrop(const Backdrop& backdrop, ImageStore& images);

/// Lists only so many of each kind, and says so when it stops.
std::vector<Problem> find_problems(const Scene& scene, ImageStore& images);

}  // namespace shadowbox
