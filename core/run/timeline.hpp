#pragma once

#include <deque>

#include "core/run/edited_worlds.hpp"
#include "core/run/run_reader.hpp"
#include "core/run/simulation.hpp"
#include "core/sim/overlaps.hpp"

namespace shadowbox {

/// A played run. It keeps the keys, a summary of each tick and a saved state every so often; everything else
/// is played again on demand.
///
/// The log may run ahead of what has been computed, so that a long run can be caught up with in slices.
class Timeline final : public SteeredRun {
 public:
  /// A seek plays fewer ticks than this.
  static constexpr Tick checkpoint_spacing = 128;

  /// The game must be at its start. The log may have edits only if it `can_be_edited`.
  explicit Timeline(std::shared_ptr<const Simulation> game, RunLog log = {});
  explicit Timeline(std::shared_ptr<const World> start, RunLog log = {})
      : Timeline(simulate(std::move(start)), std::move(log)) {}

  /// It is never played.
  const Simulation& game() const { return *game_; }
  const std::shared_ptr<const World>& start() const { return worlds_.start(); }
  const RunLog& log() const { return log_; }
  const std::vector<Keys>& all_keys() const override { return log_.keys; }
  const std::optional<Error>& refusal() const override { return refusal_; }
  /// The line of a script that is to blame for that, or null.
  const PhaseReport* refused_at() const { return refusal_ ? refused_at_.get() : nullptr; }
  /// Empty, unless a table that a script gave to `game.cache` has been seen to change a result.
  std::string warning() const;

  /// Lines of a script that have a phase in a `record` whatever they do.
  std::set<SourceLine> marked_lines;

  void append(Keys keys) override { log_.keys.push_back(keys); }
  /// Logs an edit. The keys after it stay, and are played again under it.
  void log_edit(const RunEdit& edit);
  /// It drops the later placements too.
  void cut(Tick tick) override;

  Abilities abilities() const override { return game_->abilities(); }
  Tick length() const override { return refusal_ ? computed() : log_.keys.size(); }
  Tick computed() const override { return summaries_.size() - 1; }
  void compute_to(Tick tick) override;

  EventMask events(Tick tick) const override { return summaries_[tick].events; }
  bool won(Tick tick) const override { return summaries_[tick].won; }
  Keys keys(Tick tick) const override { return tick == 0 ? Keys{} : log_.keys[tick - 1]; }
  bool lost(Tick tick) const override { return summaries_[tick].lost; }
  std::uint64_t digest(Tick tick) const override { return summaries_[tick].digest; }
  std::size_t faults_until(Tick tick) const override { return summaries_[tick].faults; }

  SnapshotPtr at(Tick tick) override;
  SnapshotPtr end_of(Tick tick) override;
  TickRecord record(Tick tick) override;
  std::vector<Event> faults_on(Tick tick) override;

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
  /// A simulation that stands at the end of a tick, before the edits that follow it. A copy has none, and
  /// makes its own when it is needed.
  struct Playhead {
    Playhead() = default;
    Playhead(const Playhead& /*other*/) {}
    Playhead(Playhead&&) = default;
    Playhead& operator=(const Playhead& /*other*/) { return *this = Playhead(); }
    Playhead& operator=(Playhead&&) = default;
    ~Playhead() = default;

    std::unique_ptr<Simulation> game;
    /// Absent while its state is of no use.
    std::optional<Tick> tick;
    /// The log's edits, as far as the last that changed its world.
    std::size_t world_edits = 0;
    /// Those of its tick, if that was logged.
    std::optional<std::vector<BodyPair>> contacts;
  };

  std::span<const RunEdit> edits_before(Tick tick) const;
  /// Null if there is none.
  const RunEdit* edit_after(Tick tick) const;
  std::unique_ptr<Simulation> game_after(std::span<const RunEdit> edits);
  void play(Playhead& playhead, Tick tick, TickLog* log);
  void play_again(Playhead& playhead, Tick tick, TickLog* log);
  const Simulation& move_to(Playhead& playhead, Tick tick);
  const Simulation& seek(Tick tick);
  void log_again(Playhead& playhead, Tick tick, TickLog& log);
  RunEdit& gather_edits_at(Tick tick);
  void forget_after(Tick tick);
  void summarise(const Snapshot& now);

  std::shared_ptr<const Simulation> game_;
  RunLog log_;
  EditedWorlds worlds_;
  std::vector<std::string> checkpoints_;
  /// One computes the run, and the other plays it again.
  Playhead head_;
  Playhead sought_;
  std::deque<Summary> summaries_;
  TickLog head_log_;
  std::vector<BodyPair> head_contacts_;
  std::optional<Error> refusal_;
  std::shared_ptr<const PhaseReport> refused_at_;
  /// A script's caches, once a tick that was played again has ended otherwise.
  const std::string* false_cache_ = nullptr;
};

}  // namespace shadowbox
