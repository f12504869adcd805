#pragma once

#include <map>
#include <optional>
#include <shadowbox/geometry.hpp>
#include <string>

namespace shadowbox {

/// Of an image file's bytes. Empty if they are no image that can be drawn.
std::optional<Vec2> image_size(std::string_view bytes);

/// Measures each image file once.
class ImageSizes {
 public:
  /// Empty if it is missing, or is no image that can be drawn.
  std::optional<Vec2> operator()(const std::string& path);

 private:
  std::map<std::string, std::optional<Vec2>> known_;
};

/// Whether a file is there, and named as an image in a format that is not drawn.
bool is_foreign_image(const std::string& path);

}  // namespace shadowbox
