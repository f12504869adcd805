#pragma once

#include <deque>

#include "core/run/figure_snapshot.hpp"
#include "core/run/simulation.hpp"
#include "core/sources/link/frame.hpp"

namespace shadowbox {

class LinkedSnapshot final : public FigureSnapshot {
 public:
  LinkedSnapshot() : FigureSnapshot(nullptr, nullptr) {}

  /// The world may only have gained bodies, unless `changed` is cleared.
  void recast(std::shared_ptr<const World> its_world, std::shared_ptr<const std::vector<Figure>> first) {
    world = std::move(its_world);
    set_first_figures(std::move(first));
  }
  std::shared_ptr<Snapshot> copy() const override { return std::make_shared<LinkedSnapshot>(*this); }
  /// Round the field and all the bodies but the player that have been seen.
  Rect extent() const override { return seen.value_or(Rect{{-1e30, -1e30}, {1e30, 1e30}}); }
  std::uint64_t digest() const override { return hash; }

  std::optional<Rect> seen;
  std::uint64_t hash = 0;
};

/// A linked game's bodies as its frames leave them. It has each tick judged, and can be put back as the game
/// is.
class LinkedBodies : private Tracker::Listener {
 public:
  /// How the bodies differ from the start, on some tick.
  struct Bookmark {
    std::size_t tick = 0;
    BodyIndex player = no_body;
    std::vector<std::pair<BodyIndex, BodyStanding>> bodies;
    std::vector<double> numbers;
  };

  explicit LinkedBodies(RecordingOptions options) : options_(std::move(options)) {}

  /// Whether this start's frame is as the last was. If not, no bookmark holds once it is taken.
  bool starts_as_before(std::string_view frame) const { return frame == first_frame_; }
  Result<FrameOutcome> take_start(std::string_view frame);
  /// Events are added to the log, if there is one. They have texts if it keeps phases, which last for a tick.
  Result<FrameOutcome> take_tick(std::string_view frame, Keys keys, TickLog* log);

  Bookmark bookmark() const;
  void go_back(const Bookmark& bookmark);

  const Snapshot& now() const { return now_; }
  std::size_t tick() const { return tick_; }
  Situation situation(std::int32_t cell) const;

 private:
  /// One of the player's further numbers.
  struct Number {
    double value = 0;
    std::size_t changes = 0;
    /// Its first few values.
    std::vector<double> seen;
  };

  void take_row(const Row& row, BodyIndex body, bool changed) override;
  void take_event(const TickEvent& found) override;
  void note_moved(BodyIndex body);
  void update_snapshot();
  BodyStanding first_standing(BodyIndex body) const {
    return body < first_.size() ? first_[body] : BodyStanding{};
  }

  RecordingOptions options_;
  std::unique_ptr<RecordingSource> source_;
  LinkedSnapshot now_;
  std::size_t tick_ = 0;
  std::size_t ticks_taken_ = 0;
  std::string first_frame_;
  FrameOutcome first_outcome_;
  Bookmark start_;
  std::vector<BodyStanding> first_;
  std::vector<Figure> first_figures_;
  /// Those that may differ from the start, as a list and by body, and those that the snapshot has yet to hear
  /// of.
  std::vector<BodyIndex> moved_;
  std::vector<bool> has_moved_;
  std::vector<BodyIndex> untold_;
  std::vector<Number> numbers_;
  TickLog* log_ = nullptr;
  std::deque<std::string> texts_;
};

}  // namespace shadowbox
