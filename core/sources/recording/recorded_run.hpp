#pragma once

#include <set>

#include "core/platform/memory_limit.hpp"
#include "core/run/figure_snapshot.hpp"
#include "core/run/run_reader.hpp"
#include "core/sources/recording/recording_source.hpp"

namespace shadowbox {

/// A recording, kept for reading at any tick. It grows as its source is read.
class RecordedRun final : public RunReader, private Tracker::Listener {
 public:
  /// In bytes.
  static constexpr std::size_t most_memory = std::min<std::size_t>(3'000'000'000, most_memory_for_a_job);

  RecordedRun(std::string name, RecordingOptions options);

  RecordingSource& source() { return source_; }
  const RecordingSource& source() const { return source_; }
  /// Whether its first tick has ended. Until then it has no bodies.
  bool has_begun() const { return !summaries_.empty(); }
  /// In order, up to a million.
  const std::vector<TickEvent>& faults() const { return faults_; }
  std::size_t memory() const;

  std::shared_ptr<FigureSnapshot> figures_at(Tick tick);
  /// Its further columns, as they are after a tick.
  std::vector<BodyNumber> numbers(Tick tick, BodyIndex body) const;

  Abilities abilities() const override;
  Tick first() const override { return first_; }
  Tick length() const override { return first_ + std::max<Tick>(summaries_.size(), 1) - 1; }
  Tick computed() const override { return length(); }
  void compute_to(Tick /*tick*/) override {}
  EventMask events(Tick tick) const override { return summary(tick).events; }
  Keys keys(Tick tick) const override { return summary(tick).keys; }
  bool won(Tick tick) const override { return summary(tick).won; }
  bool lost(Tick tick) const override { return summary(tick).lost; }
  std::uint64_t digest(Tick tick) const override { return summary(tick).digest; }
  std::size_t faults_until(Tick tick) const override;
  SnapshotPtr at(Tick tick) override { return figures_at(tick); }
  TickRecord record(Tick tick) override;
  std::vector<Event> faults_on(Tick tick) override;
  std::map<BodyIndex, std::vector<Point>> trails(Tick tick, Tick ticks) const override;

 private:
  /// A row that changed a body. `form` is a figure with all but its position.
  struct Change {
    BodyIndex body = 0;
    std::uint32_t form = 0;
    Point position;
  };
  struct Summary {
    /// How many there are by its end.
    std::uint32_t changes = 0;
    EventMask events = 0;
    Keys keys;
    bool won = false;
    bool lost = false;
    std::uint64_t digest = 0;
  };
  /// Where a phase starts among the changes, or a note stands.
  struct Remark {
    std::uint32_t tick = 0;
    std::uint32_t change = 0;
    const std::string* phase = nullptr;
    const std::string* note = nullptr;
  };
  struct Series {
    std::vector<std::uint32_t> ticks;
    std::vector<double> values;
  };
  /// The latest change to each body that differs from its start, after so many of all the changes.
  struct Playhead {
    std::uint32_t changes = 0;
    std::vector<BodyIndex> bodies;
    /// By body, plus 1.
    std::vector<std::uint32_t> latest;
  };
  struct Checkpoint {
    std::uint32_t changes = 0;
    std::vector<std::uint32_t> latest;
  };

  void take_row(const Row& row, BodyIndex body, bool changed) override;
  void take_event(const TickEvent& found) override;
  void end_tick(std::int64_t tick, Keys keys) override;

  Summary summary(Tick tick) const {
    return tick < first_ || summaries_.empty() ? Summary{} : summaries_[tick - first_];
  }
  Figure figure_of(const Change& change) const;
  const std::string* kept(std::string_view text);
  void advance(Playhead& head, std::uint32_t changes) const;
  void update_world();
  Rect extent() const;
  Phase phase_of(const Remark& remark, std::uint32_t end, FigureSnapshot& state);

  RecordingSource source_;
  Tick first_ = 0;
  /// Each body after the first tick. One that comes later is gone.
  std::vector<Figure> first_figures_;
  std::deque<Summary> summaries_;
  std::deque<Change> changes_;
  std::deque<Figure> forms_;
  /// By body.
  std::vector<std::uint32_t> last_forms_;
  std::vector<std::vector<Series>> series_;
  std::deque<Remark> remarks_;
  std::set<std::string, std::less<>> texts_;
  std::vector<TickEvent> faults_;
  std::deque<TickEvent> other_events_;
  std::vector<Checkpoint> checkpoints_{{}};
  std::size_t other_bytes_ = 0;
  EventMask events_ = 0;
  Playhead head_;
  Playhead sought_;

  /// Round the walls and the first tick, and round the rest.
  std::array<std::optional<Rect>, 2> extents_;
  bool has_walls_ = false;
  std::shared_ptr<const World> world_;
  /// For each of the world's bodies.
  std::shared_ptr<const std::vector<Figure>> world_figures_;
  bool world_has_begun_ = false;
};

}  // namespace shadowbox
