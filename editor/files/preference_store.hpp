#pragma once

#include "editor/files/preferences.hpp"

#include <filesystem>

namespace shadowbox {

/// The preferences of one window, shared on disk with any others.
class PreferenceStore {
 public:
  explicit PreferenceStore(std::filesystem::path folder)
      : values(Preferences::load(folder)), folder_(std::move(folder)), stored_(values) {}

  /// Writes them if they have changed.
  Result<void> store();

  Preferences values;

 private:
  std::filesystem::path folder_;
  Preferences stored_;
};

}  // namespace shadowbox
