#pragma once

#include "core/run/run_reader.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace shadowbox {

/// The place in a run that is on show: the end of a tick, or one of that tick's phases. It reads any kind of
/// run, which must outlive it.
class Cursor {
 public:
  explicit Cursor(RunReader& run) : run_(&run) {}
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  const RunReader& run() const { return *run_; }
  Abilities abilities() const { return run_->abilities(); }
  /// From now on, another run. It belongs in `change_run`.
  void read(RunReader& run) { run_ = &run; }
  /// Changes whenever ticks already computed may have changed.
  unsigned revision() const { return revision_; }

  /// Lags behind the tick sought while a rerun catches up.
  Tick tick() const { return std::min(wanted_, run_->computed()); }
  Tick sought() const { return wanted_; }
  bool is_behind() const { return tick() < wanted_ && catching_up(); }
  /// Absent at the end of the tick, after any edits that follow it.
  std::optional<std::size_t> phase() const;
  bool in_past() const { return tick() < run_->length(); }
  /// Where an edit made here belongs. In mid-tick that is before the tick.
  Tick edit_tick() const { return phase_ && tick() > 0 ? tick() - 1 : tick(); }

  const Snapshot& now() const;
  /// Of `tick()`, and null at the start.
  const TickRecord* record() const;
  /// The run at `edit_tick()`.
  const Snapshot& before_edit() const { return phase() ? *record()->before : now(); }
  SnapshotPtr at(Tick tick) const { return run_->at(tick); }
  const std::vector<Event>& faults_on(Tick tick) const;
  /// The latest faults up to `tick()`, the latest first, less the last `skipped`.
  std::vector<Fault> recent_faults(std::size_t most, std::size_t skipped) const;

  void seek(Tick tick, std::optional<std::size_t> phase = {});
  /// Every change to what is already computed of the run is made through this. The cursor keeps its place, as
  /// far as the run goes.
  void change_run(const std::function<void()>& change);

  /// Computes more of the run for about this long. Returns whether any is left.
  bool catch_up(double seconds);
  bool catching_up() const { return run_->computed() < run_->length(); }

 private:
  RunReader* run_;
  Tick wanted_ = 0;
  std::optional<std::size_t> phase_;
  unsigned revision_ = 0;
  // What has been read, kept because reading may play ticks again.
  mutable SnapshotPtr now_;
  mutable std::optional<TickRecord> record_;
  mutable std::map<Tick, std::vector<Event>> faults_;
};

}  // namespace shadowbox
