#pragma once

#include <tuple>

#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// A member of the moving group meets another solid, or with no other the field's edge, once the mover has
/// gone `distance` pixels.
struct Meeting {
  std::int32_t distance = 0;
  BodyIndex other = no_body;
  BodyIndex member = no_body;

  /// Later, with ties broken by file order so that no result depends on the order of a search.
  bool operator>(const Meeting& that) const {
    return std::tie(distance, other, member) > std::tie(that.distance, that.other, that.member);
  }
};

/// How far a move gets, and what stops it there.
struct MoveResult {
  std::int32_t distance = 0;
  Stop stop = Stop::nothing;
  Meeting blocker;

  bool blocked() const { return stop != Stop::nothing; }
};

/// Gives the result of a run of one-pixel moves by jumping from meeting to meeting. That is exact because a
/// group moves as one piece: whatever joins it is met again at every later pixel, so the group only grows.
class Sweeper {
 public:
  /// Plans a move of the body from `from`, which need not be where it is, and moves nothing.
  MoveResult plan(const TickContext& context, BodyIndex body, Vec2 from, Vec2 direction,
                  std::int32_t distance, std::int32_t push_limit);
  /// Makes the move last planned, which began where the body is, and notes whatever stopped it.
  void carry_out(TickContext& context);
  /// Reports the meetings that blocked the move last planned as contacts.
  void report_blockers(TickContext& context) const;

 private:
  void plan_to_horizon(const TickContext& context, BodyIndex body, Vec2 from);
  void join(const TickContext& context, const Meeting& meeting, Vec2 position);
  void foresee(const Meeting& meeting);
  void take_meeting(const TickContext& context, const Meeting& meeting);
  bool in_group(const TickContext& context, BodyIndex body) const;
  void travel(TickContext& context, std::size_t members, std::int32_t distance) const;

  Vec2 direction_;
  std::int32_t distance_ = 0;
  std::int32_t horizon_ = 0;  // How much of the distance is being looked at.
  std::size_t push_limit_ = 0;
  MoveResult result_;
  std::vector<Meeting> group_;  // How each member joined, the mover first.
  std::vector<Meeting> ahead_;  // A heap, nearest first.
  std::vector<Meeting> blockers_;
  std::vector<std::uint8_t> joined_;  // By slot.
};

}  // namespace shadowbox
