#include "editor/document/art_edits.hpp"

#include "core/geometry/boxes.hpp"
#include "core/geometry/shape.hpp"
#include "editor/document/sprites.hpp"

#include <algorithm>
#include "core/scene/bodies.hpp"

namespace shadowbox {

Body with_frames(Body body, std::optional<Facing> facing, const std::vector<Box>& frames) {
  body.art = art_of(body);
  std::erase_if(body.art.frames, [facing](const Frame& frame) { return frame.facing == facing; });
  for (const Box& rect : frames) body.art.frames.push_back({rect, facing});
  std::ranges::stable_sort(body.art.frames, {}, &Frame::facing);  // As a file keeps them.
  return body;
}

Box frame_after(const Box& frame, Vec2 image_size) {
  for (const Axis axis : both_axes) {
    const Box next = shifted(frame, along(axis, frame.size()[axis]));
    if (contains({{}, image_size}, next)) return next;
  }
  return frame;
}

Body at_frame_size(Body body, const Box& frame) {
  const Box old = body.shape.unturned().bounds();
  if (auto shape = resized(body.shape.unturned(), frame.size())) set_outline(body, *shape);
  const Box box = body.shape.unturned().bounds();
  body.position = within_limits(
      body.position + Vec2{(old.min.x + old.max.x - box.min.x - box.max.x) / 2, old.max.y - box.max.y});
  body.art.offset = {};
  body.art.size.reset();
  return body;
}

Box collision_box_on_sheet(const Body& body, const Box& frame) {
  const Box picture = picture_box(body, {});
  const auto on_sheet = [&](Vec2 point) {
    return frame.min + rescaled(point - picture.min, picture.size(), frame.size());
  };
  return {on_sheet(body.shape.unturned().bounds().min), on_sheet(body.shape.unturned().bounds().max)};
}

Body with_collision_box(Body body, const Box& frame, const Box& picked) {
  const Box picture = picture_box(body, body.position);
  const auto on_field = [&](Vec2 texel) { return rescaled(texel - frame.min, frame.size(), picture.size()); };
  const Vec2 inset = on_field(picked.min);
  const Vec2 size = within_limits(on_field(picked.max) - inset);
  const auto shape = resized(body.shape.unturned(), {std::max(size.x, 1), std::max(size.y, 1)});
  if (!shape) return body;
  set_outline(body, *shape);
  body.position = within_limits(picture.min + inset - body.shape.unturned().bounds().min);
  body.art.offset = inset * -1;
  body.art.size = within_limits(picture.size());
  return body;
}

Body with_animation(Body body, Gait gait, const std::vector<Box>& frames, std::vector<std::string> images) {
  body.art = art_of(body);
  std::vector<Animation>& all = body.art.animations;
  auto place = std::ranges::lower_bound(all, gait, {}, &Animation::gait);
  if (place == all.end() || place->gait != gait) place = all.insert(place, {gait});
  place->frames = frames;
  place->images = std::move(images);
  if (place->images.empty()) place->offset = {};
  if (frames.empty()) all.erase(place);
  return body;
}

}  // namespace shadowbox
