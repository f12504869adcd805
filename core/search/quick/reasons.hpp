#pragma once

#include <deque>

#include "core/search/findings.hpp"
#include "core/search/quick/envelope.hpp"

namespace shadowbox {

/// Says what keeps the player from what an envelope leaves out. Each reason is a true clause, such as "the
/// ledge at (640, 312) is 128 px up, and the jump rises 59". Which obstacle it names is a matter of
/// judgement.
class Reasons {
 public:
  /// Both must outlive it.
  Reasons(Terrains& terrains, const Envelope& envelope) : terrains_(terrains), envelope_(envelope) {}

  /// Needs the envelope to have no win, and the level a goal.
  Reason for_no_win();
  /// For a pickup that it may not take, or a goal that it may not get to.
  Reason for_missing(BodyIndex body);

 private:
  /// The flight that comes nearest to some positions, and by how many pixels it fails.
  struct Miss {
    std::int64_t pixels = 0;
    std::uint32_t from = 0;
    Box target;
    bool is_too_high = false;
  };
  /// Ground that is narrowly missed, and all that would follow from standing there.
  struct Ledge {
    Miss miss;
    Positions beyond;
  };

  const World& world() const { return terrains_.world(); }
  std::optional<Miss> nearest_miss(const Box& target) const;
  bool is_in_plain_view(const Miss& miss) const;
  void list_misses();
  /// The least missed first, less any that an earlier one leads to. Null past the last that is worth a look.
  const Ledge* ledge(std::size_t number);
  /// With no body, the target is a ledge.
  Reason told(const Miss& miss, BodyIndex body) const;
  Reason for_needs(BodyIndex body, std::string_view what);
  std::optional<Reason> for_walls(BodyIndex body);

  Terrains& terrains_;
  const Envelope& envelope_;
  std::optional<Flights> flooded_;
  std::optional<Flights> unlocked_;
  /// Those of ledges that are still to be looked at, the greatest first.
  std::optional<std::vector<Miss>> misses_;
  std::deque<Ledge> ledges_;
  std::size_t looks_ = 0;
  /// A key may be behind its own door.
  bool is_on_needs_ = false;
};

}  // namespace shadowbox
