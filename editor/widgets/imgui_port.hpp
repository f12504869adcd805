#pragma once

// All that depends on Dear ImGui's version: key input, texture ids, font loading and its internal header.

#include "editor/widgets/host.hpp"
#include "editor/widgets/input.hpp"

#include <imgui.h>

#include <array>
#include <deque>
#include <memory>
#include <set>

namespace shadowbox {

enum class Type : std::uint8_t { body, strong, small, heading, code, banner, title };

/// Owns a Dear ImGui context, and feeds it.
class ImGuiPort {
 public:
  explicit ImGuiPort(const Host& host);
  ImGuiPort(const ImGuiPort&) = delete;
  ImGuiPort& operator=(const ImGuiPort&) = delete;
  ~ImGuiPort();

  void queue(InputEvent event) { queue_.push_back(std::move(event)); }
  bool has_work() const { return !queue_.empty() || fonts_stale_; }

  /// Hands over as many queued events as one frame can tell apart, begins the frame, and returns those
  /// events.
  std::vector<InputEvent> begin_frame(double seconds, Point size, double scale);

  ImFont* font(Type type) const { return fonts_[static_cast<std::size_t>(type)]; }
  float font_size(Type type) const;
  /// Until `ImGui::PopFont`.
  void push_font(Type type) const;
  /// The atlas holds only the letters asked for. New ones show from the next frame.
  void need_letters(std::string_view text);

  static ImTextureID texture_id(std::uintptr_t texture);
  static std::uintptr_t texture_of(const ImDrawCmd& command);
  /// A child window that has the current padding, as one with no border otherwise does not.
  static void begin_padded_child(const char* id, Point size, ImGuiWindowFlags flags);
  static bool typing();
  /// Whether it went down in this frame.
  bool pressed(Key which) const { return pressed_ == which; }
  /// Whether a key is down that a text field repeats, which takes frames.
  bool key_repeating() const { return typing() && !keys_down_.empty(); }
  /// Of the left button, in its latest quick series.
  static int clicks();
  /// Skips the fade behind a dialog, which would take frames.
  static void finish_dimming();
  /// Takes the keyboard or the pointer from whatever widget has it.
  static void release_widget();
  /// Gives the keyboard to the next widget that is drawn.
  static void focus_next_widget();
  static void close_popups();
  static bool popup_open();
  static double hover_seconds();

 private:
  std::vector<InputEvent> take_events();
  void feed(const InputEvent& event);
  void build_fonts();
  ImFont* add_font(Type type);

  const Host& host_;
  ImGuiContext* context_;
  std::deque<InputEvent> queue_;
  int typing_delay_ = 0;
  Key pressed_ = key::none;
  std::set<Key> keys_down_;
  std::shared_ptr<const Image> atlas_;
  std::array<ImFont*, 7> fonts_{};
  std::set<char32_t> letters_;
  std::deque<std::vector<ImWchar>> ranges_;  // The atlas points into these.
  double scale_ = 0;
  bool fonts_stale_ = true;
  std::string clipboard_;
};

}  // namespace shadowbox
