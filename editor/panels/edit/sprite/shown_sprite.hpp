#pragma once

#include "editor/document/sprites.hpp"
#include "editor/panels/edit/edit_panels.hpp"

namespace shadowbox {

/// What the Sprite tab shows in one frame of the window: the first selected body's art, and the frames of
/// one gait or facing. A change goes to all of the selection that has the same image.
class ShownSprite {
 public:
  ShownSprite(const SpriteParts& sprite_parts, const Body& selected);
  ShownSprite(const ShownSprite&) = delete;
  ShownSprite& operator=(const ShownSprite&) = delete;

  /// The one whose frames are being picked, if it has any yet.
  const Animation* animation() const { return state.gait ? find_animation(art, *state.gait) : nullptr; }
  bool has_a_file_for_each_frame() const { return animation() != nullptr && animation()->images.size() > 1; }

  void adjust(std::string_view what, const std::function<void(Body&)>& change) const;
  void adjust_animation(std::string_view what, const std::function<void(Animation&)>& change) const;
  /// They are all on the image that is shown.
  void set_frames(const std::vector<Box>& rects) const;
  void set_current_frame(const Box& rect) const;
  void add_frame() const;
  void remove_frame() const;

  const SpriteParts& parts;
  SpriteState& state;
  Body body;
  Art art;
  /// Of the art's own image.
  Vec2 own_size{1, 1};
  std::vector<Box> frames;
  /// The frame that is being picked, or else the one that stands in for it.
  ShownFrame current;
  /// The one that `current` is on. Null if it cannot be read.
  std::shared_ptr<const Image> image;

 private:
  Body as_drawn(Body plain) const;
  std::vector<std::string> images() const;
  void set_frames(const std::vector<Box>& rects, const std::vector<std::string>& their_images) const;

  /// The place of `current` among `frames`. The state's may have moved on since.
  std::size_t place_ = 0;
};

/// A row of buttons that choose whose frames are shown, or the options.
void sprite_pages(Widgets& ui, const ShownSprite& sprite);
void sprite_rows(Widgets& ui, const ShownSprite& sprite);
/// The buttons that choose what the pointer picks on the sheet, at the right of the current line.
void sprite_pick_buttons(Widgets& ui, SpriteState& state);
void sprite_sheet(Widgets& ui, const ShownSprite& sprite, Point size);
void sprite_preview(Widgets& ui, const ShownSprite& sprite, Point size);

}  // namespace shadowbox
