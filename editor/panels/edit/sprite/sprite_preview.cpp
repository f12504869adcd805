#include <algorithm>
#include <cmath>

#include "core/scene/bodies.hpp"
#include "editor/panels/edit/sprite/shown_sprite.hpp"
#include "editor/widgets/swatch.hpp"

namespace shadowbox {

void sprite_preview(Widgets& ui, const ShownSprite& sprite, Point size) {
  constexpr double frame_seconds = 0.25;
  const Body& body = sprite.body;
  const Art& art = sprite.art;
  Widgets::space(size);
  const Rect area = Widgets::last_item();
  Camera camera{{area.min, {area.max.x, area.max.y - ui.px(14)}}};
  const Rect picture = to_rect(picture_box(body, {}));
  // One view holds every animation, so that it shows whether the feet stay put.
  Rect all = united(picture, to_rect(body.shape.unturned().bounds()));
  std::int32_t rate = 0;
  for (const Animation& animation : art.animations) {
    if (animation.frames.empty()) continue;
    all = united(all, animation_frame(art, animation, 0, sprite.own_size).place(picture));
    if (animation.frames.size() > 1) rate = std::max(rate, animation.rate);
  }
  camera.close_in(all, ui.px(6));
  const auto beat = static_cast<std::uint8_t>(std::fmod(ImGui::GetTime() / frame_seconds, 2));
  const Pose pose{sprite.state.facing.value_or(body.facing), true, beat,
                  sprite.state.gait.value_or(Gait::idle), ImGui::GetTime()};
  const ShownFrame frame = shown_frame(art, body.kind, pose, sprite.own_size);
  Widgets::fill(area, theme::groove, ui.px(4));
  ImGui::PushClipRect(to_imgui(area.min), to_imgui(area.max), true);
  draw_swatch(sprite.parts.host, sprite.parts.images.find(*frame.image, art.color_key), frame.rect,
              camera.to_screen(frame.place(picture)));
  Widgets::frame(camera.to_screen(body.shape.unturned().bounds()), theme::overlap);
  ui.draw_text("Preview", {area.centre().x, area.max.y - ui.px(9)}, {0.5, 0.5}, theme::muted, Type::small);
  ImGui::PopClipRect();
  if (rate > 0) sprite.parts.alarm.wake_in(1.0 / std::min(rate, 30));
  if (art.frames.size() > 1) sprite.parts.alarm.wake_in(frame_seconds);
}

}  // namespace shadowbox
