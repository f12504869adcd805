#include "editor/document/sprites.hpp"

#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

std::vector<Frame> builtin_frames(Kind kind) {
  const KindRow& row = row_of(kind);
  const auto cell = [&](std::int32_t column, std::int32_t line) {
    return box_at({row.usual_size.x * column, row.usual_size.y * line}, row.usual_size);
  };
  std::vector<Frame> frames;
  for (std::int32_t i = 0; i < row.frames && !row.frames_by_facing; ++i) frames.push_back({cell(i, 0)});
  for (std::int32_t facing = 0; facing < 4 && row.frames_by_facing; ++facing) {
    for (std::int32_t i = 0; i < row.frames; ++i)
      frames.push_back({cell(facing, i), static_cast<Facing>(facing)});
  }
  return frames;
}

}  // namespace

BuiltinLook builtin_look(const Body& body) {
  using Laying = BuiltinLook::Laying;
  const Vec2 size = body.shape.bounds().size();
  if (body.kind == Kind::hazard && body.shape.is_circle()) return {"saw"};
  if (body.kind == Kind::hazard && !body.path.empty() && size.x < 2 * size.y && size.y < 2 * size.x)
    return {"enemy"};
  if (body.kind == Kind::hazard) return {"hazard", size.y <= 32 ? Laying::across : Laying::tiled};
  if (body.kind == Kind::ladder) return {"ladder", Laying::down};
  if (body.spring > 0) return {"spring", Laying::across};
  if (body.kind == Kind::wall && body.needs.any()) return {"door", Laying::tiled};
  if (body.one_way) return {"one_way", Laying::tiled};
  if (body.kind == Kind::wall)
    return body.path.empty() ? BuiltinLook{"wall", Laying::masonry} : BuiltinLook{"lift", Laying::tiled};
  return {name_of(body.kind), body.kind == Kind::goal ? Laying::tiled : Laying::stretched};
}

Art art_of(const Body& body) {
  Art art = body.art;
  if (!art.image.empty()) return art;
  art.image = std::string(builtin_prefix) + std::string(builtin_look(body).name);
  if (art.frames.empty()) art.frames = builtin_frames(body.kind);
  return art;
}

Box frame_rect(const Art& art, Kind kind, const Pose& pose, Vec2 image_size) {
  // A gait with no frames borrows those of the nearest that has some.
  static constexpr std::array stand_ins{Gait::idle, Gait::idle, Gait::run, Gait::jump, Gait::run};
  for (Gait gait = pose.gait; !art.animations.empty(); gait = stand_ins[static_cast<std::size_t>(gait)]) {
    const auto found = std::ranges::find(art.animations, gait, &Animation::gait);
    if (found != art.animations.end() && !found->frames.empty())
      return found->frames[static_cast<std::size_t>(pose.seconds * found->rate) % found->frames.size()];
    if (gait == Gait::idle) break;
  }
  if (art.frames.empty())
    return art.animations.empty() || art.animations[0].frames.empty() ? Box{{}, image_size}
                                                                      : art.animations[0].frames[0];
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
