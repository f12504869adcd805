#pragma once

#include "editor/debugger/trail.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// A run that is kept for comparison, while its keys are played again in a changed scene or game.
class PinnedRun {
 public:
  explicit PinnedRun(std::shared_ptr<RunReader> run) : run_(std::move(run)) {}

  const RunReader& run() const { return *run_; }
  /// At the other run's tick.
  const Snapshot& now() const { return cursor_.now(); }

  /// Keeps level with the other run and fills in both paths. Returns whether work is left.
  bool follow(const Cursor& other, const Selection& selection, double seconds);
  const Trail& pinned_paths() const { return pinned_paths_; }
  const Trail& new_paths() const { return new_paths_; }
  std::optional<Tick> parting() const { return parting_; }
  /// The first state variable that is not the same in the other run, as "player y speed 2 px/tick, pinned 1.5
  /// px/tick", or nothing.
  std::string state_difference(const Snapshot& other) const;

 private:
  std::shared_ptr<RunReader> run_;
  Cursor cursor_{*run_};
  Trail pinned_paths_;
  Trail new_paths_;
  std::optional<Tick> parting_;
};

}  // namespace shadowbox
