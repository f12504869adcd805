#pragma once

#include <shadowbox/scene.hpp>

#include <map>
#include <memory>

#include "core/formats/destination.hpp"
#include "core/platform/file_stamp.hpp"

namespace shadowbox {

/// 8192 by 8192, which take 256 MiB.
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 26U;

struct Image {
  Vec2 size;
  /// Row by row from the top. Transparent pixels are black, so that no colour key bleeds into an edge.
  std::vector<Color> pixels;

  Color at(Vec2 pixel) const {
    return pixels[static_cast<std::size_t>(pixel.y) * static_cast<std::size_t>(size.x) +
                  static_cast<std::size_t>(pixel.x)];
  }
};

Result<void> save_png(const Destination& to, const Image& image);
/// PNG, BMP or JPEG.
Result<Image> decode_image(std::string_view bytes, std::optional<Color> color_key = {});
/// The whole image squeezed into a size that is no larger on either axis.
Image reduced(const Image& image, Vec2 size);

/// Reads each image once, and again when its file changes. A source is a path or `builtin:NAME`.
class ImageStore {
 public:
  /// Null when it cannot be read.
  std::shared_ptr<const Image> find(const std::string& source, std::optional<Color> color_key = {});
  /// The size, without decoding the pixels, or why the image cannot be used.
  const Result<Vec2>& size_of(const std::string& source);
  /// What went wrong with the images that `size_of` took for sound until `find` decoded them.
  std::vector<Error> decoding_errors() const;

  /// Forgets the images whose files have changed, and says whether there were any.
  bool refresh();
  /// Changes whenever `size_of` may answer differently.
  unsigned revision() const { return revision_; }

 private:
  struct Entry {
    FileStamp stamp;
    Result<Vec2> size;
    std::vector<std::pair<std::optional<Color>, std::shared_ptr<const Image>>> by_key;
    bool failed_to_decode = false;
  };

  Entry& entry(const std::string& source);

  std::map<std::string, Entry> entries_;
  unsigned revision_ = 0;
};

}  // namespace shadowbox
