#pragma once

#include "core/geometry/point.hpp"

#include <imgui.h>
#include <shadowbox/scene.hpp>

namespace shadowbox {

inline ImVec2 to_imgui(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline Point to_point(ImVec2 point) { return {point.x, point.y}; }
inline ImU32 to_imgui(Color color) {
  return ImGui::ColorConvertFloat4ToU32(ImColor(color.r, color.g, color.b, color.a));
}

ImGuiStyle make_style(double scale);

}  // namespace shadowbox
