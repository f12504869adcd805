#pragma once

// What the sprite panel does to a body.

#include <shadowbox/scene.hpp>

namespace shadowbox {

/// Replaces the frames of one facing, or those for any.
Body with_frames(Body body, std::optional<Facing> facing, const std::vector<Box>& frames);
/// The likely next frame on a sheet: to the right, or else below, or else the same.
Box frame_after(const Box& frame, Vec2 image_size);

/// The body at the frame's size, with its picture filling it. Its feet stay where they are.
Body at_frame_size(Body body, const Box& frame);

/// The part of a frame that the body's bounding box covers.
Box collision_box_on_sheet(const Body& body, const Box& frame);
/// Makes that part `picked`, and leaves the picture where it is on the field.
Body with_collision_box(Body body, const Box& frame, const Box& picked);

/// Replaces the frames of one gait and the images that they are on, and keeps its rate.
Body with_animation(Body body, Gait gait, const std::vector<Box>& frames,
                    std::vector<std::string> images = {});

}  // namespace shadowbox
