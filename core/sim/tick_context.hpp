#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>

#include "core/sim/cargo.hpp"
#include "core/sim/keys.hpp"
#include "core/sim/records.hpp"
#include "core/sim/touches.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// Each move looks at every body in its way, so a tick in a pile costs by the square of the pile. This is how
/// many looks one may take, which is about a second's work.
inline constexpr std::size_t max_tick_work = 50'000'000;

/// Ends a tick that has a limit and is over it, or in which a script fails. Its state is then of no use.
struct RefusedTick : std::runtime_error {
  explicit RefusedTick(const std::string& cause, std::shared_ptr<const PhaseReport> at = nullptr)
      : std::runtime_error(cause), where(std::move(at)) {}

  /// A script's line and local variables.
  std::shared_ptr<const PhaseReport> where;
  /// Those that lead to it, if a search found it.
  std::vector<Keys> keys;
};

/// Where a tick is played out: it moves bodies, finds their neighbours and takes the notes, for every rule
/// model. It keeps its buffers from tick to tick, so that ticking allocates nothing.
class TickContext {
 public:
  explicit TickContext(std::size_t most_work) : most_work_(most_work) {}

  /// Finds out where the movers are, which costs a look at each.
  void take_positions(const World& world, const State& state);
  /// The world is the last that was given, and the movers must be where the last tick or `take_positions`
  /// left them. The log may be null.
  void begin(State& state, Keys keys, TickLog* log) {
    state_ = &state;
    log_ = log;
    keys_ = keys;
    work_ = 0;
    ++ticks_;
    disturbed_.clear();
    mover_index_.tighten();
    if (log != nullptr) clear_log();
  }

  /// From now on each mover's box here, by slot, is widened to all that it covers or looks at. Bodies whose
  /// boxes stay apart have had nothing to do with each other.
  void note_looks(std::span<Box> looks) { looks_ = looks.data(); }

  const World& world() const { return *world_; }
  const Rules& rules() const { return world_->rules(); }
  State& state() { return *state_; }
  const State& state() const { return *state_; }
  Keys keys() const { return keys_; }
  Mover& mover(BodyIndex body) { return state_->movers[world_->slot(body)]; }

  Placed placed(BodyIndex body) const { return world_->placed(body, *state_); }
  [[gnu::always_inline]] Box bounds(BodyIndex body) const {
    if (world_->moves(body)) return boxes_[world_->slot(body)];
    return world_->is_restless(body) ? shifted(world_->bounds(body), world_->offset(body, *state_))
                                     : world_->bounds(body);
  }
  bool overlapping(BodyIndex a, BodyIndex b) const {
    return overlap(bounds(a), bounds(b)) &&
           ((world_->is_box(a) && world_->is_box(b)) || overlap(placed(a), placed(b)));
  }
  /// As it stood when the tick began. For a body with a path, that needs a log.
  Placed origin(BodyIndex body) const {
    if (world_->team(body) != no_body)
      return {&world_->body(body).shape, world_->body(body).position + first_offsets_[world_->team(body)]};
    const bool shifted = world_->moves(body) && origins_[world_->slot(body)].tick == ticks_;
    return shifted ? Placed{&world_->body(body).shape, origins_[world_->slot(body)].position} : placed(body);
  }
  bool has_moved(BodyIndex mover) const {
    const std::uint32_t slot = world_->slot(mover);
    return origins_[slot].tick == ticks_ && origins_[slot].position != state_->movers[slot].position;
  }
  /// The bodies that were put anywhere in this tick, even back where they began, in file order.
  const std::vector<BodyIndex>& disturbed();

  /// Leaves no mark in the next phase, and touches nothing.
  void place_quietly(BodyIndex body, Vec2 position);
  void place(BodyIndex body, Vec2 position) {
    if (keeps_phases()) note_move(body, position);
    place_quietly(body, position);
  }
  /// Along one axis. If the model `touches_on_the_way`, the player touches all that it passes.
  void shift(BodyIndex body, Vec2 by) {
    if (body == toucher_) touches_.test(*this, by);
    place(body, mover(body).position + by);
  }
  /// The body is gone at once.
  void remove(BodyIndex pushable);

  Touches& touches() { return touches_; }
  Cargo& cargo() { return cargo_; }
  void limit_work(std::size_t most) { most_work_ = most; }

  /// Calls `visit(index)` for each mover whose bounding box overlaps the area.
  template <class Visit>
  void movers_near(const Box& area, Visit&& visit) const {
    mover_index_.search(area, [&](std::uint32_t slot) { visit(world_->movers()[slot]); });
  }
  /// The same for each solid but one.
  template <class Visit>
  void solids_near(BodyIndex body, const Box& area, Visit&& visit) const {
    if (looks_ != nullptr) look_at(body, area);
    std::size_t offered = 0;
    const auto offer = [&](BodyIndex other) {
      if (other == body) return;
      ++offered;
      visit(other);
    };
    world_->walls_near(area, [&](BodyIndex wall) {
      if (!world_->is_restless(wall) || stands_in(wall, area)) {
        offer(wall);
      } else {
        ++offered;
      }
    });
    movers_near(area, offer);
    if (log_ != nullptr) log_->candidates += offered;
    spend(offered, body);
  }
  /// The same for all that the body can meet, which for a platformer's player takes in ladders.
  template <class Visit>
  void obstacles_near(BodyIndex body, const Box& area, Visit&& visit) const {
    solids_near(body, area, visit);
    if (body == climber_) world_->parts().ladders_near(area, visit);
  }

  /// Whether the area is in the field and nothing that a mover could meet is indexed there.
  bool is_clear_for(BodyIndex mover, const Box& area) const {
    if (looks_ != nullptr) look_at(mover, area);
    bool clear = mover != climber_ && contains(world_->field(), area);
    if (clear) world_->walls_near(area, [&](BodyIndex) { clear = false; });
    if (clear)
      mover_index_.search(
          area, [&, own = world_->slot(mover)](std::uint32_t slot) { clear = clear && slot == own; });
    return clear;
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
  /// Ends a phase, which takes every move made since the last, besides any of its own. It takes a function
  /// that makes the phase, so that none is made when nobody listens.
  template <class Make>
  void note(Make&& make) {
    if (keeps_phases()) add_phase(make());
  }
  /// Reports something that happened in the phase last noted.
  void report(EventKind kind, BodyIndex body, BodyIndex other = no_body) {
    if (log_ != nullptr) log_->add_event(kind, body, other);
  }

 private:
  void look_at(BodyIndex mover, const Box& area) const {
    Box& looked = looks_[world_->slot(mover)];
    looked = united(looked, area);
  }
  bool stands_in(BodyIndex wall, const Box& area) const;
  void clear_log();
  void note_move(BodyIndex body, Vec2 to);
  void add_phase(Phase phase);
  [[noreturn]] void refuse_crowd(BodyIndex body) const;

  const World* world_ = nullptr;
  State* state_ = nullptr;
  TickLog* log_ = nullptr;
  Box* looks_ = nullptr;
  Keys keys_;
  // The player, where there is need, and otherwise `no_body`.
  BodyIndex toucher_ = no_body;
  BodyIndex climber_ = no_body;
  std::size_t most_work_;
  mutable std::size_t work_ = 0;
  /// Where a mover stood before it was disturbed in that tick.
  struct Origin {
    Vec2 position;
    std::uint64_t tick = 0;
  };
  std::uint64_t ticks_ = 0;
  // By slot.
  std::vector<Box> boxes_;
  std::vector<Origin> origins_;
  std::vector<BodyIndex> disturbed_;
  std::vector<Displacement> unnoted_;

  BoxIndex mover_index_;
  std::vector<Vec2> first_offsets_;
  Touches touches_;
  Cargo cargo_;
};

}  // namespace shadowbox
