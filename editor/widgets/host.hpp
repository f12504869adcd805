#pragma once

#include "editor/view/draw_list.hpp"

#include <filesystem>
#include <functional>
#include <memory>

namespace shadowbox {

/// What a page in a browser has in place of a desktop.
struct Page {
  /// Its own, with nothing after a #.
  std::string address;
  /// Asks the browser for files from the user's computer, or for a folder. They come later, as arrivals.
  std::function<void(bool folder)> choose_files;
};

/// What only a real window can do for the editor.
struct Host {
  std::function<std::string()> read_clipboard;
  std::function<void(const std::string&)> write_clipboard;
  /// The texture that stands for an image in Dear ImGui's draw data, for as long as the image is held.
  std::function<std::uintptr_t(const std::shared_ptr<const Image>&)> texture;
  std::function<Result<Image>(const DrawList&, Vec2 size)> render;
  /// Opens a text file in the user's own editor.
  std::function<Result<void>(const std::filesystem::path&)> edit_text;
  /// Takes the keyboard from another window. It may be empty.
  std::function<void()> focus;
  /// Absent on a desktop.
  std::optional<Page> page;
};

}  // namespace shadowbox
