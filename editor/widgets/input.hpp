#pragma once

// What the window tells the editor, as plain data.

#include "core/geometry/point.hpp"
#include "core/sim/keys.hpp"

namespace shadowbox {

/// A key that types something is its character, with letters in upper case. The rest are named here.
using Key = int;

namespace key {
inline constexpr Key none = 0;
inline constexpr Key escape = 256;
inline constexpr Key enter = 257;
inline constexpr Key tab = 258;
inline constexpr Key backspace = 259;
inline constexpr Key insert = 260;
inline constexpr Key del = 261;
inline constexpr Key right = 262;
inline constexpr Key left = 263;
inline constexpr Key down = 264;
inline constexpr Key up = 265;
inline constexpr Key page_up = 266;
inline constexpr Key page_down = 267;
inline constexpr Key home = 268;
inline constexpr Key end = 269;
inline constexpr Key f1 = 290;
inline constexpr Key count = 302;

constexpr Key function(int number) { return f1 + number - 1; }
}  // namespace key

struct Modifiers {
  bool ctrl = false;
  bool shift = false;
  bool alt = false;

  bool operator==(const Modifiers&) const = default;
};

/// What is held on any gamepad.
struct Pad {
  Keys keys;
  bool rewind = false;
  bool restart = false;

  bool operator==(const Pad&) const = default;
};

struct InputEvent {
  enum class Type : std::uint8_t {
    key_down,
    key_repeat,
    key_up,
    text,
    pointer,
    button_down,
    button_up,
    wheel,
    focus_lost,
    drop,
    close,
    pad
  };

  Type type = Type::pointer;
  /// As the user's layout labels it, for shortcuts.
  Key key = key::none;
  /// The key in the same place on a US keyboard, so that WASD keeps its shape on any layout.
  Key place = key::none;
  /// 0 left, 1 right, 2 middle.
  int button = 0;
  /// The pointer's position in framebuffer pixels, or the wheel's turn.
  Point point;
  /// What was typed, or a path that was dropped. Paths that are dropped together come one after another.
  std::string text;
  /// As they are after the event.
  Modifiers modifiers;
  Pad pad;
};

}  // namespace shadowbox
