#pragma once

#include "editor/debugger/what_if.hpp"
#include "editor/files/autosave.hpp"

#include <filesystem>

namespace shadowbox {

/// Keeps a copy of unsaved work, with any what-if's changes, for after a crash.
class Autosaver {
 public:
  /// With no `state` folder it keeps nothing.
  Autosaver(const Editing& editing, const WhatIf& what_if, const OpenFile& file, std::filesystem::path state)
      : editing_(editing), what_if_(what_if), file_(file), state_(std::move(state)) {}

  const std::filesystem::path& state() const { return state_; }
  /// Of the copy. Empty while there is none.
  std::filesystem::path folder() const { return autosave_ ? autosave_->folder() : std::filesystem::path(); }
  /// Brings the copy up to date, or drops it if nothing is unsaved.
  Result<void> keep();
  void drop();

 private:
  const Editing& editing_;
  const WhatIf& what_if_;
  const OpenFile& file_;
  std::filesystem::path state_;
  std::optional<Autosave> autosave_;
  std::optional<unsigned> revision_;
};

}  // namespace shadowbox
