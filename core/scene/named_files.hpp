#pragma once

#include <shadowbox/scene.hpp>

#include <set>
#include <string>

#include "core/scene/edit.hpp"

namespace shadowbox {

/// Adds the paths of the images that a scene is drawn with. Built-in ones are left out.
void add_images(const Scene& scene, std::set<std::string>& paths);
void add_images(const Edit& edit, std::set<std::string>& paths);

}  // namespace shadowbox
