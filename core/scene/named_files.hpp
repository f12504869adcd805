#pragma once

#include <shadowbox/scene.hpp>

#include <filesystem>
#include <set>
#include <string>

#include "core/scene/edit.hpp"

namespace shadowbox {

/// Calls `visit` with the source of each image that an art names, which may be empty or built in.
template <class AnyArt, class Visit>
void each_image_of(AnyArt& art, const Visit& visit) {
  visit(art.image);
  for (auto& animation : art.animations) {
    for (auto& image : animation.images) visit(image);
  }
}

/// Adds the paths of the images that a scene is drawn with. Built-in ones are left out.
void add_images(const Scene& scene, std::set<std::string>& paths);
void add_images(const Edit& edit, std::set<std::string>& paths);

/// The deepest folder that has all of these files in it or below it.
std::filesystem::path folder_above_all(const std::set<std::string>& paths);

}  // namespace shadowbox
