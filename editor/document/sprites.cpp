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

Box frame_by_facing(const Art& art, Kind kind, const Pose& pose) {
  std::vector<Box> rects = frames_for(art, pose.facing);
  if (rects.empty()) rects = frames_for(art, std::nullopt);
  if (rects.empty()) rects = frames_for(art, art.frames[0].facing);
  if (kind == Kind::player && !pose.walking) return rects[0];
  const std::size_t first = kind == Kind::player && rects.size() > 2 ? 1 : 0;
  return rects[(first + pose.frame) % rects.size()];
}

}  // namespace

BuiltinLook builtin_look(const Body& body) {
  using Laying = BuiltinLook::Laying;
  const Vec2 size = body.shape.unturned().bounds().size();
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

Rect ShownFrame::place(const Rect& area) const {
  if (rect == picture) return area;
  const auto placed = [&](Vec2 texel) {
    const Point from_corner = to_point(texel - picture.min);
    return area.min + Point{from_corner.x * area.size().x / picture.size().x,
                            from_corner.y * area.size().y / picture.size().y};
  };
  return {placed(rect.min), placed(rect.max)};
}

ShownFrame shown_frame(const Art& art, Kind kind, const Pose& pose, Vec2 image_size) {
  // A gait with no frames borrows those of the nearest that has some.
  static constexpr std::array stand_ins{Gait::idle, Gait::idle, Gait::run, Gait::jump, Gait::run};
  for (Gait gait = pose.gait; !art.animations.empty(); gait = stand_ins[static_cast<std::size_t>(gait)]) {
    if (const Animation* found = find_animation(art, gait))
      return animation_frame(art, *found,
                             static_cast<std::size_t>(pose.seconds * found->rate) % found->frames.size(),
                             image_size);
    if (gait == Gait::idle) break;
  }
  const Box rect = art.frames.empty() ? own_picture(art, image_size) : frame_by_facing(art, kind, pose);
  return {&art.image, rect, rect};
}

ShownFrame animation_frame(const Art& art, const Animation& animation, std::size_t frame, Vec2 image_size) {
  const Box rect = animation.frames[frame];
  if (animation.images.empty()) return {&art.image, rect, rect};
  const Box own = own_picture(art, image_size);
  return {&image_of_frame(art, animation, frame), rect,
          shifted(own, foot_of(rect) - foot_of(own) - animation.offset)};
}

const Animation* find_animation(const Art& art, Gait gait) {
  const auto found = std::ranges::find(art.animations, gait, &Animation::gait);
  return found == art.animations.end() || found->frames.empty() ? nullptr : &*found;
}

const std::string& image_of_frame(const Art& art, const Animation& animation, std::size_t frame) {
  return animation.images.empty() ? art.image
                                  : animation.images[std::min(frame, animation.images.size() - 1)];
}

Box own_picture(const Art& art, Vec2 image_size) {
  const auto own = std::ranges::find_if(
      art.animations, [](const Animation& each) { return each.images.empty() && !each.frames.empty(); });
  if (own != art.animations.end() && (own->gait == Gait::idle || art.frames.empty())) return own->frames[0];
  return art.frames.empty() ? Box{{}, image_size} : art.frames[0].rect;
}

Box picture_box(const Body& body, Vec2 position) {
  const Box box = shifted(body.shape.unturned().bounds(), position);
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
