#include "editor/panels/field_panel.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

void steer_camera(const FieldParts& parts, bool hovered, bool left_pans) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool pans = io.MouseDown[1] || io.MouseDown[2] || (io.MouseDown[0] && left_pans);
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && pans && to_point(io.MouseDelta) != Point{})
    parts.view.pan(to_point(io.MouseDelta));
  double& wheel = parts.wheel;
  wheel = hovered ? wheel + io.MouseWheel : 0;
  const auto notches = static_cast<int>(wheel);
  wheel -= notches;
  if (notches != 0) parts.view.zoom_at(to_point(io.MousePos), notches);
}

/// The smallest body that is there.
void select_at(const OnShow& shown, const Pointer& pointer, double reach, Selection& selection) {
  const Snapshot& snapshot = shown.snapshot();
  const Figure spot{pointer.at - Point{reach, reach}, {2 * reach, 2 * reach}};
  std::vector<BodyIndex> found = shown.finder().near(box_round(spot.bounds()));
  std::erase_if(found, [&](BodyIndex body) {
    const Silhouette shape = snapshot.silhouette(body);
    const Corners corners(shape.corners);
    return depth_of(spot, {shape.bounds.min, shape.bounds.size(), 0,
                           shape.is_box || shape.round ? nullptr : &corners, shape.round}) <= 0;
  });
  if (!ImGui::GetIO().KeyShift) selection = {};
  if (!found.empty())
    selection.toggle(snapshot.world
                         ->body(std::ranges::min(
                             found, {}, [&](BodyIndex body) { return length(snapshot.bounds(body).size()); }))
                         .id);
}

void show_handle_cursor(Vec2 side) {
  if (side.x == 0 || side.y == 0)
    return ImGui::SetMouseCursor(side.x == 0 ? ImGuiMouseCursor_ResizeNS : ImGuiMouseCursor_ResizeEW);
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
}

}  // namespace

void field_panel(Widgets& ui, const FieldParts& parts) {
  const Point size = to_point(ImGui::GetContentRegionAvail());
  ImGui::InvisibleButton("field", to_imgui(Point{std::max(size.x, 1.0), std::max(size.y, 1.0)}),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark("field");
  // A banner that appears must not move the field under a drag.
  if (!parts.tools.pressed()) parts.view.set_area(Widgets::last_item(), ui.scale(), parts.has_rulers);

  const ImGuiIO& io = ImGui::GetIO();
  Toolbox& tools = parts.tools;
  const bool hovered = ImGui::IsItemHovered();
  const bool left_pans = parts.left_button_pans && !tools.pressed();
  steer_camera(parts, hovered, left_pans);

  const bool on_field =
      tools.pressed() || (hovered && parts.view.camera().viewport.contains(to_point(io.MousePos)));
  const Pointer pointer{parts.view.camera().to_field(to_point(io.MousePos)), io.KeyShift, io.KeyCtrl,
                        ImGui::IsMouseDoubleClicked(0)};
  parts.view.pointer = on_field ? std::optional{pointer.at} : std::nullopt;
  if (parts.only_selects != nullptr) {
    if (on_field && ImGui::IsMouseClicked(0))
      select_at(*parts.only_selects, pointer, 4 * ui.scale() / parts.view.camera().zoom, parts.selection);
    return;
  }
  tools.reach = 7 * ui.scale() / parts.view.camera().zoom;
  tools.move(on_field && !left_pans ? std::optional{pointer} : std::nullopt);
  if (on_field && !left_pans && ImGui::IsMouseClicked(0)) tools.press(pointer);
  if (tools.pressed() && !io.MouseDown[0]) {
    tools.release();
    const Thing* held = tools.held();
    if (held != nullptr && held->built_in != nullptr && std::string_view(held->built_in->id) == "label")
      parts.focus = "text";
  }
  if (const auto side = tools.hovered_handle()) show_handle_cursor(*side);
}

}  // namespace shadowbox
