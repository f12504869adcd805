#include "editor/panels/edit/sprite/shown_sprite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/scene/models.hpp"
#include "editor/document/art_edits.hpp"
#include "editor/document/operations.hpp"

namespace shadowbox {

ShownSprite::ShownSprite(const SpriteParts& sprite_parts, const Body& selected)
    : parts(sprite_parts), state(sprite_parts.state), body(as_drawn(selected)), art(art_of(body)) {
  const bool is_new = state.subject != std::pair{body.id, art.image};
  if (is_new) {
    state = {.facing = art.frames.empty() ? std::nullopt : art.frames[0].facing,
             .subject = {body.id, art.image}};
    if (!art.animations.empty()) state.gait = art.animations[0].gait;
    if (state.gait) state.pick = SpriteState::Pick::grid;
  }
  if (const Result<Vec2>& size = parts.images.size_of(art.image)) own_size = *size;
  if (!state.gait) frames = frames_for(art, state.facing);
  if (animation() != nullptr) frames = animation()->frames;
  place_ = std::min(state.frame, std::max<std::size_t>(frames.size(), 1) - 1);
  state.frame = place_;
  if (animation() != nullptr) {
    current = animation_frame(art, *animation(), place_, own_size);
  } else {
    const Box rect = frames.empty() ? own_picture(art, own_size) : frames[place_];
    current = {&art.image, rect, rect};
  }
  if (is_new && !frames.empty()) state.cell = frames[0].size();
  image = parts.images.find(*current.image, art.color_key);
}

/// A goal that is seen from the side is a flag.
Body ShownSprite::as_drawn(Body plain) const {
  if (plain.kind == Kind::goal && plain.art.image.empty() &&
      traits_of(parts.editing.scene().rules.model).jumps)
    plain.art.image = flag_image;
  return plain;
}

void ShownSprite::adjust(std::string_view what, const std::function<void(Body&)>& change) const {
  const auto change_alike = [&](Body& each) {
    if (art_of(as_drawn(each)).image != art.image || each.kind == Kind::label) return;
    each = as_drawn(each);
    change(each);
  };
  parts.editing.adjust(
      fmt::format("{} of {}", what, subject(parts.editing.scene(), parts.selection)),
      [&](const Scene& scene) { return change_bodies(scene, parts.selection, change_alike); });
}

void ShownSprite::adjust_animation(std::string_view what,
                                   const std::function<void(Animation&)>& change) const {
  adjust(what, [&](Body& each) {
    const auto found = std::ranges::find(each.art.animations, state.gait, &Animation::gait);
    if (found != each.art.animations.end()) change(*found);
  });
}

std::vector<std::string> ShownSprite::images() const {
  return animation() != nullptr ? animation()->images : std::vector<std::string>{};
}

void ShownSprite::set_frames(const std::vector<Box>& rects,
                             const std::vector<std::string>& their_images) const {
  adjust("Change the frames", [&](Body& each) {
    each = state.gait ? with_animation(each, *state.gait, rects, their_images)
                      : with_frames(each, state.facing, rects);
  });
}

void ShownSprite::set_frames(const std::vector<Box>& rects) const {
  set_frames(rects, has_a_file_for_each_frame() ? std::vector{*current.image} : images());
}

void ShownSprite::set_current_frame(const Box& rect) const {
  std::vector<Box> rects = frames;
  rects.resize(std::max<std::size_t>(rects.size(), 1));
  rects[place_] = rect;
  set_frames(rects, images());
}

void ShownSprite::add_frame() const {
  std::vector<Box> rects = frames;
  std::vector<std::string> files = images();
  if (has_a_file_for_each_frame()) {
    rects.push_back(current.rect);
    files.push_back(*current.image);
  } else {
    rects.push_back(frames.empty() ? current.rect : frame_after(frames.back(), image->size));
  }
  set_frames(rects, files);
  state.frame = frames.size();
}

void ShownSprite::remove_frame() const {
  const auto place = static_cast<std::ptrdiff_t>(place_);
  std::vector<Box> rects = frames;
  std::vector<std::string> files = images();
  rects.erase(rects.begin() + place);
  if (has_a_file_for_each_frame()) files.erase(files.begin() + place);
  set_frames(rects, files);
}

}  // namespace shadowbox
