#include "editor/panels/imgui_port.hpp"

#include <imgui_internal.h>

#include <map>

#include "core/io/unicode.hpp"
#include "editor/panels/style.hpp"

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;

constexpr std::array<std::pair<ImGuiKey, Key>, 21> key_map{{{ImGuiKey_Tab, key::tab},
                                                            {ImGuiKey_LeftArrow, key::left},
                                                            {ImGuiKey_RightArrow, key::right},
                                                            {ImGuiKey_UpArrow, key::up},
                                                            {ImGuiKey_DownArrow, key::down},
                                                            {ImGuiKey_PageUp, key::page_up},
                                                            {ImGuiKey_PageDown, key::page_down},
                                                            {ImGuiKey_Home, key::home},
                                                            {ImGuiKey_End, key::end},
                                                            {ImGuiKey_Insert, key::insert},
                                                            {ImGuiKey_Delete, key::del},
                                                            {ImGuiKey_Backspace, key::backspace},
                                                            {ImGuiKey_Space, ' '},
                                                            {ImGuiKey_Enter, key::enter},
                                                            {ImGuiKey_Escape, key::escape},
                                                            {ImGuiKey_A, 'A'},
                                                            {ImGuiKey_C, 'C'},
                                                            {ImGuiKey_V, 'V'},
                                                            {ImGuiKey_X, 'X'},
                                                            {ImGuiKey_Y, 'Y'},
                                                            {ImGuiKey_Z, 'Z'}}};

struct TypeSpec {
  Face face;
  double size;
};

// In the order of Type.
constexpr std::array<TypeSpec, 6> type_specs{{{Face::regular, 13.5},
                                              {Face::bold, 13.5},
                                              {Face::regular, 12},
                                              {Face::bold, 11.5},
                                              {Face::mono, 11.5},
                                              {Face::bold, 30}}};

bool is_icon(char32_t letter) { return letter >= 0xF000 && letter < 0xF300; }

void feed(const InputEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = event.modifiers.ctrl;
  io.KeyShift = event.modifiers.shift;
  io.KeyAlt = event.modifiers.alt;
  switch (event.type) {
    case EventType::key_down:
    case EventType::key_up:
      io.KeysDown[event.key] = event.type == EventType::key_down && event.key != key::none;
      break;
    case EventType::button_down:
    case EventType::button_up: io.MouseDown[event.button] = event.type == EventType::button_down; break;
    case EventType::text: io.AddInputCharactersUTF8(event.text.c_str()); break;
    case EventType::pointer: io.MousePos = to_imgui(event.point); break;
    case EventType::wheel:
      io.MouseWheelH += static_cast<float>(event.point.x);
      io.MouseWheel += static_cast<float>(event.point.y);
      break;
    case EventType::focus_lost:
      std::ranges::fill(io.KeysDown, false);
      std::ranges::fill(io.MouseDown, false);
      break;
    default: break;
  }
}

}  // namespace

ImGuiPort::ImGuiPort(const Host& host) : host_(host), context_(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // Blinking would need frames while nothing happens.
  io.ClipboardUserData = this;
  io.GetClipboardTextFn = [](void* self) {
    auto* port = static_cast<ImGuiPort*>(self);
    return (port->clipboard_ = port->host_.read_clipboard()).c_str();
  };
  io.SetClipboardTextFn = [](void* self, const char* text) {
    static_cast<ImGuiPort*>(self)->host_.write_clipboard(text);
  };
  for (const auto& [theirs, ours] : key_map) io.KeyMap[theirs] = ours;
  for (char32_t letter = ' '; letter <= '~'; ++letter) letters_.insert(letter);
  need_letters("…→×≤≥²·•±–");
}

ImGuiPort::~ImGuiPort() { ImGui::DestroyContext(context_); }

void ImGuiPort::need_letters(std::string_view text) {
  while (!text.empty()) {
    const char32_t letter = take_letter(text).value_or(replacement_letter);
    if (letter > '~' && letter <= IM_UNICODE_CODEPOINT_MAX && letters_.insert(letter).second)
      fonts_stale_ = true;
  }
}

void ImGuiPort::build_fonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ranges_.clear();
  for (std::size_t type = 0; type < type_specs.size(); ++type) {
    const auto [face, size] = type_specs[type];
    std::map<const FontFile*, std::vector<ImWchar>> by_file;
    for (const char32_t letter : letters_) {
      if (static_cast<Type>(type) == Type::banner && letter > '~') break;
      const FontFile* file = font_file_with(is_icon(letter) ? Face::icons : face, letter);
      if (file != nullptr) by_file[file].insert(by_file[file].end(), 2, static_cast<ImWchar>(letter));
    }
    const auto add = [&, em = size * scale_](const FontFile* file, bool merges) {
      ImFontConfig config;
      config.FontDataOwnedByAtlas = false;
      config.FontNo = file->index;
      config.MergeMode = merges;
      std::vector<ImWchar>& ranges = ranges_.emplace_back(by_file[file]);
      ranges.push_back(0);
      const double height = std::round(em * file->height * (file == font_file(Face::icons) ? 0.95 : 1));
      return atlas.AddFontFromMemoryTTF(const_cast<char*>(file->bytes.data()),
                                        static_cast<int>(file->bytes.size()), static_cast<float>(height),
                                        &config, ranges.data());
    };
    const FontFile* primary = font_file(face);
    fonts_[type] = primary != nullptr ? add(primary, false) : atlas.AddFontDefault();
    for (const auto& [file, ranges] : by_file) {
      if (file != primary) add(file, true);
    }
  }
  atlas.Build();
  host_.fonts_changed();
  fonts_stale_ = false;
}

/// Dear ImGui looks at the state of keys and buttons once a frame, so a frame takes one change of each at
/// most, and nothing that follows a click or a press.
std::vector<InputEvent> ImGuiPort::take_events() {
  std::vector<InputEvent> taken;
  bool pressed = false;
  bool released = false;
  typing_delay_ = std::max(typing_delay_ - 1, 0);
  while (!queue_.empty()) {
    const InputEvent& next = queue_.front();
    const bool press = next.type == EventType::key_down || next.type == EventType::key_repeat;
    const bool click = next.type == EventType::button_down || next.type == EventType::button_up;
    if (pressed ? next.type != EventType::text : (press || next.type == EventType::text) && typing_delay_ > 0)
      break;
    if ((press || click) && (released || (!taken.empty() && taken.back().type == EventType::text))) break;
    pressed = pressed || press;
    released = released || next.type == EventType::key_up;
    // A text field takes a few frames to get the keyboard, and what is typed meanwhile must wait for it.
    const bool moves_focus = press && (next.modifiers.ctrl || next.key == key::tab ||
                                       next.key == key::enter || next.key >= key::f1);
    if (next.type == EventType::button_up || moves_focus) typing_delay_ = 5;
    taken.push_back(next);
    queue_.pop_front();
    if (click) break;
  }
  return taken;
}

std::vector<InputEvent> ImGuiPort::begin_frame(double seconds, Point size, double scale) {
  ImGui::SetCurrentContext(context_);
  std::vector<InputEvent> events = take_events();
  for (const InputEvent& event : events) {
    feed(event);
    need_letters(event.type == EventType::text ? event.text : "");
  }
  if (std::exchange(scale_, scale) != scale) {
    ImGui::GetStyle() = make_style(scale);
    fonts_stale_ = true;
  }
  if (fonts_stale_) build_fonts();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = to_imgui(size);
  io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
  ImGui::NewFrame();
  return events;
}

ImTextureID ImGuiPort::texture_id(std::uintptr_t texture) { return std::bit_cast<ImTextureID>(texture); }

bool ImGuiPort::typing() { return GImGui->ActiveId != 0 && GImGui->InputTextState.ID == GImGui->ActiveId; }

bool ImGuiPort::pressed(Key which) { return ImGui::IsKeyPressed(which, false); }

bool ImGuiPort::key_repeating() { return typing() && std::ranges::count(ImGui::GetIO().KeysDown, true) > 0; }

int ImGuiPort::clicks() { return ImGui::GetIO().MouseClickedLastCount[0]; }

void ImGuiPort::finish_dimming() { GImGui->DimBgRatio = 1; }

void ImGuiPort::release_widget() { ImGui::ClearActiveID(); }

void ImGuiPort::close_popups() {
  if (popup_open()) ImGui::ClosePopupToLevel(0, true);
}

bool ImGuiPort::popup_open() { return !GImGui->OpenPopupStack.empty(); }

double ImGuiPort::hover_seconds() { return GImGui->HoveredId != 0 ? GImGui->HoveredIdTimer : 1; }

}  // namespace shadowbox
