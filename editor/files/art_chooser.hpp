#pragma once

#include "editor/document/editing.hpp"
#include "editor/document/images.hpp"
#include "editor/document/selection.hpp"
#include "editor/files/open_file.hpp"

#include <filesystem>

namespace shadowbox {

/// Gives images from the disk to the selection, the background or the palette.
class ArtChooser {
 public:
  ArtChooser(Editing& editing, const Selection& selection, ImageStore& images, const OpenFile& file,
             Prompts& prompts)
      : editing_(editing), selection_(selection), images_(images), file_(file), prompts_(prompts) {}

  static bool is_image(const std::filesystem::path& path);

  void browse_for_art();
  void browse_for_background();
  void browse_for_tileset();
  /// Offers the built-in tiles too, unless the scene has them.
  void ask_for_tileset();
  /// Asks where an image has gone.
  void locate(const std::string& missing);
  /// A path, or `builtin_tiles`.
  void add_tileset(const std::string& image);
  void set_art(const std::string& image);
  /// A path, a built-in name, or nothing.
  void set_background(const std::string& image);

 private:
  void browse(void (ArtChooser::*take)(const std::string&));
  bool is_usable(const std::string& source);

  Editing& editing_;
  const Selection& selection_;
  ImageStore& images_;
  const OpenFile& file_;
  Prompts& prompts_;
};

}  // namespace shadowbox
