#pragma once

#include <filesystem>
#include <future>
#include <map>

#include "editor/document/images.hpp"

namespace shadowbox {

struct Thumbnail {
  /// Of a strip it is the first frame. Null if the file is damaged or too large.
  std::shared_ptr<const Image> picture;
  /// Its size or its frames, or why there is no picture.
  std::string caption;
};

/// Small pictures of image files. They are made on another thread, and only so many are kept.
class Thumbnails {
 public:
  static constexpr std::int32_t side = 128;
  static constexpr std::size_t most_kept = 256;

  /// Null until it has been made.
  const Thumbnail* find(const std::filesystem::path& path);
  /// Once a frame: takes in what has been made, and starts on what was asked for since the last call.
  /// Returns whether any is still to come.
  bool update();
  /// Forgets them all, since their files may have changed.
  void clear() { kept_.clear(); }
  std::size_t count() const { return kept_.size(); }

 private:
  struct Kept {
    Thumbnail thumbnail;
    std::uint64_t last_used = 0;
  };
  using Made = std::vector<std::pair<std::filesystem::path, Thumbnail>>;

  std::map<std::filesystem::path, Kept> kept_;
  std::vector<std::filesystem::path> wanted_;
  std::future<Made> making_;
  std::uint64_t uses_ = 0;
};

}  // namespace shadowbox
