#pragma once

#include <functional>

#include "editor/view/draw_list.hpp"

namespace shadowbox {

/// What only a real window can do for the editor.
struct Host {
  std::function<std::string()> read_clipboard;
  std::function<void(const std::string&)> write_clipboard;
  /// A texture that Dear ImGui's backend can draw.
  std::function<std::uintptr_t(const std::shared_ptr<const Image>&)> texture;
  std::function<Result<Image>(const DrawList&, Vec2 size)> render;
  /// Called between frames, after Dear ImGui's font atlas has been rebuilt.
  std::function<void()> fonts_changed;
};

}  // namespace shadowbox
