#pragma once

#include <map>

#include "core/run/run.hpp"
#include "core/run/ticker.hpp"
#include "core/sim/overlaps.hpp"

namespace shadowbox {

struct Fault {
  Tick tick = 0;
  Event event;
};

/// A run that can be looked at from any tick. It keeps the keys, a summary of each tick and a state every so
/// often; everything else is played again on demand.
///
/// The log may run ahead of what has been computed, so that a long run can be caught up with in slices.
class Timeline {
 public:
  /// A seek plays fewer ticks than this.
  static constexpr Tick checkpoint_spacing = 128;

  /// The world must be playable unless the log has no keys.
  explicit Timeline(std::shared_ptr<const World> start, RunLog log = {});

  const std::shared_ptr<const World>& start() const { return checkpoints_.front().world; }
  const RunLog& log() const { return log_; }
  Tick length() const { return log_.keys.size(); }
  Tick computed() const { return head_.tick; }

  /// Computes as far as this tick, or to the end.
  void compute_to(Tick tick);
  void append(Keys keys) { log_.keys.push_back(keys); }
  /// Logs an edit. The keys after it stay, and are played again under it.
  void log_edit(const RunEdit& edit);
  /// Drops the keys and placements after this tick.
  void cut(Tick tick);

  /// The run after a tick and the edits that follow it. Computes that far if need be.
  Moment at(Tick tick);
  /// The same before those edits. The reference lasts until the next call.
  const Moment& seek(Tick tick);
  /// Tick 1 or later, with every kind of event.
  TickRecord record(Tick tick);

  // These take a tick from 0 to `computed()`.
  EventMask events(Tick tick) const { return summaries_[tick].events; }
  bool won(Tick tick) const { return summaries_[tick].won; }
  std::uint64_t digest(Tick tick) const { return summaries_[tick].digest; }
  struct Work {
    std::size_t candidates = 0;
    std::size_t contacts = 0;
  };
  /// Of the tick that was last computed.
  Work latest_work() const { return {head_log_.candidates, head_contacts_.size()}; }
  /// In order of tick.
  const std::vector<Fault>& faults() const { return faults_; }

 private:
  struct Summary {
    std::uint64_t digest = 0;
    EventMask events = 0;
    bool won = false;
  };

  /// Returns whether there was one.
  bool apply_edit_after(Moment& moment);
  void play_head();
  void play(Moment& moment, TickLog* log);
  std::vector<BodyPair> contacts_on(Tick tick);
  RunEdit& gather_edits_at(Tick tick);
  void forget_after(Tick tick);
  void summarise();

  RunLog log_;
  std::map<Tick, std::shared_ptr<const World>> edited_worlds_;
  // Each of these moments is before the edits that follow its tick.
  std::vector<Moment> checkpoints_;
  Moment head_;
  Moment sought_;
  std::vector<Summary> summaries_;
  std::vector<Fault> faults_;
  std::vector<BodyPair> head_contacts_;
  Ticker ticker_;
  Ticker head_ticker_;  // Always in step with the head.
  TickLog head_log_;
};

/// The first tick, from 1, after which the two runs have a mover in different places. It looks only as far as
/// both are computed.
std::optional<Tick> first_difference(const Timeline& a, const Timeline& b);

}  // namespace shadowbox
