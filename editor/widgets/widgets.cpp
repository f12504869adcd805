#include "editor/widgets/widgets.hpp"

#include "editor/widgets/icons.hpp"

#include <algorithm>
#include <cfloat>

namespace shadowbox {
namespace {

/// As disabled items need.
ImU32 with_style_alpha(Color color) { return ImGui::GetColorU32(to_imgui(color)); }

std::string face_of(const Button& button) {
  const std::string icon = font_file(Face::icons) != nullptr ? button.icon : "";
  if (icon.empty() || button.text.empty())
    return icon.empty() && button.text.empty() ? button.tip.substr(0, 1) : icon + button.text;
  return button.icon_last ? button.text + "  " + icon : icon + "  " + button.text;
}

}  // namespace

std::string capitalised(std::string_view word) {
  std::string text(word);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

Widgets::Scope::Scope(Widgets& widgets, const std::string& name)
    : widgets_(widgets), outer_length_(widgets.scope_.size()) {
  widgets.scope_ += name + '.';
  ImGui::PushID(name.c_str());
}

Widgets::Scope::~Scope() {
  widgets_.scope_.resize(outer_length_);
  ImGui::PopID();
}

void Widgets::begin_frame(double scale) {
  scale_ = scale;
  landmarks_.clear();
  if (drag_ && drag_->frame + 1 < ImGui::GetFrameCount()) drag_.reset();
}

void Widgets::align_right(double width) {
  ImGui::SameLine();
  ImGui::SetCursorScreenPos(to_imgui(cursor() + Point{std::max(room() - width, 0.0), 0}));
}

/// Breaks at spaces only. Dear ImGui would also break after the point in a number or a file name.
std::string Widgets::broken_into_lines(std::string_view words, Type type, double width) {
  std::string lines(words);
  double used = 0;
  for (std::size_t start = 0; width > 0 && start < lines.size();) {
    const std::size_t end = std::min(lines.find_first_of(" \n", start), lines.size());
    const double word = measure(words.substr(start, end - start), type).x;
    if (used > 0 && used + word > width) {
      lines[start - 1] = '\n';
      used = 0;
    }
    used = end < lines.size() && lines[end] == '\n' ? 0 : used + word + measure(" ", type).x;
    start = end + 1;
  }
  return lines;
}

Point Widgets::measure(std::string_view words, Type type, double wrap) {
  port_.need_letters(words);
  const std::string lines = wrap > 0 ? broken_into_lines(words, type, wrap) : "";
  if (wrap > 0) words = lines;
  ImFont* font = port_.font(type);
  if (words.empty()) return {0, port_.font_size(type)};
  return to_point(font->CalcTextSizeA(port_.font_size(type), FLT_MAX, static_cast<float>(wrap), words.data(),
                                      words.data() + words.size()));
}

void Widgets::draw_text(std::string_view words, Point at, Point anchor, Color color, Type type, double wrap) {
  if (words.empty()) return;
  const Point size = measure(words, type, wrap);
  const std::string lines = broken_into_lines(words, type, wrap);
  words = lines;
  ImFont* font = port_.font(type);
  ImGui::GetWindowDrawList()->AddText(
      font, port_.font_size(type), to_imgui(rounded(at - Point{size.x * anchor.x, size.y * anchor.y})),
      with_style_alpha(color), words.data(), words.data() + words.size(), static_cast<float>(wrap));
}

std::string Widgets::fitted(std::string_view words, double width, Type type) {
  const std::string_view line = words.substr(0, words.find('\n'));
  if (line.size() == words.size() && measure(line, type).x <= width + 0.5) return std::string(line);
  ImFont* font = port_.font(type);
  const char* end = line.data();
  const double space = std::max(width - measure("…", type).x, 1.0);
  font->CalcTextSizeA(port_.font_size(type), static_cast<float>(space), 0, line.data(),
                      line.data() + line.size(), &end);
  return std::string(line.data(), end) + "…";
}

void Widgets::fill(const Rect& area, Color color, double rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(rounded(area.min)), to_imgui(rounded(area.max)),
                                            with_style_alpha(color), static_cast<float>(rounding));
}

void Widgets::frame(const Rect& area, Color color, double rounding) {
  ImGui::GetWindowDrawList()->AddRect(to_imgui(rounded(area.min)), to_imgui(rounded(area.max)),
                                      with_style_alpha(color), static_cast<float>(rounding));
}

void Widgets::line(Point from, Point to, Color color, double width) {
  ImGui::GetWindowDrawList()->AddLine(to_imgui(from), to_imgui(to), with_style_alpha(color),
                                      static_cast<float>(width));
}

void Widgets::text(std::string_view words, Color color, Type type) {
  const std::string shown = fitted(words, room(), type);
  draw_text(shown, cursor() + Point{0, row_height() / 2}, {0, 0.5}, color, type);
  space({measure(shown, type).x, row_height()});
  if (shown != words) tip(words);
}

void Widgets::paragraph(std::string_view words, Color color, Type type) {
  const double wrap = std::max(room(), px(40));
  draw_text(words, cursor(), {}, color, type, wrap);
  space(measure(words, type, wrap));
}

void Widgets::plate(std::string_view words, Color color, double width) {
  if (width <= 0) width = room();
  const double wrap = std::max(width - px(20), px(40));
  space({width, measure(words, Type::strong, wrap).y + px(14)});
  const Rect area = last_item();
  fill(area, theme::faded(color, 0.17), px(5));
  draw_text(words, {area.min.x + px(10), area.centre().y}, {0, 0.5}, color, Type::strong, wrap);
}

void Widgets::code_line(std::string_view code, std::string_view values, std::optional<Color> lit, Color ink) {
  const Rect area{cursor(), cursor() + Point{room(), px(17)}};
  fill(area, theme::backdrop);
  if (lit) {
    fill(area, theme::faded(*lit, 0.22));
    fill({area.min, {area.min.x + px(3), area.max.y}}, *lit);
  }
  draw_text(fitted(code, area.size().x - measure(values, Type::code).x - px(16), Type::code),
            {area.min.x + px(7), area.centre().y}, {0, 0.5}, ink, Type::code);
  draw_text(values, {area.max.x - px(5), area.centre().y}, {1, 0.5}, lit.value_or(theme::muted), Type::code);
  space(area.size());
}

bool Widgets::section(const char* id, std::string_view title, bool open_at_first) {
  bool* open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(id), open_at_first);
  if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y + 1) space({0, px(3)});
  if (ImGui::InvisibleButton(id, to_imgui(Point{std::max(room(), 1.0), px(18)}))) *open = !*open;
  mark(id);
  const Rect area = last_item();
  const Color color = ImGui::IsItemHovered() ? theme::text : theme::muted;
  std::string upper(title);
  for (char& letter : upper) letter = capitalised({&letter, 1})[0];
  draw_text(fitted(upper, area.size().x - px(16), Type::heading), {area.min.x, area.centre().y}, {0, 0.5},
            color, Type::heading);
  draw_text(*open ? icon::unfolded : icon::folded, {area.max.x, area.centre().y}, {1, 0.5}, color,
            Type::small);
  return *open;
}

bool Widgets::group(const char* id, std::string_view title, bool in_use) {
  ImGui::PushID(id);
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const bool was_in_use = storage.GetBool(ImGui::GetID("used"));
  bool open = storage.GetBool(ImGui::GetID("open")) || (in_use && !was_in_use);
  if (ImGui::InvisibleButton("fold", to_imgui(Point{std::max(room(), 1.0), px(17)}))) open = !open;
  storage.SetBool(ImGui::GetID("used"), in_use);
  storage.SetBool(ImGui::GetID("open"), open);
  ImGui::PopID();
  mark(id);
  const Rect area = last_item();
  const Color color = ImGui::IsItemHovered() ? theme::text : (in_use ? theme::accent_bright : theme::muted);
  draw_text(open ? icon::unfolded : icon::folded, {area.min.x + px(4), area.centre().y}, {0.5, 0.5}, color,
            Type::small);
  draw_text(title, {area.min.x + px(14), area.centre().y}, {0, 0.5}, color, Type::strong);
  const double middle = std::round(area.centre().y);
  fill({{area.min.x + measure(title, Type::strong).x + px(22), middle}, {area.max.x, middle + 1}},
       theme::control);
  return open;
}

void Widgets::label(std::string_view name, std::string_view help) {
  const double width = std::min(px(82), room() * 0.36);
  draw_text(fitted(name, width), cursor() + Point{0, row_height() / 2}, {0, 0.5}, theme::text);
  ImGui::PushID(name.data(), name.data() + name.size());
  ImGui::InvisibleButton("label", to_imgui(Point{std::max(width, 1.0), row_height()}));
  ImGui::PopID();
  tip(help);
  ImGui::SameLine();
}

bool Widgets::label_button(const char* id, Button look, int place) {
  const Point resume = cursor();
  look.flat = true;
  look.width = px(21);
  ImGui::SetCursorScreenPos(
      to_imgui(resume + Point{std::min(px(82), room() * 0.36) + px(3) - look.width * (place + 1), 0}));
  const bool clicked = button(id, look);
  ImGui::SameLine();
  ImGui::SetCursorScreenPos(to_imgui(resume));
  return clicked;
}

void Widgets::tip(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      ImGui::IsAnyMouseDown() || ImGuiPort::hover_seconds() < 0.45)
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::BeginTooltip();
  draw_text(words, cursor(), {}, theme::text, Type::body, px(340));
  space(measure(words, Type::body, px(340)));
  if (!ImGui::IsWindowAppearing()) mark("tip");  // In its first frame it is only measured.
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

double Widgets::width_of(const Button& button) {
  if (button.width > 0) return button.width;
  return button.text.empty() ? row_height() + px(4) : std::round(measure(face_of(button)).x) + px(20);
}

bool Widgets::button(const char* id, const Button& button) {
  ImGui::BeginDisabled(!button.enabled);
  const bool clicked = ImGui::InvisibleButton(id, to_imgui(Point{width_of(button), row_height()}));
  mark(id);
  const Rect area = last_item();
  const bool hovered = ImGui::IsItemHovered();
  const Color plate =
      button.lit || ImGui::IsItemActive() ? theme::accent : (hovered ? theme::control_hover : theme::control);
  if (!button.flat || hovered || button.lit) fill(area, plate, px(4));
  draw_text(fitted(face_of(button), area.size().x - px(2)), area.centre(), {0.5, 0.5},
            button.flat && !hovered && !button.lit ? theme::muted : theme::text);
  ImGui::EndDisabled();
  tip(button.tip);
  return clicked;
}

bool Widgets::checkbox(const char* id, std::string_view text, bool value) {
  const double side = px(16);
  const bool clicked =
      ImGui::InvisibleButton(id, to_imgui(Point{side + px(8) + measure(text).x, row_height()}));
  mark(id);
  const Point corner = rounded(last_item().min + Point{0, (row_height() - side) / 2});
  const Rect box{corner, corner + Point{side, side}};
  fill(box, value ? theme::accent_bright : (ImGui::IsItemHovered() ? theme::muted : theme::control_hover),
       px(3));
  if (value) draw_text(icon::check, box.centre(), {0.5, 0.5}, theme::backdrop, Type::small);
  draw_text(text, {box.max.x + px(8), box.centre().y}, {0, 0.5}, theme::text);
  return clicked;
}

bool Widgets::tab(const char* id, std::string_view title, bool is_current, Color resting) {
  const bool clicked = ImGui::InvisibleButton(id, to_imgui(Point{measure(title).x, row_height()}));
  mark(id);
  const Rect area = last_item();
  draw_text(title, area.centre(), {0.5, 0.5}, is_current || ImGui::IsItemHovered() ? theme::text : resting);
  if (is_current) fill({{area.min.x, area.max.y - px(2)}, area.max}, theme::accent_bright);
  ImGui::SameLine(0, static_cast<float>(px(16)));
  return clicked;
}

bool Widgets::row(const char* id, bool selected, Point size) {
  const bool clicked = ImGui::InvisibleButton(id, to_imgui(Point{std::max(size.x, 1.0), size.y}));
  mark(id);
  if (selected || ImGui::IsItemHovered()) fill(last_item(), selected ? theme::chosen : theme::control, px(4));
  return clicked;
}

std::optional<std::size_t> Widgets::choice(const char* id, Words names, std::optional<std::size_t> value,
                                           double width, bool lit) {
  const Scope scope(*this, id);
  if (button("open", {.text = value ? capitalised(names[*value]) : "mixed",
                      .lit = lit,
                      .width = width > 0 ? width : std::max(room(), 1.0)}))
    ImGui::OpenPopup("list");
  const Rect area = last_item();
  draw_text(icon::unfolded, {area.max.x - px(9), area.centre().y}, {1, 0.5}, theme::muted, Type::small);
  std::optional<std::size_t> picked;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(Point{px(4), px(4)}));
  const double height = static_cast<double>(names.size()) * ImGui::GetFrameHeightWithSpacing() + px(10);
  const double top = std::min(area.max.y + px(2), ImGui::GetIO().DisplaySize.y - height);
  if (ImGui::IsPopupOpen("list")) ImGui::SetNextWindowPos(to_imgui(Point{area.min.x, std::max(top, 0.0)}));
  if (ImGui::BeginPopup("list")) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (row(std::to_string(i).c_str(), value == i, {area.size().x - px(8), row_height()})) picked = i;
      mark(names[i]);
      draw_text(fitted(capitalised(names[i]), area.size().x - px(12)), last_item().centre(), {0.5, 0.5},
                theme::text);
    }
    if (picked || pressed(key::escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return picked;
}

}  // namespace shadowbox
