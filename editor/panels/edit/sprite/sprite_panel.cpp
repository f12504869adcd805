#include <algorithm>

#include "editor/panels/edit/sprite/shown_sprite.hpp"

namespace shadowbox {
namespace {

void lay_out_sprite(Widgets& ui, const ShownSprite& sprite) {
  sprite_pages(ui, sprite);
  sprite_pick_buttons(ui, sprite.state);
  ImGui::BeginChild("controls", to_imgui(Point{std::min(ui.px(270), Widgets::room() * 0.4), 0}));
  // Five rows just fit the panel at its usual height.
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(Point{ImGui::GetStyle().ItemSpacing.x, ui.px(2)}));
  sprite_rows(ui, sprite);
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::SameLine(0, static_cast<float>(ui.px(8)));
  if (!sprite.image)
    return ui.paragraph(sprite.parts.images.size_of(*sprite.current.image).error().message, theme::touching,
                        Type::body);
  const Point room = to_point(ImGui::GetContentRegionAvail());
  const double height = std::max(room.y, 1.0);
  const double preview_width = std::max(std::floor(std::min(height, room.x * 0.22)), 1.0);
  sprite_sheet(ui, sprite, {std::max(room.x - preview_width - ui.px(6), 1.0), height});
  ImGui::SameLine(0, static_cast<float>(ui.px(6)));
  sprite_preview(ui, sprite, {preview_width, height});
}

}  // namespace

void sprite_panel(Widgets& ui, const SpriteParts& parts) {
  for (const Body* body : parts.selection.bodies(parts.editing.scene())) {
    if (body->kind != Kind::label) return lay_out_sprite(ui, ShownSprite(parts, *body));
  }
  parts.state.drag_start.reset();
  ui.text("Select a body, and drop an image, a strip or a character's folder on the window.", theme::muted);
}

}  // namespace shadowbox
