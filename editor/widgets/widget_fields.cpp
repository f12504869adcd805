// The widgets that are typed into or dragged.

#include "core/formats/map_element.hpp"
#include "editor/widgets/widgets.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace shadowbox {
namespace {

std::string number_text(std::int32_t value, const NumberField& field) {
  if (value < 0 && !field.none.empty()) return std::string(field.none);
  return field.hundredths ? decimal_text(value) : std::to_string(value);
}

}  // namespace

void Widgets::drop() {
  drag_.reset();
  ImGuiPort::release_widget();
}

/// Holds what is typed until the field loses the keyboard, whether to Enter, Tab or a click elsewhere.
std::optional<std::string> Widgets::edit_text(const char* id, const std::string& value, const char* hint,
                                              int lines) {
  const Scope scope(*this, id);
  const ImGuiID own = ImGui::GetID("##text");
  std::string buffer = typed_in_ == own ? typed_ : value;
  port_.need_letters(buffer);
  const Point box{room(), static_cast<double>(lines) * ImGui::GetTextLineHeight() + px(8)};
  const bool edited =
      lines > 1 ? ImGui::InputTextMultiline("##text", &buffer, to_imgui(box))
                : ImGui::InputTextWithHint("##text", hint, &buffer, ImGuiInputTextFlags_AutoSelectAll);
  if (edited) {
    typed_in_ = own;
    typed_ = buffer;
  }
  if (ImGui::IsItemActive()) {
    editing_ = own;
    frame(last_item(), theme::accent_bright, px(4));
    return std::nullopt;
  }
  if (editing_ == own) editing_ = 0;
  if (typed_in_ != own) return std::nullopt;
  typed_in_ = 0;
  return typed_ == value ? std::nullopt : std::optional{typed_};
}

std::optional<std::string> Widgets::text_field(const char* id, const std::string& value, const char* hint,
                                               int lines) {
  ImGui::SetNextItemWidth(-1);
  auto typed = edit_text(id, value, hint, lines);
  mark(id);
  return typed;
}

bool Widgets::live_text(const char* id, std::string& text, const char* hint, double width) {
  port_.need_letters(text);
  ImGui::PushID(id);
  ImGui::SetNextItemWidth(width > 0 ? static_cast<float>(width) : -1);
  const bool entered = ImGui::InputTextWithHint(
      "##text", hint, &text, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopID();
  mark(id);
  return entered;
}

/// Follows the last item, an invisible button.
std::optional<std::int32_t> Widgets::drag_number(std::optional<std::int32_t> value, const NumberField& field,
                                                 double width) {
  const ImGuiID own = ImGui::GetID("grip");
  if (!ImGui::IsItemActive()) return std::nullopt;
  const double pointer = ImGui::GetIO().MousePos.x;
  const double start = ImGui::GetIO().MouseClickedPos[0].x;
  if (!drag_ && (!value || std::abs(pointer - start) < px(3))) return std::nullopt;
  if (!drag_) drag_ = Drag{own, *value, start};
  drag_->frame = ImGui::GetFrameCount();
  const bool fine = ImGui::GetIO().KeyShift;
  const double grain = fine ? 1 : field.grain;
  const double rate = fine ? 0.25 / scale_ : (field.full > 0 ? field.full / width : field.grain / scale_);
  const double wanted = std::round((drag_->origin + (pointer - drag_->start) * rate) / grain) * grain;
  const double least = field.min > 0 ? std::max<double>(field.min, grain) : field.min;
  return static_cast<std::int32_t>(std::clamp<double>(wanted, least, field.max));
}

std::optional<std::int32_t> Widgets::parse_number(std::string_view typed, const NumberField& field) {
  typed = trimmed(typed);
  if (!field.none.empty() &&
      (typed.empty() || lower_case(typed) == field.none || lower_case(typed) == "none"))
    return -1;
  if (typed.ends_with(field.unit)) typed.remove_suffix(field.unit.size());
  std::string plain(typed);
  if (field.hundredths && plain.size() - plain.rfind(',') <= 3)
    std::ranges::replace(plain, ',', '.');  // A decimal comma.
  const auto value = field.hundredths ? parse_hundredths(plain, field.min, field.max)
                                      : parse_whole(plain, field.min, field.max);
  if (value) return *value;
  complaint = "Not changed: " + value.error().message;
  return std::nullopt;
}

void Widgets::draw_number(std::optional<std::int32_t> value, const NumberField& field, const Rect& area,
                          bool hovered) {
  fill(area, hovered ? theme::control_hover : theme::control, px(4));
  if (field.full > 0 && value > 0) {
    const double share = std::min(static_cast<double>(value.value_or(0)) / field.full, 1.0);
    fill({area.min, {area.min.x + std::max(area.size().x * share, px(5)), area.max.y}}, theme::accent, px(4));
  }
  if (field.axis) fill({area.min, {area.min.x + px(3), area.max.y}}, theme::of_axis(*field.axis));
  std::string words = value ? number_text(*value, field) : "mixed";
  const std::string with_unit = fmt::format("{} {}", words, field.unit);
  if (value && words != field.none && measure(with_unit).x < area.size().x - px(8)) words = with_unit;
  draw_text(fitted(words, area.size().x - px(4)), area.centre(), {0.5, 0.5},
            value ? theme::text : theme::muted);
}

std::optional<std::int32_t> Widgets::number(const char* id, std::optional<std::int32_t> value,
                                            const NumberField& field) {
  const Point corner = cursor();
  const Point size{std::max(field.width > 0 ? field.width : room(), 1.0), row_height()};
  std::optional<std::int32_t> changed;
  bool hovered = false;
  bool focuses = false;
  ImGui::PushID(id);
  const bool editing = editing_ == ImGui::GetID("##text");
  // A text field always lies under the grip, so that Tab reaches it. The grip comes first and takes the
  // pointer.
  if (!editing) {
    const bool was_dragged = drag_.has_value();
    focuses = ImGui::InvisibleButton("grip", to_imgui(size)) && !was_dragged;
    hovered = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    changed = drag_number(value, field, size.x);
    if (drag_ && drag_->id == ImGui::GetID("grip") && !changed) drag_.reset();
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(to_imgui(corner));
  }
  ImGui::PopID();
  if (focuses) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(static_cast<float>(size.x));
  if (!editing) ImGui::PushStyleColor(ImGuiCol_Text, 0);
  const auto typed = edit_text(id, value ? number_text(*value, field) : "", "", 1);
  if (!editing) ImGui::PopStyleColor();
  mark(id);
  if (!editing) draw_number(changed ? changed : value, field, {corner, corner + size}, hovered);
  return typed ? parse_number(*typed, field) : (changed == value ? std::nullopt : changed);
}

std::optional<std::pair<Axis, std::int32_t>> Widgets::pair(const char* id,
                                                           std::array<std::optional<std::int32_t>, 2> values,
                                                           NumberField field) {
  const Scope scope(*this, id);
  field.width = std::floor(((field.width > 0 ? field.width : room()) - ImGui::GetStyle().ItemSpacing.x) / 2);
  std::optional<std::pair<Axis, std::int32_t>> changed;
  for (const Axis axis : both_axes) {
    field.axis = axis;
    if (axis == Axis::y) ImGui::SameLine();
    if (const auto value = number(axis == Axis::x ? "x" : "y", values[static_cast<std::size_t>(axis)], field))
      changed = {axis, *value};
  }
  return changed;
}

std::optional<Color> Widgets::color(const char* id, Color value) {
  const Scope scope(*this, id);
  std::optional<Color> changed;
  const ImVec4 shown = ImGui::ColorConvertU32ToFloat4(to_imgui(value));
  if (ImGui::ColorButton("swatch", shown, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
    ImGui::OpenPopup("picker");
  if (ImGui::BeginPopup("picker")) {
    std::array parts{shown.x, shown.y, shown.z};
    constexpr ImGuiColorEditFlags bare = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                                         ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions;
    if (ImGui::ColorPicker3("##picker", parts.data(), bare)) {
      const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part * 255)); };
      changed = Color{byte(parts[0]), byte(parts[1]), byte(parts[2]), value.a};
    }
    if (ImGui::IsItemActive()) drag_ = Drag{.frame = ImGui::GetFrameCount()};
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (const auto typed = text_field("hex", color_text(value))) {
    const auto parsed = parse_color(*typed);
    if (parsed) return *parsed;
    complaint = "Not changed: " + parsed.error().message;
  }
  return changed;
}

}  // namespace shadowbox
