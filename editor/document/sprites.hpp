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

/// The part of the sheet for a pose. A player's first frame for a facing is standing, and the rest walking.
Box frame_rect(const Art& art, Kind kind, const Pose& pose, Vec2 image_size);

/// Where a body's picture goes on the field.
Box picture_box(const Body& body, Vec2 position);

/// The frames of one facing, or those for any.
std::vector<Box> frames_for(const Art& art, std::optional<Facing> facing);

/// A label's text, or else its name.
inline const std::string& words_of(const Body& label) { return label.text.empty() ? label.name : label.text; }

}  // namespace shadowbox
