#include "core/search/quick/envelope.hpp"

#include "core/sim/meeting.hpp"

namespace shadowbox {
namespace {

/// All that a pushable covers while nothing pushes it. Empty if it may do more than fall straight down.
std::optional<Box> fall_of(const World& world, const State& state, BodyIndex body) {
  const Mover& mover = state.movers[world.slot(body)];
  const Placed placed = world.placed(body, state);
  const bool falls = world.traits().jumps;
  if (mover.gone) return Box{};
  if (mover.velocity.x != 0 || mover.velocity.y < 0 || (mover.velocity.y > 0 && !falls)) return std::nullopt;
  std::int64_t drop = falls ? room_to_edge(placed.bounds(), world.field(), {0, 1}) : 0;
  const auto covered = [&] { return swept(placed.bounds(), {0, static_cast<std::int32_t>(drop)}); };
  world.walls_near(covered(), [&](BodyIndex wall) {
    if (world.is_restless(wall) || world.is_one_way(wall)) return;
    const Passage inside = passage(placed, at_start(world.body(wall)), {0, 1});
    if (!inside.empty() && inside.first > 0) drop = std::min(drop, inside.first - 1);
  });
  bool is_stirred = world.has_ball_rules() && (drop > 0 || mover.velocity.y > 0);
  world.walls_near(grown(covered(), 2),
                   [&](BodyIndex wall) { is_stirred = is_stirred || world.team(wall) != no_body; });
  return is_stirred ? std::nullopt : std::optional{covered()};
}

}  // namespace

bool touches_body(const World& world, const Positions& positions, BodyIndex body) {
  bool touches = false;
  each_overlapping(world, body, positions.bounds(), [&](std::int32_t y, Stretch stretch) {
    touches = touches || !positions.row(y, stretch).empty();
  });
  return touches;
}

std::optional<Envelope> Envelope::from(Terrains& terrains, const State& state) {
  constexpr int most_rounds = 12;
  const World& world = terrains.world();
  const Placed player = world.placed(world.player(), state);
  std::vector<BodyIndex> soft;
  world.walls_near(player.bounds(), [&](BodyIndex wall) {
    if (!world.is_one_way(wall) && world.team(wall) == no_body && overlap(player, at_start(world.body(wall))))
      soft.push_back(wall);
  });
  for (const BodyIndex door : world.parts().doors()) {
    if (world.is_gone(door, state)) soft.push_back(door);
  }
  // Each round opens the doors whose pickups the last may take. A longer chain of them is opened at once.
  for (int round = 0;; ++round) {
    std::ranges::sort(soft);
    soft.erase(std::unique(soft.begin(), soft.end()), soft.end());
    std::shared_ptr<const Terrain> terrain = terrains.with_soft(soft);
    if (!terrain || state.lost || !terrain->open().has(player.position)) return std::nullopt;
    Envelope envelope(std::move(terrain), soft, state);
    for (const BodyIndex door : world.parts().doors()) {
      if ((round == most_rounds || envelope.may_meet_needs(door)) &&
          !std::ranges::binary_search(envelope.soft_, door))
        soft.push_back(door);
    }
    if (soft.size() == envelope.soft_.size()) return envelope;
  }
}

Envelope::Envelope(std::shared_ptr<const Terrain> terrain, std::vector<BodyIndex> soft, const State& state)
    : flights_(std::move(terrain)), soft_(std::move(soft)) {
  const Rules& rules = world().rules();
  const Mover& player = state.movers[world().slot(world().player())];
  flights_.set_out(player.position,
                   std::max(-player.velocity.y, state.controller.ground > 1 ? rules.jump.fine() : 0));
  for (const BodyIndex body : world().pushables()) {
    const std::optional<Box> fall = fall_of(world(), state, body);
    falls_.push_back(fall.value_or(Box{}));
    stirs_pushables_ =
        stirs_pushables_ || !fall ||
        (*fall != Box{} && positions().touches(grown(positions_touching(world(), *fall), rules.nudge + 2)));
  }
  // A crate is a step wherever it can be pushed, and even as it falls.
  if (const Leap* leap = flights_.leap();
      leap != nullptr && (stirs_pushables_ || std::abs(player.velocity.x) > leap->top_speed()))
    flights_.flood();
  const std::vector<BodyIndex>& pickups = world().parts().pickups();
  for (std::uint32_t i = 0; i < pickups.size(); ++i)
    takes_.push_back(state.is_taken(i) || touches_body(world(), positions(), pickups[i]));
}

bool Envelope::may_meet_needs(BodyIndex body) const {
  const LevelParts& parts = world().parts();
  return !parts.has_needs(world().body(body)) ||
         parts.needs_are_met(body, static_cast<std::size_t>(std::ranges::count(takes_, true)),
                             [&](std::uint32_t pickup) { return takes_[pickup]; });
}

bool Envelope::may_get_to(BodyIndex goal) const {
  const Kind accepted = world().body(goal).accepts;
  if (accepted == Kind::player) return touches_body(world(), positions(), goal);
  for (std::size_t i = 0; i < falls_.size(); ++i) {
    if (world().body(world().pushables()[i]).kind == accepted &&
        (stirs_pushables_ || overlap(falls_[i], envelope_of(world().body(goal)))))
      return true;
  }
  return false;
}

bool Envelope::may_win() const {
  const std::vector<BodyIndex>& goals = world().goals();
  const auto fills = [&](BodyIndex goal) { return may_fill(goal); };
  return world().rules().win == Winning::any ? std::ranges::any_of(goals, fills)
                                             : !goals.empty() && std::ranges::all_of(goals, fills);
}

bool Envelope::may_lose() const {
  // A lift may push a crate that crushes the player far from its path.
  if (stirs_pushables_ && !world().parts().teams().empty()) return true;
  const std::vector<Foothold>& footholds = flights_.terrain().footholds();
  for (std::size_t i = 0; i < footholds.size(); ++i) {
    if (footholds[i].kind == Foothold::Kind::danger && flights_.visits()[i].is_touched) return true;
  }
  return false;
}

}  // namespace shadowbox
