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
  /// The pinned run, or else one that an earlier version of the script played. Null with neither.
  const PinnedRun* ghost() const {
    return pinned_ && (editing_.on_trial() || ghost_revision_ == editing_.revision()) ? &*pinned_ : nullptr;
  }
  /// Shows a run beside the present one, until the scene changes or the keys are cut short.
  void leave_ghost(Timeline run);
  /// Not during a what-if.
  void drop_ghost();
  /// "step 10 → 36, ball changed", or nothing.
  std::string summary() const;
  /// The document's scene as it would be with the changes kept. Absent if there are none.
  std::optional<Scene> scene_if_kept() const;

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
  std::optional<unsigned> ghost_revision_;
};

/// The same keys and edits, played by this script.
Timeline with_script(const Timeline& run, const Script& script);

}  // namespace shadowbox
