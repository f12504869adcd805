#pragma once

// Which picture a body shows, and where.

#include <shadowbox/scene.hpp>
#include "core/run/snapshot.hpp"

namespace shadowbox {

/// The built-in picture of a goal that is seen from the side.
inline constexpr const char* flag_image = "builtin:flag";

/// The sheet of a body that names no image, and how that is laid over it.
struct BuiltinLook {
  /// `masonry` is tiled from the field's corner, so that neighbours join. `across` is scaled to the body's
  /// height and repeated, and `down` to its width.
  enum class Laying : std::uint8_t { stretched, tiled, masonry, across, down };

  std::string_view name;
  Laying fit = Laying::stretched;
};

BuiltinLook builtin_look(const Body& body);

/// The body's own art, with its kind's sheet filled in if it names no image.
Art art_of(const Body& body);

/// A frame, and the image that it is on. It points into its art.
struct ShownFrame {
  const std::string* image = nullptr;
  Box rect;
  /// The part of that image which lies on the body's `picture_box`. On the art's own image it is `rect`.
  Box picture;

  /// Where the frame goes, given where the `picture_box` does.
  Rect place(const Rect& area) const;
};

/// The frame for a pose. A player's first frame for a facing is standing, and the rest walking.
/// `image_size` is that of the art's own image.
ShownFrame shown_frame(const Art& art, Kind kind, const Pose& pose, Vec2 image_size);
ShownFrame animation_frame(const Art& art, const Animation& animation, std::size_t frame, Vec2 image_size);
inline Box frame_rect(const Art& art, Kind kind, const Pose& pose, Vec2 image_size) {
  return shown_frame(art, kind, pose, image_size).rect;
}

/// Null if the gait has no frames.
const Animation* find_animation(const Art& art, Gait gait);
const std::string& image_of_frame(const Art& art, const Animation& animation, std::size_t frame);
/// The part of the art's own image that sets the scale of frames from other images.
Box own_picture(const Art& art, Vec2 image_size);
/// The middle of a frame's lower edge, on which it stands.
constexpr Vec2 foot_of(const Box& frame) { return {frame.min.x + frame.size().x / 2, frame.max.y}; }

/// Where a body's picture goes on the field.
Box picture_box(const Body& body, Vec2 position);

/// The frames of one facing, or those for any.
std::vector<Box> frames_for(const Art& art, std::optional<Facing> facing);

/// A label's text, or else its name.
inline const std::string& words_of(const Body& label) { return label.text.empty() ? label.name : label.text; }

}  // namespace shadowbox
