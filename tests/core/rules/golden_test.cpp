// Every compiler and every level of optimisation must give these hashes. One that changes means that saved
// runs and people's games now play differently.

#include <gtest/gtest.h>

#include <random>

#include "core/run/run.hpp"
#include "core/sim/ticker.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

/// Its own scenes, so that no change to the other tests' generator can change a hash. It draws numbers only
/// in statements and braces, since compilers differ in the order in which they evaluate arguments.
class GoldenRun {
 public:
  explicit GoldenRun(unsigned seed) : engine_(seed) {}

  /// Mixes every tick's whole state into the hash.
  void play(Model model, std::uint64_t& hash) {
    const auto mix = [&](std::int64_t value) {
      hash = (hash ^ static_cast<std::uint64_t>(value)) * 0x100000001B3;
    };
    const World world(scene(model));
    State state = world.start();
    Ticker ticker;
    Keys keys;
    for (int tick = 0; tick < 300; ++tick) {
      if (below(6) == 0) keys = {below(3) == 0, below(3) == 0, below(3) == 0, below(3) == 0};
      ticker.tick(world, state, keys);
      for (const Mover& mover : state.movers) {
        // Speeds are mixed in hundredths, and those at which the player is steered as 0.
        Velocity velocity = mover.velocity;
        if (&mover == &state.movers[0]) velocity = {0, model == Model::platformer ? velocity.y : 0};
        mix(mover.position.x), mix(mover.position.y);
        mix(velocity.x / 100), mix(velocity.y / 100), mix(mover.carry.x / 100), mix(mover.carry.y / 100);
        mix(mover.frame);
      }
      mix(static_cast<int>(state.facing));
      mix(ticker.won(world, state) ? 1 : 0);
    }
  }

  /// The same with all that format 2 brought.
  void play_rich(Model model, std::uint64_t& hash) {
    const auto mix = [&](std::int64_t value) {
      hash = (hash ^ static_cast<std::uint64_t>(value)) * 0x100000001B3;
    };
    const World world(rich_scene(model));
    State state = world.start();
    Ticker ticker;
    Keys keys;
    for (int tick = 0; tick < 300 && !state.lost; ++tick) {
      if (below(6) == 0) keys = {below(3) == 0, below(3) == 0, below(3) == 0, below(3) == 0, below(3) == 0};
      ticker.tick(world, state, keys);
      for (const Mover& mover : state.movers)
        mix(mover.velocity.x), mix(mover.velocity.y), mix(mover.carry.x), mix(mover.carry.y);
      mix(static_cast<std::int64_t>(digest(state)));
      mix(ticker.won(world, state) ? 1 : 0);
    }
  }

 private:
  std::int32_t below(std::uint32_t count) { return static_cast<std::int32_t>(engine_() % count); }

  Body body(Kind kind) {
    Body made{.kind = kind, .position = {below(360), below(360)}};
    const Vec2 size{8 + below(32), 8 + below(32)};
    made.shape = below(4) == 0 ? must(Shape::polygon({{0, size.y}, size, {below(8), 0}})) : Shape::box(size);
    if (is_pushable(kind) && below(2) == 0)
      made.velocity = hundredths(Vec2{below(800) - 400, below(800) - 400});
    made.one_way = kind == Kind::wall && below(5) == 0;
    return made;
  }

  Scene scene(Model model) {
    Scene made{.field = {{400, 400}},
               .rules = {.model = model,
                         .step = hundredths(100 + below(1500)),
                         .nudge = below(3) * 4,
                         .coyote = below(4)}};
    for (const Kind kind : {Kind::player, Kind::goal}) made.bodies.push_back(body(kind));
    for (int i = 0; i < 36; ++i)
      made.bodies.push_back(body(i % 2 == 0 ? Kind::wall : (i % 4 == 1 ? Kind::ball : Kind::crate)));
    return made;
  }

  Scene rich_scene(Model model) {
    Scene made = scene(model);
    made.rules.step = hundredths(100 + below(400));
    add_decimals(made.rules, [this] { return below(100); });
    Rules& rules = made.rules;
    for (auto* speed : {&rules.acceleration, &rules.deceleration, &rules.air_acceleration,
                        &rules.air_deceleration, &rules.fall_gravity, &rules.friction, &rules.bounce}) {
      if (below(3) > 0) *speed = below(10'000);
    }
    for (auto* speed : {&rules.jump_cut, &rules.wall_slide, &rules.wall_jump, &rules.climb, &rules.kick}) {
      if (below(3) > 0) *speed = below(60'000);
    }
    for (bool* flag : {&rules.pit, &rules.one_way_slopes, &rules.drop_through}) *flag = below(3) == 0;
    if (below(2) == 0) rules.jump_buffer = below(6);
    rules.air_jumps = below(3);
    for (Body& each : made.bodies) {
      if (below(4) == 0) each.shape = Shape::circle(8 + below(32));
      if (each.kind != Kind::wall) continue;
      const std::int32_t part = below(12);
      if (part < 5 && !each.one_way)
        each.kind = std::array{Kind::pickup, Kind::pickup, Kind::ladder, Kind::ladder,
                               Kind::hazard}[static_cast<std::size_t>(part)];
      if (part == 5) each.spring = below(120'000);
      if (part == 6) each.needs.all = true;
      if (each.kind == Kind::ladder || below(2) == 0) continue;
      each.path = {{below(200) - 100, below(200) - 100}, {below(2) * 50, 0}};
      each.speed = 1 + below(30'000);
    }
    return made;
  }

  std::mt19937 engine_;
};

std::uint64_t golden_hash(Model model) {
  std::uint64_t hash = 1;
  for (unsigned seed = 0; seed < 12; ++seed) GoldenRun(seed).play(model, hash);
  return hash;
}

TEST(Golden, ClassicRunsKeepTheirHash) { EXPECT_EQ(golden_hash(Model::classic), 15717913357256734984U); }
TEST(Golden, SweptRunsKeepTheirHash) { EXPECT_EQ(golden_hash(Model::swept), 15003838741780314348U); }
TEST(Golden, PlatformerRunsKeepTheirHash) { EXPECT_EQ(golden_hash(Model::platformer), 4193248342602782528U); }

std::uint64_t rich_hash(Model model) {
  std::uint64_t hash = 1;
  for (unsigned seed = 0; seed < 40; ++seed) GoldenRun(seed).play_rich(model, hash);
  return hash;
}

TEST(Golden, RunsWithTheRulesOfFormat2KeepTheirHashes) {
  EXPECT_EQ(rich_hash(Model::classic), 18112923371339604933U);
  EXPECT_EQ(rich_hash(Model::swept), 2578955650615399640U);
  EXPECT_EQ(rich_hash(Model::platformer), 12749416205610087118U);
}

}  // namespace
}  // namespace shadowbox
