#pragma once

// Makes animations of the files of an art pack.

#include <filesystem>

#include "editor/document/images.hpp"

namespace shadowbox {

/// What some files hold for one body.
struct Outfit {
  /// At least one, in the order of their gaits. Each names its images. A picture is an idle one of one frame.
  std::vector<Animation> animations;
  std::optional<Color> color_key;
  /// Whether the files said which gaits they are for.
  bool is_named = false;
  /// Whether it is all of a character, so that nothing of a body's earlier art is wanted.
  bool is_whole = false;
  /// Whether its one frame is a whole sheet, which was not cut up.
  bool is_sheet = false;
  /// The names of the files that were not used.
  std::vector<std::string> left_out;
};

/// `paths` are images and folders. With a gait, they are for that one, whatever their names.
Result<Outfit> read_outfit(const std::vector<std::filesystem::path>& paths, ImageStore& images,
                           std::optional<Gait> gait = {});

}  // namespace shadowbox
