#pragma once

#include <deque>

#include "core/run/edited_worlds.hpp"
#include "core/run/run_reader.hpp"
#include "core/run/ticker.hpp"
#include "core/sim/overlaps.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

/// A played run. It keeps the keys, a summary of each tick and a state every so often; everything else is
/// played again on demand.
///
/// The log may run ahead of what has been computed, so that a long run can be caught up with in slices.
class Timeline final : public RunReader {
 public:
  /// A seek plays fewer ticks than this.
  static constexpr Tick checkpoint_spacing = 128;

  /// The world must be playable unless the log has no keys.
  explicit Timeline(std::shared_ptr<const World> start, RunLog log = {});

  const std::shared_ptr<const World>& start() const { return worlds_.start(); }
  const RunLog& log() const { return log_; }
  /// Why the tick after the last cannot be played. The run then ends there, though its log keeps every key.
  const std::optional<Error>& refusal() const { return refusal_; }
  /// The line of a script that is to blame for that, or null.
  const Telling* refused_at() const { return refusal_ ? refused_at_.get() : nullptr; }
  /// Empty, unless a table that a script gave to `game.cache` has been seen to change a result.
  std::string warning() const;

  /// Lines of a script that have a phase in a `record` whatever they do.
  std::set<SourceLine> marked_lines;

  void append(Keys keys) { log_.keys.push_back(keys); }
  /// Logs an edit. The keys after it stay, and are played again under it.
  void log_edit(const RunEdit& edit);
  /// Drops the keys and placements after this tick.
  void cut(Tick tick);

  Tick length() const override { return refusal_ ? head_.tick : log_.keys.size(); }
  Tick computed() const override { return head_.tick; }
  void compute_to(Tick tick) override;

  EventMask events(Tick tick) const override { return summaries_[tick].events; }
  bool won(Tick tick) const override { return summaries_[tick].won; }
  Keys keys(Tick tick) const override { return tick == 0 ? Keys{} : log_.keys[tick - 1]; }
  std::vector<std::pair<std::string, double>> numbers(const Moment& moment, BodyIndex body) const override {
    return moment.world->ruleset().numbers(*moment.world, moment.state, body);
  }
  bool lost(Tick tick) const override { return summaries_[tick].lost; }
  std::uint64_t digest(Tick tick) const override { return summaries_[tick].digest; }
  std::size_t faults_until(Tick tick) const override { return summaries_[tick].faults; }

  Moment at(Tick tick) override;
  TickRecord record(Tick tick) override;
  std::vector<Event> faults_on(Tick tick) override;
  /// As `at`, but before the edits. The reference lasts until the next call.
  const Moment& seek(Tick tick);

  struct Work {
    std::size_t candidates = 0;
    std::size_t contacts = 0;
  };
  /// Of the tick that was last computed.
  Work latest_work() const { return {head_log_.candidates, head_contacts_.size()}; }

 private:
  struct Summary {
    std::uint64_t digest = 0;
    std::uint32_t faults : 31 = 0;
    bool won : 1 = false;
    EventMask events : 31 = 0;
    bool lost : 1 = false;
  };

  std::span<const RunEdit> edits_before(Tick tick) const;
  /// Returns whether there was one.
  bool apply_edit_after(Moment& moment);
  void play_head();
  void play(Moment& moment, TickLog* log);
  const Moment& replay_to(Tick tick);
  TickLog events_on(Tick tick);
  void put_head_at(Tick tick);
  RunEdit& gather_edits_at(Tick tick);
  void forget_after(Tick tick);
  void summarise();

  RunLog log_;
  EditedWorlds worlds_;
  // Each of these is before the edits that follow its tick.
  std::vector<State> checkpoints_;
  Moment head_;
  std::optional<Moment> sought_;
  std::deque<Summary> summaries_;
  std::vector<BodyPair> head_contacts_;
  std::optional<Error> refusal_;
  std::shared_ptr<const Telling> refused_at_;
  /// A script's caches, once a tick that was played again has ended otherwise.
  const std::string* false_cache_ = nullptr;
  Ticker ticker_;                      // It plays again what the other has, so it needs no limit.
  Ticker head_ticker_{max_tick_work};  // Always in step with the head.
  TickLog head_log_;
};

}  // namespace shadowbox
