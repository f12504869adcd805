#include <algorithm>
#include <array>

#include "core/scene/tiles/backdrop.hpp"
#include "editor/document/art_edits.hpp"
#include "editor/document/strips.hpp"
#include "editor/panels/edit/sprite/shown_sprite.hpp"
#include "editor/widgets/swatch.hpp"

namespace shadowbox {
namespace {

using Pick = SpriteState::Pick;

// In the order of the enumeration.
constexpr std::array pick_labels{"Frame", "Collision box", "Colour key", "Grid"};
constexpr std::array pick_hints{
    "Drag out the frame, or click its top left.", "Drag out the part of the frame that collides.",
    "Click the colour that is to be transparent.", "Drag from the first frame to the last. The wheel zooms."};

/// Every cell from one to another, in reading order.
void pick_sprite_cells(const ShownSprite& sprite, Vec2 from, Vec2 to) {
  const Vec2 cell = sprite.state.cell;
  const Sheet grid{.tile_size = cell};
  const Vec2 count = grid.count_in(sprite.image->size);
  if (count.x == 0 || count.y == 0) return;
  const auto number_at = [&](Vec2 texel) {
    return std::min(texel.y / cell.y, count.y - 1) * count.x + std::min(texel.x / cell.x, count.x - 1);
  };
  const std::int32_t first = std::min(number_at(from), number_at(to));
  std::vector<Box> frames;
  for (std::int32_t i = first; i <= std::max(number_at(from), number_at(to)) && i < first + most_frames; ++i)
    frames.push_back(grid.source_at({i % count.x, i / count.x}));
  sprite.set_frames(frames);
}

void pick_sprite_color(const ShownSprite& sprite, Vec2 texel) {
  const auto plain = sprite.parts.images.find(*sprite.current.image);
  if (!plain || texel.x >= plain->size.x || texel.y >= plain->size.y) return;
  Color key = plain->at(texel);
  key.a = 255;
  sprite.adjust("Change the colour key", [key](Body& body) { body.art.color_key = key; });
}

/// The frame that a point is in becomes the current one. Returns whether there is one.
bool point_at_frame(const ShownSprite& sprite, Point at) {
  if (to_rect(sprite.current.rect).contains(at)) return true;
  const auto found =
      std::ranges::find_if(sprite.frames, [&](const Box& frame) { return to_rect(frame).contains(at); });
  if (found == sprite.frames.end() || sprite.has_a_file_for_each_frame()) return false;
  sprite.state.frame = static_cast<std::size_t>(found - sprite.frames.begin());
  return true;
}

void take_sheet_pointer(const ShownSprite& sprite) {
  const ImGuiIO& io = ImGui::GetIO();
  SpriteState& state = sprite.state;
  Camera& camera = state.camera;
  const Vec2 size = sprite.image->size;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    camera.zoom_at(to_point(io.MousePos), io.MouseWheel > 0 ? 1 : -1);
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !io.MouseDown[0])
    camera.pan(to_point(io.MouseDelta));
  const Point pointer = camera.to_field(to_point(io.MousePos));
  const Vec2 nearest = to_pixel(pointer - (state.pick >= Pick::color_key ? Point{0.5, 0.5} : Point{}));
  const Vec2 texel{std::clamp(nearest.x, 0, size.x), std::clamp(nearest.y, 0, size.y)};
  if (ImGui::IsItemActivated() && io.MouseDown[0]) {
    state.drag_start = texel;
    if (state.pick == Pick::collision_box) point_at_frame(sprite, pointer);
  }
  if (!state.drag_start) return;
  const Vec2 start = *state.drag_start;
  const Box drawn = united({start, start}, {texel, texel});
  const bool has_area = drawn.size().x > 0 && drawn.size().y > 0;
  const bool clicks_image = !io.MouseDown[0] && to_rect({{}, size}).contains(pointer);
  if (!io.MouseDown[0]) state.drag_start.reset();
  switch (state.pick) {
    case Pick::frame:
      if (has_area || clicks_image)
        sprite.set_current_frame(has_area ? drawn : box_at(texel, sprite.current.rect.size()));
      break;
    case Pick::collision_box:
      if (has_area)
        sprite.adjust("Pick the hitbox",
                      [&](Body& body) { body = with_collision_box(body, sprite.current.picture, drawn); });
      break;
    case Pick::color_key: pick_sprite_color(sprite, texel); break;
    case Pick::grid:
      // A click on one of the frames only shows it, so that they are not lost to a slip.
      if (io.MouseDragMaxDistanceSqr[0] > 16 ||
          (clicks_image && (sprite.frames.empty() || !point_at_frame(sprite, pointer))))
        pick_sprite_cells(sprite, start, texel);
      break;
  }
}

void draw_sheet_grid(const Camera& camera, Vec2 cell, Vec2 size) {
  for (const Axis axis : both_axes) {
    for (std::int32_t at = 0; cell[axis] * camera.zoom > 3 && at < size[axis]; at += cell[axis])
      Widgets::line(camera.to_screen(on_axis(axis, at, 0)),
                    camera.to_screen(on_axis(axis, at, size[across(axis)])), theme::faded(theme::line, 0.6));
  }
}

void draw_sheet_frames(const ShownSprite& sprite) {
  const Camera& camera = sprite.state.camera;
  if (!sprite.state.gait) {
    for (const Frame& frame : sprite.art.frames)
      Widgets::frame(camera.to_screen(frame.rect),
                     theme::faded(theme::white, frame.facing == sprite.state.facing ? 0.8 : 0.2));
  } else if (!sprite.has_a_file_for_each_frame()) {
    for (const Box& frame : sprite.frames)
      Widgets::frame(camera.to_screen(frame), theme::faded(theme::white, 0.5));
  }
  Widgets::frame(camera.to_screen(collision_box_on_sheet(sprite.body, sprite.current.picture)),
                 theme::overlap);
  Widgets::frame(camera.to_screen(sprite.current.rect).grown(1), theme::accent_bright);
}

}  // namespace

void sprite_pick_buttons(Widgets& ui, SpriteState& state) {
  const double gap = ui.px(2);
  double width = -gap;
  for (const char* label : pick_labels) width += ui.width_of({.text = label}) + gap;
  ImGui::SameLine();
  const bool has_room = Widgets::room() >= width;
  if (has_room) Widgets::align_right(width);
  if (!has_room) ImGui::NewLine();
  for (const Pick pick : {Pick::frame, Pick::grid, Pick::collision_box, Pick::color_key}) {
    const auto i = static_cast<std::size_t>(pick);
    if (pick != Pick::frame) ImGui::SameLine(0, static_cast<float>(gap));
    if (ui.button(pick_labels[i], {.text = pick_labels[i], .tip = pick_hints[i], .lit = state.pick == pick}))
      state.pick = pick;
  }
}

void sprite_sheet(Widgets& ui, const ShownSprite& sprite, Point size) {
  ImGui::InvisibleButton("sheet", to_imgui(size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark("sheet");
  SpriteState& state = sprite.state;
  Camera& camera = state.camera;
  const Box whole{{}, sprite.image->size};
  const Rect area = Widgets::last_item();
  const Rect viewport{area.min, {area.max.x, std::max(area.max.y - ui.px(18), area.min.y + 1)}};
  if (camera.viewport != viewport || state.fitted != whole.max) {
    camera.viewport = viewport;
    state.fitted = whole.max;
    camera.close_in(to_rect(whole), ui.px(4));
  }
  take_sheet_pointer(sprite);
  Widgets::fill(area, theme::backdrop, ui.px(4));
  ImGui::PushClipRect(to_imgui(viewport.min), to_imgui(viewport.max), true);
  Widgets::fill(camera.to_screen(whole), theme::control_hover);
  draw_swatch(sprite.parts.host, sprite.image, whole, camera.to_screen(whole));
  if (state.pick == Pick::grid) draw_sheet_grid(camera, state.cell, whole.max);
  draw_sheet_frames(sprite);
  ImGui::PopClipRect();
  ui.draw_text(ui.fitted(pick_hints[static_cast<std::size_t>(state.pick)], size.x - ui.px(12), Type::small),
               {area.min.x + ui.px(6), area.max.y - ui.px(9)}, {0, 0.5}, theme::muted, Type::small);
}

}  // namespace shadowbox
