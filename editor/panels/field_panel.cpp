#include "editor/panels/panels.hpp"

namespace shadowbox {
namespace {

void steer_camera(Editor& bench, bool hovered, bool left_pans) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool pans = io.MouseDown[1] || io.MouseDown[2] || (io.MouseDown[0] && left_pans);
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && pans && to_point(io.MouseDelta) != Point{}) {
    bench.camera.pan(to_point(io.MouseDelta));
    bench.fitted = false;
  }
  // A touchpad sends fractions of a notch.
  double& wheel = bench.panels.wheel;
  wheel = hovered ? wheel + io.MouseWheel : 0;
  const auto notches = static_cast<int>(wheel);
  wheel -= notches;
  if (notches != 0) bench.zoom_view(to_point(io.MousePos), notches);
}

void show_handle_cursor(Vec2 side) {
  if (side.x == 0 || side.y == 0)
    return ImGui::SetMouseCursor(side.x == 0 ? ImGuiMouseCursor_ResizeNS : ImGuiMouseCursor_ResizeEW);
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
}

}  // namespace

void field_panel(Editor& bench, Widgets& ui, bool space_held) {
  const Point size = to_point(ImGui::GetContentRegionAvail());
  ImGui::InvisibleButton("field", to_imgui(Point{std::max(size.x, 1.0), std::max(size.y, 1.0)}),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ui.mark("field");
  bench.set_view(Widgets::last_item());

  const ImGuiIO& io = ImGui::GetIO();
  Toolbox& tools = bench.tools;
  const bool hovered = ImGui::IsItemHovered();
  const bool left_pans = space_held && bench.session.mode() == Mode::edit && !tools.pressed();
  steer_camera(bench, hovered, left_pans);

  const bool on_field = tools.pressed() || (hovered && bench.camera.viewport.contains(to_point(io.MousePos)));
  const Pointer pointer{bench.camera.to_field(to_point(io.MousePos)), io.KeyShift, io.KeyCtrl,
                        ImGui::IsMouseDoubleClicked(0)};
  bench.panels.pointer = on_field ? std::optional{pointer.at} : std::nullopt;
  tools.reach = 7 * bench.scale / bench.camera.zoom;
  tools.move(on_field && !left_pans ? std::optional{pointer} : std::nullopt);
  if (on_field && !left_pans && ImGui::IsMouseClicked(0)) tools.press(pointer);
  if (tools.pressed() && !io.MouseDown[0]) {
    tools.release();
    if (tools.kind() == ToolKind::label) bench.panels.focus = "text";
  }
  if (const auto side = tools.hovered_handle()) show_handle_cursor(*side);
}

}  // namespace shadowbox
