#include "editor/widgets/imgui_port.hpp"

#include <imgui_internal.h>

#include <bit>
#include <cstring>
#include <map>

#include "core/io/unicode.hpp"
#include "editor/widgets/style.hpp"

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
constexpr std::array<TypeSpec, 7> type_specs{{{Face::regular, 13.5},
                                              {Face::bold, 13.5},
                                              {Face::regular, 12},
                                              {Face::bold, 11.5},
                                              {Face::mono, 11.5},
                                              {Face::bold, 30},
                                              {Face::bold, 19}}};

bool is_icon(char32_t letter) { return letter >= 0xF000 && letter < 0xF300; }

#if IMGUI_VERSION_NUM >= 18700

void set_up_keys(ImGuiIO& io) {
  io.ConfigInputTrickleEventQueue = false;
}  // We space the events out ourselves.

void set_key(Key which, bool down) {
  for (const auto& [theirs, ours] : key_map) {
    if (ours == which) ImGui::GetIO().AddKeyEvent(theirs, down);
  }
}

void set_modifiers(Modifiers modifiers) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, modifiers.ctrl);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Alt, modifiers.alt);
}

void set_button(int button, bool down) { ImGui::GetIO().AddMouseButtonEvent(button, down); }
void set_pointer(ImVec2 at) { ImGui::GetIO().AddMousePosEvent(at.x, at.y); }
void turn_wheel(ImVec2 by) { ImGui::GetIO().AddMouseWheelEvent(by.x, by.y); }

#else

void set_up_keys(ImGuiIO& io) {
  for (const auto& [theirs, ours] : key_map) io.KeyMap[theirs] = ours;
}

void set_key(Key which, bool down) { ImGui::GetIO().KeysDown[which] = down; }

void set_modifiers(Modifiers modifiers) {
  ImGui::GetIO().KeyCtrl = modifiers.ctrl;
  ImGui::GetIO().KeyShift = modifiers.shift;
  ImGui::GetIO().KeyAlt = modifiers.alt;
}

void set_button(int button, bool down) { ImGui::GetIO().MouseDown[button] = down; }
void set_pointer(ImVec2 at) { ImGui::GetIO().MousePos = at; }

void turn_wheel(ImVec2 by) {
  ImGui::GetIO().MouseWheelH += by.x;
  ImGui::GetIO().MouseWheel += by.y;
}

#endif

}  // namespace

void ImGuiPort::feed(const InputEvent& event) {
  set_modifiers(event.modifiers);
  switch (event.type) {
    case EventType::key_down:
      if (event.key == key::none) break;
      set_key(pressed_ = event.key, true);
      keys_down_.insert(event.key);
      break;
    case EventType::key_up:
      set_key(event.key, false);
      keys_down_.erase(event.key);
      break;
    case EventType::button_down:
    case EventType::button_up: set_button(event.button, event.type == EventType::button_down); break;
    case EventType::text:
      ImGui::GetIO().AddInputCharactersUTF8(event.text.c_str());
      need_letters(event.text);
      break;
    case EventType::pointer: set_pointer(to_imgui(event.point)); break;
    case EventType::wheel: turn_wheel(to_imgui(event.point)); break;
    case EventType::focus_lost:
      for (const Key which : std::exchange(keys_down_, {})) set_key(which, false);
      for (const int button : {0, 1, 2}) set_button(button, false);
      break;
    default: break;
  }
}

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
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  set_up_keys(io);
  for (char32_t letter = ' '; letter <= '~'; ++letter) letters_.insert(letter);
  need_letters("…→×≤≥²·•±–");
}

ImGuiPort::~ImGuiPort() { ImGui::DestroyContext(context_); }

void ImGuiPort::need_letters(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) return;
  for (const char32_t letter : letters_of(text)) {
    if (letter > '~' && letter <= IM_UNICODE_CODEPOINT_MAX && letters_.insert(letter).second)
      fonts_stale_ = true;
  }
}

/// The type's own face, with whatever other fonts hold the letters that it lacks merged in.
ImFont* ImGuiPort::add_font(Type type) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const TypeSpec spec = type_specs[static_cast<std::size_t>(type)];
  std::map<const FontFile*, std::vector<ImWchar>> by_file;
  for (const char32_t letter : letters_) {
    if (type == Type::banner && letter > '~') break;
    const FontFile* file = font_file_with(is_icon(letter) ? Face::icons : spec.face, letter);
    if (file != nullptr) by_file[file].insert(by_file[file].end(), 2, static_cast<ImWchar>(letter));
  }
  const auto add = [&](const FontFile* file, bool merges) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = static_cast<decltype(config.FontNo)>(file->index);
    config.MergeMode = merges;
    std::vector<ImWchar>& ranges = ranges_.emplace_back(by_file[file]);
    ranges.push_back(0);
    const double height =
        std::round(spec.size * scale_ * file->height * (file == font_file(Face::icons) ? 0.95 : 1));
    return atlas.AddFontFromMemoryTTF(const_cast<char*>(file->bytes.data()),
                                      static_cast<int>(file->bytes.size()), static_cast<float>(height),
                                      &config, ranges.data());
  };
  const FontFile* primary = font_file(spec.face);
  ImFont* font = primary != nullptr ? add(primary, false) : atlas.AddFontDefault();
  for (const auto& [file, ranges] : by_file) {
    if (file != primary) add(file, true);
  }
  return font;
}

void ImGuiPort::build_fonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ranges_.clear();
  for (std::size_t type = 0; type < fonts_.size(); ++type) fonts_[type] = add_font(static_cast<Type>(type));
  Image image;
  unsigned char* pixels = nullptr;
  atlas.GetTexDataAsRGBA32(&pixels, &image.size.x, &image.size.y);
  image.pixels.resize(static_cast<std::size_t>(image.size.x) * static_cast<std::size_t>(image.size.y));
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels, image.pixels.size() * sizeof(Color));
  atlas_ = std::make_shared<const Image>(std::move(image));
  atlas.SetTexID(texture_id(host_.texture(atlas_)));
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetStyle().FontSizeBase = ImGui::GetStyle()._NextFrameFontSizeBase = font_size(Type::body);
#endif
  fonts_stale_ = false;
}

void ImGuiPort::push_font(Type type) const {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font(type), font_size(type));
#else
  ImGui::PushFont(font(type));
#endif
}

float ImGuiPort::font_size(Type type) const {
#if IMGUI_VERSION_NUM >= 19200
  return font(type)->LegacySize;
#else
  return font(type)->FontSize;
#endif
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
  pressed_ = key::none;
  for (const InputEvent& event : events) feed(event);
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

std::uintptr_t ImGuiPort::texture_of(const ImDrawCmd& command) {
  return std::bit_cast<std::uintptr_t>(command.GetTexID());
}

void ImGuiPort::begin_padded_child(const char* id, Point size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
  ImGui::BeginChild(id, to_imgui(size), ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
  ImGui::BeginChild(id, to_imgui(size), false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

int ImGuiPort::clicks() { return ImGui::GetIO().MouseClickedLastCount[0]; }

void ImGuiPort::finish_dimming() { GImGui->DimBgRatio = 1; }

void ImGuiPort::release_widget() { ImGui::ClearActiveID(); }

void ImGuiPort::focus_next_widget() {
  // Version 1.90 ignores the request unless the widget's panel has the focus, and typing then goes to the
  // shortcuts.
  ImGui::SetWindowFocus();
  ImGui::SetKeyboardFocusHere();
}

void ImGuiPort::close_popups() {
  if (popup_open()) ImGui::ClosePopupToLevel(0, true);
}

bool ImGuiPort::popup_open() { return !GImGui->OpenPopupStack.empty(); }

double ImGuiPort::hover_seconds() { return GImGui->HoveredId != 0 ? GImGui->HoveredIdTimer : 1; }

}  // namespace shadowbox
