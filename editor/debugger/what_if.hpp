#pragma once

#include "editor/debugger/trail.hpp"
#include "editor/document/document.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// A run, pinned for comparison, while a copy of its starting scene is changed and its keys are played again.
class WhatIf {
 public:
  explicit WhatIf(const Cursor& run) : copy_(run.timeline().start()->scene()), pinned_(run) {}

  Document& copy() { return copy_; }
  Cursor& pinned() { return pinned_; }

  /// Keeps the pinned run level with the other and fills in both paths. Returns whether work is left.
  bool follow(Cursor& other, const Selection& selection, double seconds);
  const Trail& pinned_paths() const { return pinned_paths_; }
  const Trail& new_paths() const { return new_paths_; }
  std::optional<Tick> parting() const { return parting_; }

  /// Makes a scene differ from itself as the copy differs from the pinned run's start.
  Edit changes_to(const Scene& scene) const;
  /// "step 10 → 36, ball resized", or nothing.
  std::string summary() const;

 private:
  const Scene& original() const { return pinned_.timeline().start()->scene(); }

  Document copy_;
  Cursor pinned_;
  Trail pinned_paths_;
  Trail new_paths_;
  std::optional<Tick> parting_;
};

}  // namespace shadowbox
