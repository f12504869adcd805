// Every compiler and every level of optimisation must give these hashes. One that changes means that saved
// runs and people's games now play differently.

#include <gtest/gtest.h>

#include <random>

#include "core/run/ticker.hpp"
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
        for (const Vec2 pair : {mover.position, mover.velocity, mover.carry}) mix(pair.x), mix(pair.y);
        mix(mover.frame);
      }
      mix(static_cast<int>(state.facing));
      mix(ticker.won(world, state) ? 1 : 0);
    }
  }

 private:
  std::int32_t below(std::uint32_t count) { return static_cast<std::int32_t>(engine_() % count); }

  Body body(Kind kind) {
    Body made{.kind = kind, .position = {below(360), below(360)}};
    const Vec2 size{8 + below(32), 8 + below(32)};
    made.shape = below(4) == 0 ? must(Shape::polygon({{0, size.y}, size, {below(8), 0}})) : Shape::box(size);
    if (is_pushable(kind) && below(2) == 0) made.velocity = {below(800) - 400, below(800) - 400};
    made.one_way = kind == Kind::wall && below(5) == 0;
    return made;
  }

  Scene scene(Model model) {
    Scene made{
        .field = {{400, 400}},
        .rules = {.model = model, .step = 100 + below(1500), .nudge = below(3) * 4, .coyote = below(4)}};
    for (const Kind kind : {Kind::player, Kind::goal}) made.bodies.push_back(body(kind));
    for (int i = 0; i < 36; ++i)
      made.bodies.push_back(body(i % 2 == 0 ? Kind::wall : (i % 4 == 1 ? Kind::ball : Kind::crate)));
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

}  // namespace
}  // namespace shadowbox
