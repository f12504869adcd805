#pragma once

#include "core/search/quick/flights.hpp"

namespace shadowbox {

/// All that may follow a state, and more. What it leaves out is proved never to happen. docs/checking.md has
/// the argument.
class Envelope {
 public:
  /// Empty where nothing can be said.
  static std::optional<Envelope> from(Terrains& terrains, const State& state);

  const Flights& flights() const { return flights_; }
  /// The player's, on every tick that does not lose.
  const Positions& positions() const { return flights_.positions(); }

  /// By number. One that is already taken counts.
  bool may_take(std::uint32_t pickup) const { return takes_[pickup]; }
  bool may_meet_needs(BodyIndex body) const;
  /// Whether a body of its kind may get there, whatever the goal needs.
  bool may_get_to(BodyIndex goal) const;
  bool may_fill(BodyIndex goal) const { return may_get_to(goal) && may_meet_needs(goal); }
  bool may_win() const;
  bool may_lose() const;

  /// Whether the player may meet a pushable, or one may go anywhere by itself.
  bool stirs_pushables() const { return stirs_pushables_; }
  /// The doors that may be open, and the walls that the player starts in.
  const std::vector<BodyIndex>& soft_walls() const { return soft_; }

 private:
  Envelope(std::shared_ptr<const Terrain> terrain, std::vector<BodyIndex> soft, const State& state);
  const World& world() const { return flights_.terrain().world(); }

  Flights flights_;
  std::vector<BodyIndex> soft_;
  /// By pushable: all that it covers while it is left alone.
  std::vector<Box> falls_;
  bool stirs_pushables_ = false;
  std::vector<bool> takes_;
};

/// Whether the player overlaps a body, which is no mover, at any of these positions.
bool touches_body(const World& world, const Positions& positions, BodyIndex body);

}  // namespace shadowbox
