#pragma once

#include "core/run/timeline.hpp"

namespace shadowbox {

/// A timeline and the place in it that is on show: the end of a tick, or one of that tick's phases.
class Cursor {
 public:
  explicit Cursor(Timeline timeline) : timeline_(std::move(timeline)) {}

  const Timeline& timeline() const { return timeline_; }
  /// Changes whenever ticks already computed may have changed.
  unsigned revision() const { return revision_; }

  /// Lags behind the tick sought while a rerun catches up.
  Tick tick() const { return std::min(wanted_, timeline_.computed()); }
  /// Absent at the end of the tick, after any edits that follow it.
  std::optional<std::size_t> phase();
  bool in_past() const { return tick() < timeline_.length(); }

  const Moment& now();
  /// Of `tick()`, and null at the start.
  const TickRecord* record();
  Moment at(Tick tick) { return timeline_.at(tick); }

  void seek(Tick tick, std::optional<std::size_t> phase = {});
  /// Adds a tick at the end of the run.
  void append(Keys keys) { timeline_.append(keys); }
  void drop_future();
  /// Swaps in another timeline and stays at the same tick, as far as that goes.
  void replace(Timeline timeline);

  /// Logs an edit here, which in mid-tick means before that tick.
  void log(const Edit& edit) { log({edit_tick(), edit}); }
  void log(const RunEdit& edit);
  /// Where a mover is at the place where an edit would be logged.
  Vec2 position_for_edit(BodyIndex body);
  Tick edit_tick() const { return phase_ && tick() > 0 ? tick() - 1 : tick(); }

  /// Computes more of the timeline for about this long. Returns whether any is left.
  bool catch_up(double seconds);
  bool catching_up() const { return timeline_.computed() < timeline_.length(); }

 private:
  void forget_views();

  Timeline timeline_;
  Tick wanted_ = 0;
  std::optional<std::size_t> phase_;
  std::optional<Moment> now_;
  std::optional<TickRecord> record_;
  unsigned revision_ = 0;
};

}  // namespace shadowbox
