#pragma once

// What the name of a pack's image says about it.

#include <filesystem>

#include "editor/document/strips.hpp"

namespace shadowbox {

/// In lower case.
inline const std::vector<std::string> image_extensions{".png", ".bmp", ".jpg", ".jpeg"};

bool is_image_file(const std::filesystem::path& path);

struct ArtName {
  /// By the name's own words, or for a numbered frame by its folder's.
  std::optional<Gait> gait;
  /// Of several names for one gait, the plainest has the least: Run before Walk, and Jump before Wall Jump.
  std::size_t doubt = 0;
  /// The folder that it is in, or the one above a gait's own.
  std::filesystem::path home;
  /// The words before the gait's. Absent if only a folder such as `run` says which gait it is.
  std::optional<std::string> owner;
  /// If the name ends in a number, its path up to that, which the frames of one animation share.
  std::string series;
  StripHints hints;

  /// `p1_jump.png` goes with `p1_walk/p1_walk01.png`, and not with `p2_stand.png`.
  bool goes_with(const ArtName& other) const {
    return home == other.home && (!owner || !other.owner || owner == other.owner);
  }
};

ArtName read_art_name(const std::filesystem::path& path);
/// Whether a folder holds one gait, as `run` and `p1_walk` do.
bool is_gait_folder(const std::filesystem::path& folder);

}  // namespace shadowbox
