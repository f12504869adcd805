#pragma once

// Finds the frames in an image, and the figure in a frame.

#include "editor/document/images.hpp"

namespace shadowbox {

inline constexpr std::int32_t most_frames = 256;

/// What an image's name says about it.
struct StripHints {
  std::optional<Vec2> frame_size;
  /// It is known to be one animation, so weaker signs will do, and it may have several rows.
  bool is_animation = false;
  bool is_tileset = false;
};

struct FoundFrames {
  /// In reading order. A single picture or a sheet has one, which is the whole image.
  std::vector<Box> frames;
  /// Whether it holds many pictures that are not one animation.
  bool is_sheet = false;
};

FoundFrames find_frames(const Image& image, const StripHints& hints = {});

/// The box round the pixels of a frame that are at least half opaque. Absent if there are none.
std::optional<Box> opaque_box(const Image& image, const Box& frame);

}  // namespace shadowbox
