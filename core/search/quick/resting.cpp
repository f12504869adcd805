#include "core/search/quick/resting.hpp"

#include <array>

#include "core/search/quick/ways_on.hpp"

namespace shadowbox {
namespace {

/// Whether the player always comes to rest, and all that then follows depends on its position alone. Hazards
/// that travel are allowed, since they only add losses. So are pickups that a goal needs, which only add
/// wins.
bool rest_is_all(const Envelope& envelope) {
  const Flights& flights = envelope.flights();
  const World& world = flights.terrain().world();
  const Rules& rules = world.rules();
  if (flights.leap() == nullptr || rules.deceleration == 0 || rules.air_deceleration == 0) return false;
  for (std::size_t i = 0; i < flights.visits().size(); ++i) {
    const Foothold& foothold = flights.terrain().footholds()[i];
    if (flights.visits()[i].is_touched && (foothold.is_spring || foothold.kind == Foothold::Kind::lift))
      return false;
  }
  const LevelParts& parts = world.parts();
  const auto is_fixed = [&](BodyIndex body) { return world.team(body) == no_body; };
  return std::ranges::none_of(envelope.soft_walls(),
                              [&](BodyIndex wall) { return world.is_restless(wall); }) &&
         std::ranges::all_of(
             world.goals(),
             [&](BodyIndex goal) { return is_fixed(goal) && world.body(goal).accepts == Kind::player; }) &&
         std::ranges::all_of(parts.needed_pickups(),
                             [&](std::uint32_t pickup) { return is_fixed(parts.pickups()[pickup]); });
}

World without_patrols(const World& world) {
  Scene scene = world.scene();
  std::erase_if(scene.bodies,
                [](const Body& body) { return body.kind == Kind::hazard && !body.path.empty(); });
  return World(std::move(scene), &world.ruleset());
}

constexpr bool comes_before(Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

std::vector<Vec2> resting_places(const Flights& flights) {
  std::vector<Vec2> places;
  for (std::size_t i = 0; i < flights.visits().size(); ++i) {
    const Foothold& ground = flights.terrain().footholds()[i];
    if (ground.kind != Foothold::Kind::ground || !flights.visits()[i].is_touched) continue;
    const Stretch room = flights.terrain().standing_room(ground);
    for (Vec2 place{room.from, ground.zone.min.y}; place.x < room.to; ++place.x) places.push_back(place);
  }
  std::ranges::sort(places, comes_before);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

/// A move from rest, to either side: a run or a climb, and then a jump that is steered for some ticks.
struct Routine {
  int run = 0;
  int climb = 0;
  bool jumps = false;
  int steered_from = 0;
  int steered_until = 1000;
};

constexpr std::array routines{Routine{.run = 16},
                              Routine{.jumps = true},
                              Routine{.run = 3},
                              Routine{.run = 20, .jumps = true},
                              Routine{.run = 1},
                              Routine{.climb = -200},
                              Routine{.climb = 200},
                              Routine{.jumps = true, .steered_until = 12},
                              Routine{.jumps = true, .steered_from = 10},
                              Routine{.run = 8, .jumps = true, .steered_until = 24},
                              Routine{.run = 60}};

void play_routine(const World& world, const Routine& routine, Keys side, Walker& walker) {
  constexpr int longest_flight = 300;
  const Controller& controller = walker.state().controller;
  for (int tick = 0; tick < routine.run; ++tick) walker.play(side);
  for (int tick = 0; tick < std::abs(routine.climb) && (tick < 2 || controller.climbing); ++tick)
    walker.play({.up = routine.climb < 0 && world.parts().has_ladders(), .down = routine.climb > 0});
  for (int tick = 0; tick < 16 && routine.climb != 0; ++tick) walker.play(side);
  for (int tick = 0; routine.jumps && tick < longest_flight && !walker.is_over(); ++tick) {
    if (tick > 0 && controller.ground > 0) break;
    Keys keys = tick >= routine.steered_from && tick < routine.steered_until ? side : Keys{};
    // Jump is let go for a tick at each peak, so that it is pressed afresh for an air or a wall jump.
    keys.jump = tick == 0 || walker.player().velocity.y < 0 || !controller.jump_held;
    walker.play(keys);
  }
}

}  // namespace

void Walker::go_to(State state) {
  state_ = std::move(state);
  keys_.clear();
  is_over_ = ticker_.won(*world_, state_) || state_.lost;
}

void Walker::play(Keys held) {
  if (is_over_) return;
  ++ticks_;
  keys_.push_back(held);
  ticker_.tick_on(*world_, state_, held);
  is_over_ = state_.lost || ticker_.has_won(*world_, state_);
}

bool Walker::settle() {
  constexpr int most_ticks = 600;
  const Controller& controller = state_.controller;
  for (int tick = 0; tick < most_ticks && !is_over_; ++tick) {
    const Vec2 from = player().position;
    play({.jump = controller.climbing && !controller.jump_held});
    const bool stands =
        !world_->traits().jumps || (controller.ground > world_->rules().coyote && !controller.climbing);
    if (stands && player().position == from && player().velocity == Velocity{} && controller.asked == 0 &&
        controller.lock == 0)
      return !is_over_;
  }
  return false;
}

bool proves_no_dead_end(const Envelope& envelope, std::size_t ticks, const Budget& budget) {
  constexpr std::size_t least_ticks_to_a_place = 10;
  if (!rest_is_all(envelope)) return false;
  const std::vector<Vec2> places = resting_places(envelope.flights());
  if (places.size() * least_ticks_to_a_place > ticks) return false;
  const World world = without_patrols(envelope.flights().terrain().world());
  State start = world.start();
  Walker walker(world, start);
  WaysOn ways(places.size());
  for (const Routine& routine : routines) {
    for (std::uint32_t from = 0; from < places.size(); ++from) {
      for (const Keys side : {Keys{.right = true}, Keys{.left = true}}) {
        if (ways.leads_on(from)) continue;
        if (walker.ticks() > ticks ||
            (from % 64 == 0 &&
             !budget.goes_on({Method::mapping, places.size(), 0,
                              static_cast<double>(walker.ticks()) / static_cast<double>(ticks)})))
          return false;
        start.movers[world.slot(world.player())].position = places[from];
        walker.go_to(start);
        walker.play({});
        play_routine(world, routine, side, walker);
        const bool rests = walker.settle();
        const auto to = std::ranges::lower_bound(places, walker.player().position, comes_before);
        if (walker.is_over()) {
          ways.mark(from);
        } else if (rests && to != places.end() && *to == walker.player().position) {
          ways.add_move(from, static_cast<std::uint32_t>(to - places.begin()));
        }
      }
    }
  }
  return ways.all_lead_on();
}

}  // namespace shadowbox
