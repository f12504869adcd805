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
  /// Whether a body is one of those that the move last planned takes along.
  bool in_group(const TickContext& context, BodyIndex body) const;

  /// Reports the meetings that blocked the move last planned as contacts.
  void report_blockers(TickContext& context) const;

 private:
  struct Member {
    /// How it joined. Its `other` is this member.
    Meeting joining;
    std::uint32_t slot = 0;
    /// Where it was then.
    Vec2 position;
    /// How many pixels on from there it has looked, and how many it could go into.
    std::int32_t seen = 0;
    std::int32_t range = 0;
    /// A member that it pushes will meet first whatever it would.
    bool sheltered = false;
  };
  /// How far the mover has gone when a member must look further, and which member.
  using Look = std::pair<std::int32_t, std::uint32_t>;

  void join(const TickContext& context, const Meeting& meeting, Vec2 position);
  bool look_further(const TickContext& context, std::uint32_t place);
  void foresee(Meeting meeting);
  void take_meeting(const TickContext& context, const Meeting& meeting);
  void travel(TickContext& context, std::size_t members, std::int32_t distance) const;
  void travel_in_stages(TickContext& context) const;
  void travel_at_once(TickContext& context) const;

  Vec2 direction_;
  std::int32_t distance_ = 0;
  std::size_t push_limit_ = 0;
  MoveResult result_;
  std::vector<Member> group_;   // The mover first.
  std::vector<Meeting> ahead_;  // These two are heaps, nearest first.
  std::vector<Look> looks_;
  std::vector<Meeting> blockers_;
  std::vector<std::uint32_t> places_;  // By slot: the place in the group plus 1, or 0.
};

}  // namespace shadowbox
