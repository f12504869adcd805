#include "editor/widgets/style.hpp"

#include "editor/view/theme.hpp"

#include <initializer_list>

namespace shadowbox {

ImGuiStyle make_style(double scale) {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {8, 4};
  style.ScrollbarSize = 10;
  style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 4;
  style.PopupRounding = style.WindowRounding = 6;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.DisabledAlpha = 0.4F;
  style.AntiAliasedLinesUseTex = false;  // It needs textures to be enlarged smoothly, and ours stay crisp.
  style.ScaleAllSizes(static_cast<float>(scale));

  const auto paint = [&](Color color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(to_imgui(color));
  };
  paint(theme::text, {ImGuiCol_Text, ImGuiCol_CheckMark});
  paint(theme::muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(theme::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_PopupBg});
  paint({0, 0, 0, 0}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
  paint(theme::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_HeaderHovered});
  paint(theme::control_hover,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_Border,
         ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
  paint(theme::chosen, {ImGuiCol_Header, ImGuiCol_HeaderActive});
  paint(theme::accent, {ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
  paint({0, 0, 0, 140}, {ImGuiCol_ModalWindowDimBg});
  return style;
}

}  // namespace shadowbox
