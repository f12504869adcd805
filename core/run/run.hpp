#pragma once

#include <memory>

#include "core/run/phase_report.hpp"
#include "core/run/snapshot.hpp"
#include "core/scene/edit.hpp"

namespace shadowbox {

/// Puts a mover somewhere, without changing where the scene starts it.
struct Placement {
  BodyId body = 0;
  Vec2 position;

  bool operator==(const Placement&) const = default;
};

/// What was changed between one tick and the next. It never adds, removes or re-kinds a body.
struct RunEdit {
  Tick after = 0;
  Edit edit;
  std::vector<Placement> placed;

  bool operator==(const RunEdit&) const = default;
};

/// With a starting scene, all that it takes to play a run again.
struct RunLog {
  /// keys[0] is held in tick 1.
  std::vector<Keys> keys;
  /// In rising order of tick, at most one for each.
  std::vector<RunEdit> edits;

  bool operator==(const RunLog&) const = default;
};

/// What a source of runs can do. The editor and the commands ask this, and never which source it is.
struct Abilities {
  /// Keys change what happens next.
  bool can_be_steered = false;
  /// Its bodies are a scene's, so edits reach it and its runs can be saved. Otherwise they are as another
  /// program gave them.
  bool can_be_edited = false;
  /// The keys that mean something to it, and those that a jump button stands for.
  Keys keys;
  Keys jump_button;
  /// The kinds that it can report.
  EventMask events = 0;
};

/// One tick, with all its phases.
struct TickRecord {
  SnapshotPtr before;
  Keys keys;
  SnapshotPtr after;
  TickLog log;

  Tick tick() const { return before->tick + 1; }
  const World& world() const { return *before->world; }
  /// Once this phase is over. For a touch in mid-move, the player is where it touched.
  SnapshotPtr at_phase(std::size_t phase) const;
};

/// Whether an edit can be made in mid-run, given the scene as it is before it.
bool keeps_cast(const Edit& edit, const Scene& scene);

/// Checks that the rules keep to their limits through every edit of a run that starts with these.
Result<void> check_edits(Rules rules, const RunLog& log);

}  // namespace shadowbox
