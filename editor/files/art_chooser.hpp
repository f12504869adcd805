#pragma once

#include "editor/document/editing.hpp"
#include "editor/document/images.hpp"
#include "editor/document/selection.hpp"
#include "editor/files/open_file.hpp"
#include "editor/files/packs/outfit.hpp"
#include "editor/files/preferences.hpp"

#include <filesystem>

namespace shadowbox {

/// Gives images from the disk to the selection, the background or the palette.
class ArtChooser {
 public:
  ArtChooser(Editing& editing, const Selection& selection, ImageStore& images, const OpenFile& file,
             Preferences& preferences, Prompts& prompts)
      : editing_(editing),
        selection_(selection),
        images_(images),
        file_(file),
        preferences_(preferences),
        prompts_(prompts) {}

  /// With a gait, what is chosen is for that one, whatever its name.
  void browse_for_art(std::optional<Gait> gait = {});
  /// Asks for images or a folder.
  void browse_for_type(const std::function<void(const std::vector<std::filesystem::path>&)>& take);
  void browse_for_background();
  void browse_for_tileset();
  /// Offers the built-in tiles too, unless the scene has them.
  void ask_for_tileset();
  /// Asks where an image has gone.
  void locate(const std::string& missing);
  /// A path, or `builtin_tiles`.
  void add_tileset(const std::string& image);
  /// Dresses the selection in images and folders.
  void set_art(const std::vector<std::filesystem::path>& paths, std::optional<Gait> gait = {});
  /// Likewise the scene's type of this name.
  void dress_type(const std::string& name, const std::vector<std::filesystem::path>& paths);
  /// Adds a type that wears them, and returns its name.
  std::optional<std::string> add_type(const std::vector<std::filesystem::path>& paths);
  /// A path, a built-in name, or nothing.
  void set_background(const std::string& image);

 private:
  /// It opens where the last image came from.
  void browse(std::string title, std::function<void(const std::filesystem::path&)> take);
  void remember_folder_of(const std::filesystem::path& path);
  /// Absent, once the user has been told why, if they cannot be used.
  std::optional<Outfit> outfit_of(const std::vector<std::filesystem::path>& paths,
                                  std::optional<Gait> gait = {});
  void tell_what_was_taken(std::string notice);
  bool is_usable(const Result<void>& check);
  bool is_usable(const std::string& source);

  Editing& editing_;
  const Selection& selection_;
  ImageStore& images_;
  const OpenFile& file_;
  Preferences& preferences_;
  Prompts& prompts_;
};

}  // namespace shadowbox
