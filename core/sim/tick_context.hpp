#pragma once

#include <optional>
#include <stdexcept>

#include "core/sim/records.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// Each move looks at every body in its way, so a tick in a pile costs by the square of the pile. This is how
/// many looks one may take, which is about a second's work.
inline constexpr std::size_t max_tick_work = 50'000'000;

/// Ends a tick that has a limit and is over it. Its state is then of no use.
struct CrowdedTick : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Where a tick is played out: it moves bodies, finds their neighbours and takes the notes, for every rule
/// model. It keeps its buffers from tick to tick, so that ticking allocates nothing.
class TickContext {
 public:
  explicit TickContext(std::size_t most_work) : most_work_(most_work) {}

  /// Finds out where the movers are, which costs a look at each.
  void take_positions(const World& world, const State& state);
  /// The movers must be where the last tick or `take_positions` left them. The log may be null.
  void begin(const World& world, State& state, TickLog* log);

  const World& world() const { return *world_; }
  const Rules& rules() const { return world_->rules(); }
  State& state() { return *state_; }
  Mover& mover(BodyIndex body) { return state_->movers[world_->slot(body)]; }

  Placed placed(BodyIndex body) const { return world_->placed(body, *state_); }
  const Box& bounds(BodyIndex body) const {
    return world_->moves(body) ? boxes_[world_->slot(body)] : world_->bounds(body);
  }
  bool overlapping(BodyIndex a, BodyIndex b) const {
    return overlap(bounds(a), bounds(b)) &&
           (!(world_->is_polygon(a) || world_->is_polygon(b)) || overlap(placed(a), placed(b)));
  }
  /// As it stood when the tick began.
  Placed origin(BodyIndex body) const {
    const bool shifted = world_->moves(body) && origins_[world_->slot(body)];
    return shifted ? Placed{&world_->body(body).shape, *origins_[world_->slot(body)]} : placed(body);
  }
  bool has_moved(BodyIndex body) const { return placed(body).position != origin(body).position; }
  /// The bodies that were put anywhere in this tick, even back where they began, in file order.
  const std::vector<BodyIndex>& disturbed();

  void place(BodyIndex body, Vec2 position);
  void shift(BodyIndex body, Vec2 by) { place(body, mover(body).position + by); }

  /// Calls `visit(index)` for each mover whose bounding box overlaps the area.
  template <class Visit>
  void movers_near(const Box& area, Visit&& visit) const {
    mover_index_.search(area, [&](std::uint32_t slot) { visit(world_->movers()[slot]); });
  }
  /// The same for each solid but one.
  template <class Visit>
  void solids_near(BodyIndex body, const Box& area, Visit&& visit) const {
    std::size_t offered = 0;
    const auto offer = [&](BodyIndex other) {
      if (other == body) return;
      ++offered;
      visit(other);
    };
    world_->walls_near(area, offer);
    movers_near(area, offer);
    if (log_ != nullptr) log_->candidates += offered;
    spend(offered, body);
  }
  /// Counts work that was done on a body's account, in looks at a neighbour.
  void spend(std::size_t work, BodyIndex body) const {
    if ((work_ += work) > most_work_) refuse_crowd(body);
  }
  /// What is kept counts for this many looks, so that the limit bounds memory too.
  static constexpr std::size_t work_of_keeping = 48;
  /// After many movers have gone far, which leaves their index slow.
  void index_movers() { mover_index_.assign(boxes_); }

  TickLog* log() const { return log_; }
  bool keeps_phases() const { return log_ != nullptr && log_->keeps_phases; }
  /// Ends a phase, which takes every move made since the last. It takes a function that makes the phase, so
  /// that none is made when nobody listens.
  template <class Make>
  void note(Make&& make) {
    if (keeps_phases()) add_phase(make());
  }
  /// Reports something that happened in the phase last noted.
  void report(EventKind kind, BodyIndex body, BodyIndex other = no_body) {
    if (log_ != nullptr)
      log_->events.push_back({kind, body, other, std::max<std::size_t>(log_->phases.size(), 1) - 1});
  }

 private:
  void add_phase(Phase phase);
  [[noreturn]] void refuse_crowd(BodyIndex body) const;

  const World* world_ = nullptr;
  State* state_ = nullptr;
  TickLog* log_ = nullptr;
  std::size_t most_work_;
  mutable std::size_t work_ = 0;
  // By slot. Only a body that was disturbed has an origin.
  std::vector<Box> boxes_;
  std::vector<std::optional<Vec2>> origins_;
  std::vector<BodyIndex> disturbed_;
  std::vector<Displacement> unnoted_;
  std::vector<std::uint32_t> disturbed_slots_;
  BoxIndex mover_index_;
};

}  // namespace shadowbox
