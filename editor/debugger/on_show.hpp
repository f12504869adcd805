#pragma once

#include "core/sim/overlaps.hpp"
#include "editor/debugger/cursor.hpp"
#include "editor/debugger/mode.hpp"
#include "editor/document/body_finder.hpp"
#include "editor/document/editing.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// What the field and the panels show: the start in Edit mode, and otherwise the run at its cursor.
class OnShow {
 public:
  OnShow(const Editing& editing, const Cursor& cursor, const Mode& mode, const Selection& selection)
      : editing_(editing), cursor_(cursor), mode_(mode), selection_(selection) {}

  Mode mode() const { return mode_; }
  const Cursor& cursor() const { return cursor_; }
  const Selection& selection() const { return selection_; }

  const Snapshot& snapshot() const;
  /// The values that the panels show. Those of the past may differ from the document's, which is where the
  /// run ends up.
  const Scene& scene() const;
  /// Finds the bodies of `snapshot()` by place.
  const BodyFinder& finder() const;
  /// Of `cursor().record()`.
  std::optional<std::size_t> phase() const;
  /// The selection, or else the phase's pair, or else the player and its nearest body.
  std::optional<BodyPair> pair() const;
  /// Whether moving a mover changes where it is in the run, rather than where it starts.
  bool moves_in_run() const { return mode_ != Mode::edit && !editing_.on_trial() && cursor_.edit_tick() > 0; }

  /// A phase to show in place of the cursor's, while the pointer is over its line.
  std::optional<std::size_t> hovered_phase;

 private:
  const Editing& editing_;
  const Cursor& cursor_;
  const Mode& mode_;
  const Selection& selection_;
  mutable BodyFinder finder_;
  mutable SnapshotPtr hovered_;
  /// The cursor's revision and the phase that it is of.
  mutable std::pair<unsigned, std::size_t> hovered_at_;
};

}  // namespace shadowbox
