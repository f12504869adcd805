#pragma once

#include "editor/debugger/pinned_run.hpp"
#include "editor/debugger/playback.hpp"
#include "editor/document/editing.hpp"

#include <functional>

namespace shadowbox {

/// Pins the run, and plays its keys again in a trial copy of its starting scene.
class WhatIf {
 public:
  WhatIf(Editing& editing, Playback& playback, Prompts& prompts)
      : editing_(editing), playback_(playback), prompts_(prompts) {}

  /// Null unless a what-if is under way.
  const PinnedRun* pinned() const { return editing_.on_trial() && pinned_ ? &*pinned_ : nullptr; }
  /// "step 10 → 36, ball changed", or nothing.
  std::string summary() const;

  void begin();
  void end(bool keep);
  /// Ends any what-if, asking whether to keep its changes, and goes on unless that is cancelled.
  void settle(const std::function<void()>& then);
  /// Does a slice of the comparison. Returns whether any is left.
  bool follow(const Selection& selection);

 private:
  const Scene& original() const { return pinned()->timeline().start()->scene(); }
  /// Makes a scene differ from itself as the copy differs from the pinned run's start.
  Edit changes_to(const Scene& scene) const;

  Editing& editing_;
  Playback& playback_;
  Prompts& prompts_;
  std::optional<PinnedRun> pinned_;
};

}  // namespace shadowbox
