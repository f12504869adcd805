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

  /// A what-if of something other than the scene.
  struct Trial {
    std::function<std::string()> summary;
    std::function<void(bool keep)> end;
  };

  /// Null unless a what-if is under way.
  const PinnedRun* pinned() const { return (editing_.on_trial() || trial_) && pinned_ ? &*pinned_ : nullptr; }
  /// The pinned run, or else one that an earlier version of the script or the game played. Null with neither.
  const PinnedRun* ghost() const {
    return pinned_ && (pinned() != nullptr || ghost_revision_ == editing_.revision()) ? &*pinned_ : nullptr;
  }
  /// Shows a run beside the present one, until the scene changes or the keys are cut short.
  void leave_ghost(std::shared_ptr<RunReader> run, std::string cause);
  /// Why there is one: "The script has changed".
  const std::string& ghost_cause() const { return ghost_cause_; }
  /// Not during a what-if of the scene.
  void drop_ghost();
  /// "step 10 → 36, ball changed", or nothing.
  std::string summary() const;
  /// The document's scene as it would be with the changes kept. Absent if there are none.
  std::optional<Scene> scene_if_kept() const;

  void begin();
  void begin(std::shared_ptr<RunReader> run, Trial trial);
  void end(bool keep);
  /// Ends any what-if, asking whether to keep its changes, and goes on unless that is cancelled.
  void settle(const std::function<void()>& then);
  /// Does a slice of the comparison. Returns whether any is left.
  bool follow(const Selection& selection);

 private:
  const Scene& original() const { return pinned_timeline_->start()->scene(); }
  /// Makes a scene differ from itself as the copy differs from the pinned run's start.
  Edit changes_to(const Scene& scene) const;

  Editing& editing_;
  Playback& playback_;
  Prompts& prompts_;
  std::optional<PinnedRun> pinned_;
  /// One of these two, while a what-if is under way.
  std::shared_ptr<Timeline> pinned_timeline_;
  std::optional<Trial> trial_;
  std::optional<unsigned> ghost_revision_;
  std::size_t ghost_keys_ = 0;
  std::string ghost_cause_;
};

/// The same keys and edits, played by this script.
Timeline with_script(const Timeline& run, const Script& script);

}  // namespace shadowbox
