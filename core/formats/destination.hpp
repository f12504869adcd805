#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "core/platform/file_stamp.hpp"

namespace shadowbox {

/// Where to write, and what is known of any file that is there. A bare path allows the least.
struct Destination {
  Destination(std::filesystem::path where, bool may_overwrite = false)
      : path(std::move(where)), overwrite(may_overwrite) {}

  std::filesystem::path path;
  /// The user has agreed to lose whatever is there.
  bool overwrite;
  /// A version of the file that may be replaced, since the caller wrote it, or read it in order to change it.
  std::optional<FileStamp> known;
  /// The files that the scene needs, which are kept even if they are outputs of ours.
  std::set<std::string> used;
};

}  // namespace shadowbox
