// The widgets that are typed into or dragged.

#include "core/formats/level/map_element.hpp"
#include "core/scene/speeds.hpp"
#include "editor/widgets/widgets.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace shadowbox {
namespace {

std::string number_text(std::int64_t value, const NumberField& field) {
  if (value < 0 && !field.none.empty()) return std::string(field.none);
  if (!field.shows_seconds) return field.fine ? fine_text(value) : std::to_string(value);
  // To no more digits than the value holds, so that what was typed comes back.
  const double amount = in_pixels(value) * static_cast<double>(field.by_the_second);
  const double last_digit = std::pow(10, std::ceil(std::log10(in_pixels(field.by_the_second))));
  return fine_text(std::llround(std::round(amount / last_digit) * last_digit * fine_pixel));
}

/// Takes off the first of these that the text ends with.
bool take_suffix(std::string_view& text, std::initializer_list<std::string_view> suffixes) {
  const auto* found = std::ranges::find_if(
      suffixes, [&](std::string_view each) { return !each.empty() && text.ends_with(each); });
  if (found != suffixes.end()) text = trimmed(text.substr(0, text.size() - found->size()));
  return found != suffixes.end();
}

Result<std::int64_t> parse_by_the_second(std::string_view text, const NumberField& field,
                                         std::int64_t least) {
  double amount = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), amount);
  const auto factor = static_cast<double>(field.by_the_second);
  const double value = std::round(amount * fine_pixel / factor);
  if (failure == std::errc{} && end == text.data() + text.size() && value >= static_cast<double>(least) &&
      value <= static_cast<double>(field.max))
    return static_cast<std::int64_t>(value);
  return Error{fmt::format("found {}, expected {} to {} {}", in_quotes(text),
                           rounded_text(in_pixels(least) * factor),
                           rounded_text(in_pixels(field.max) * factor), field.seconds_unit)};
}

}  // namespace

NumberField with_seconds(NumberField field, std::int32_t tick_rate, bool shown) {
  if (field.unit == "ticks") field.tick_rate = tick_rate;
  if (!field.fine || !field.unit.starts_with("px")) return field;
  const bool is_rate = field.unit.ends_with("²");
  field.by_the_second = std::int64_t{tick_rate} * (is_rate ? tick_rate : 1);
  field.seconds_unit = is_rate ? "px/s²" : "px/s";
  field.shows_seconds = shown;
  return field;
}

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

void Widgets::code_text(const char* id, std::string& text, Point size, bool can_be_edited) {
  port_.need_letters(text);
  ImGui::PushID(id);
  port_.push_font(Type::code);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, to_imgui(theme::backdrop));
  // Esc would take back all that has been typed since the field was clicked.
  const std::string before = text;
  ImGui::InputTextMultiline("##text", &text, to_imgui(size),
                            can_be_edited ? ImGuiInputTextFlags_AllowTabInput : ImGuiInputTextFlags_ReadOnly);
  if (pressed(key::escape)) text = before;
  ImGui::PopStyleColor();
  ImGui::PopFont();
  ImGui::PopID();
  mark(id);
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
std::optional<std::int64_t> Widgets::drag_number(std::optional<std::int64_t> value, const NumberField& field,
                                                 double width) {
  const ImGuiID own = ImGui::GetID("grip");
  if (!ImGui::IsItemActive()) return std::nullopt;
  const double pointer = ImGui::GetIO().MousePos.x;
  const double start = ImGui::GetIO().MouseClickedPos[0].x;
  if (!drag_ && (!value || std::abs(pointer - start) < px(3))) return std::nullopt;
  if (!drag_) drag_ = Drag{own, *value, start};
  drag_->frame = ImGui::GetFrameCount();
  const bool gently = ImGui::GetIO().KeyShift;
  const auto usual = static_cast<double>(field.grain);
  const double grain = !gently ? usual : (field.fine ? std::clamp(usual / 10, 1.0, 100.0) : 1);
  const double rate = gently ? 0.25 * grain / scale_
                             : (field.full > 0 ? static_cast<double>(field.full) / width : usual / scale_);
  const std::int64_t wanted = std::llround(
      std::round((static_cast<double>(drag_->origin) + (pointer - drag_->start) * rate) / grain) * grain);
  return std::clamp<std::int64_t>(
      wanted, field.min > 0 ? std::max(field.min, static_cast<std::int64_t>(grain)) : field.min, field.max);
}

std::optional<std::int64_t> Widgets::parse_number(std::string_view typed, const NumberField& field) {
  typed = trimmed(typed);
  if (!field.none.empty() &&
      (typed.empty() || lower_case(typed) == field.none || lower_case(typed) == "none"))
    return -1;
  const bool by_the_second =
      field.by_the_second > 0 &&
      (take_suffix(typed, {"px/s²", "px/s2", "px/s", "/s²", "/s2", "/s"}) ||
       (field.shows_seconds && !typed.ends_with("tick") && !typed.ends_with(field.unit)));
  take_suffix(typed, {field.unit, "px/tick", "/tick"});
  const bool in_seconds = field.tick_rate > 0 && !typed.ends_with("ticks") && take_suffix(typed, {"s"});
  std::string plain(typed);
  // A decimal comma. Before three digits it could also part thousands, so that is refused.
  const std::size_t comma = plain.rfind(',');
  if (field.fine && comma != std::string::npos && (plain.size() - comma != 4 || plain.starts_with("0,")))
    plain[comma] = '.';
  const std::int64_t least = field.none.empty() ? field.min : std::max<std::int64_t>(field.min, 0);
  const auto value = [&]() -> Result<std::int64_t> {
    if (by_the_second) return parse_by_the_second(plain, field, least);
    if (in_seconds) {
      const auto seconds = parse_fine(plain, 0, field.max * fine_pixel / field.tick_rate);
      if (!seconds) return seconds.error();
      return std::max((*seconds * field.tick_rate + fine_pixel / 2) / fine_pixel, least);
    }
    if (field.fine) return parse_fine(plain, least, field.max);
    const auto whole =
        parse_whole(plain, static_cast<std::int32_t>(least), static_cast<std::int32_t>(field.max));
    return whole ? Result<std::int64_t>(*whole) : whole.error();
  }();
  if (value) return *value;
  complaint = "Not changed: " + value.error().message;
  return std::nullopt;
}

void Widgets::draw_number(std::optional<std::int64_t> value, const NumberField& field, const Rect& area,
                          bool hovered) {
  fill(area, hovered ? theme::control_hover : theme::control, px(4));
  if (field.full > 0 && value > 0) {
    const double share =
        std::min(static_cast<double>(value.value_or(0)) / static_cast<double>(field.full), 1.0);
    fill({area.min, {area.min.x + std::max(area.size().x * share, px(5)), area.max.y}}, theme::accent, px(4));
  }
  if (field.axis) fill({area.min, {area.min.x + px(3), area.max.y}}, theme::of_axis(*field.axis));
  std::string words = value ? number_text(*value, field) : "mixed";
  const std::string with_unit =
      fmt::format("{} {}", words, field.shows_seconds ? field.seconds_unit : field.unit);
  const bool is_number = value && words != field.none;
  const auto fits = [&](Type type, double margin) {
    return measure(with_unit, type).x < area.size().x - px(margin);
  };
  const bool has_unit = is_number && fits(Type::small, 8);
  const Type type = has_unit && !fits(Type::body, 14) ? Type::small : Type::body;
  if (has_unit) words = with_unit;
  draw_text(fitted(words, area.size().x - px(4), type), area.centre(), {0.5, 0.5},
            is_number ? theme::text : theme::muted, type);
}

std::optional<std::int32_t> Widgets::number(const char* id, std::optional<std::int32_t> value,
                                            const NumberField& field) {
  const auto changed = wide_number(id, value, field);
  return changed ? std::optional{static_cast<std::int32_t>(*changed)} : std::nullopt;
}

std::optional<std::int64_t> Widgets::wide_number(const char* id, std::optional<std::int64_t> value,
                                                 const NumberField& field) {
  const Point corner = cursor();
  const Point size{std::max(field.width > 0 ? field.width : room(), 1.0), row_height()};
  std::optional<std::int64_t> changed;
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
  if (focuses) ImGuiPort::focus_next_widget();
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
  const auto changed = wide_pair(id, {values[0], values[1]}, field);
  if (!changed) return std::nullopt;
  return std::pair{changed->first, static_cast<std::int32_t>(changed->second)};
}

std::optional<std::pair<Axis, std::int64_t>> Widgets::wide_pair(
    const char* id, std::array<std::optional<std::int64_t>, 2> values, NumberField field) {
  const Scope scope(*this, id);
  field.width = std::floor(((field.width > 0 ? field.width : room()) - ImGui::GetStyle().ItemSpacing.x) / 2);
  std::optional<std::pair<Axis, std::int64_t>> changed;
  for (const Axis axis : both_axes) {
    field.axis = axis;
    if (axis == Axis::y) ImGui::SameLine();
    if (const auto value =
            wide_number(axis == Axis::x ? "x" : "y", values[static_cast<std::size_t>(axis)], field))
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
