#include "editor/document/sprites.hpp"

#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

std::vector<Frame> builtin_frames(Kind kind) {
  if (kind == Kind::ball) return {{box_at({0, 0}, {16, 16})}, {box_at({16, 0}, {16, 16})}};
  std::vector<Frame> frames;
  for (std::int32_t column = 0; kind == Kind::player && column < 4; ++column) {
    for (std::int32_t row = 0; row < 3; ++row)
      frames.push_back({box_at({20 * column, 30 * row}, {20, 30}), static_cast<Facing>(column)});
  }
  return frames;
}

}  // namespace

Art art_of(const Body& body) {
  Art art = body.art;
  if (!art.image.empty()) return art;
  art.image = std::string(builtin_prefix) + std::string(body.one_way ? "one_way" : name_of(body.kind));
  if (art.frames.empty()) art.frames = builtin_frames(body.kind);
  return art;
}

Box frame_rect(const Art& art, Kind kind, const Pose& pose, Vec2 image_size) {
  if (art.frames.empty()) return {{}, image_size};
  std::vector<Box> rects = frames_for(art, pose.facing);
  if (rects.empty()) rects = frames_for(art, std::nullopt);
  if (rects.empty()) rects = frames_for(art, art.frames[0].facing);
  if (kind == Kind::player && !pose.walking) return rects[0];
  const std::size_t first = kind == Kind::player && rects.size() > 2 ? 1 : 0;
  return rects[(first + pose.frame) % rects.size()];
}

Box picture_box(const Body& body, Vec2 position) {
  const Box box = shifted(body.shape.bounds(), position);
  return box_at(box.min + body.art.offset, body.art.size.value_or(box.size()));
}

std::vector<Box> frames_for(const Art& art, std::optional<Facing> facing) {
  std::vector<Box> rects;
  for (const Frame& frame : art.frames) {
    if (frame.facing == facing) rects.push_back(frame.rect);
  }
  return rects;
}

}  // namespace shadowbox
