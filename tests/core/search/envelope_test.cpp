#include "core/search/quick/envelope.hpp"

#include "core/search/exact/successors.hpp"
#include "core/search/quick/coarse_map.hpp"
#include "core/search/quick/resting.hpp"
#include "tests/core/search/small_scenes.hpp"
#include "tests/support/random_levels.hpp"

namespace shadowbox {
namespace {

/// What the state has that the envelope rules out, or nothing.
std::string outside(const Envelope& envelope, const World& world, const State& state, bool is_won) {
  if (state.lost) return envelope.may_lose() ? "" : "a loss";
  if (is_won && !envelope.may_win()) return "a win";
  for (std::uint32_t pickup = 0; pickup < world.parts().pickups().size(); ++pickup) {
    if (state.is_taken(pickup) && !envelope.may_take(pickup)) return "a pickup";
  }
  const Vec2 position = state.movers[world.slot(world.player())].position;
  return envelope.positions().has(position) ? "" : testing::PrintToString(position);
}

/// Plays random keys on from a state, and then from the first state seen at a random position. That soon gets
/// to the edge of what can be done.
class Roamer {
 public:
  Roamer(const World& world, const State& from) : world_(world), states_{from} {}

  std::string leaves(const Envelope& envelope, Random& random, int outings) {
    Positions seen(world_.field());
    for (; outings > 0; --outings) {
      State state = any_state(random);
      Keys keys;
      for (int tick = 0; tick < 50 && !state.lost; ++tick) {
        if (tick == 0 || random.one_in(20)) keys = keys_in(static_cast<KeySet>(random.below(16)));
        if (random.one_in(keys.jump ? 10 : 3)) keys.jump = !keys.jump;
        keys.up = keys.up && (world_.parts().has_ladders() || !world_.traits().jumps);
        ticker_.tick(world_, state, keys);
        if (std::string what = outside(envelope, world_, state, ticker_.has_won(world_, state));
            !what.empty())
          return what;
        const Vec2 at = state.movers[world_.slot(world_.player())].position;
        if (!state.lost && seen.add(at.y, {at.x, at.x + 1})) states_.push_back(state);
      }
    }
    return "";
  }
  const State& any_state(Random& random) const { return states_[random.below(states_.size())]; }

 private:
  const World& world_;
  Ticker ticker_;
  std::vector<State> states_;
};

TEST(Envelope, HoldsAllThatRandomPlayReachesFromTheStartAndFromAnyState) {
  std::size_t bounded = 0;
  for (unsigned seed = 0; seed < 250; ++seed) {
    Random random(seed);
    const World world(scattered_level(random, seed % 10 == 0 ? Model::swept : Model::platformer));
    Terrains terrains(world);
    State from = world.start();
    for (const int outings : {200, 20, 20}) {
      const auto envelope = Envelope::from(terrains, from);
      if (!envelope) break;
      Roamer roamer(world, from);
      ASSERT_EQ(roamer.leaves(*envelope, random, outings), "")
          << "seed " << seed << testing::PrintToString(world.scene());
      bounded += envelope->positions().count() * 2 < envelope->flights().terrain().open().count() ? 1U : 0U;
      from = roamer.any_state(random);
    }
  }
  EXPECT_GT(bounded, 250);
}

TEST(Envelope, HoldsEveryStateOfAnExactSearch) {
  std::size_t compared = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const World world(small_rich_scene(random, seed % 4 == 0 ? Model::swept : Model::platformer));
    Terrains terrains(world);
    const auto envelope = Envelope::from(terrains, world.start());
    if (!envelope) continue;
    ++compared;
    const StateCoder coder(world, StateCoder::Twins::told_apart);
    CodeNumbers numbers(coder.words());
    std::vector<Word> code(coder.words());
    const auto add = [&](State state) {
      coder.encode(state, code.data());
      numbers.insert(code.data(), hash_of(code.data(), code.size()));
    };
    State state = world.start();
    add(state);
    Successors successors(world, false);
    for (std::uint32_t number = 0; number < std::min(numbers.size(), 1000U); ++number) {
      coder.decode(numbers.code(number), state);
      successors.each(state, [&](KeySet, const State& next, const TickLog&) {
        EXPECT_EQ(outside(*envelope, world, next, successors.has_won()), "") << "seed " << seed;
        add(next);
      });
      ASSERT_FALSE(HasFailure()) << testing::PrintToString(world.scene());
    }
  }
  EXPECT_GT(compared, 50);
}

/// Each of these gets further than a plain jump does, by the one mechanic that it names.
TEST(Envelope, HoldsWhatEachMechanicAddsToAJump) {
  const std::string floor = R"({"kind": "wall", "position": [0, 300], "size": [60, 10]})";
  const std::string spring = R"({"kind": "wall", "position": [0, 300], "size": [60, 10], "spring": 9})";
  const std::vector<std::array<std::string, 3>> cases{
      {"a spring's speed is kept up a slope", R"("step": 3, "nudge": 6)",
       spring + R"(, {"kind": "wall", "position": [40, 200], "points": [[0, 100], [40, 0], [40, 100]]})"},
      {"a lift raises a player who still rises", R"("step": 3)",
       spring +
           R"(, {"kind": "wall", "position": [34, 330], "size": [20, 4], "path": [[0, -70]], "speed": 30})"},
      {"a sloped ceiling slides it sideways", R"("nudge": 6, "step": 0.2)",
       floor + R"(, {"kind": "wall", "position": [0, 270], "points": [[0, 0], [150, 0], [0, 25]]})"},
      {"a fast ladder", R"("step": 3, "climb": 30, "coyote": 3)",
       floor + R"(, {"kind": "ladder", "position": [24, 200], "size": [4, 100]})"},
      {"a slide down a wall", R"("step": 3, "wall_slide": 0.1, "gravity": 2)",
       floor + R"(, {"kind": "wall", "position": [85, 310], "size": [4, 60]})"},
      {"a crate is a step", R"("step": 3)",
       floor + R"(, {"kind": "crate", "position": [40, 288], "size": [12, 12]})"}};
  for (const auto& [name, rules, bodies] : cases) {
    const Scene scene = make_scene(R"("model": "platformer", "pit": true, "jump": 4, )" + rules,
                                   R"({"kind": "player", "position": [20, 294], "size": [6, 6]}, )" + bodies);

    const World world(scene);
    Terrains terrains(world);
    Random random(1);
    EXPECT_EQ(
        Roamer(world, world.start()).leaves(Envelope::from(terrains, world.start()).value(), random, 2000),
        "")
        << name;
  }
}

TEST(Envelope, IsWithinAFewTicksOfTheBestJump) {
  const World world(make_scene(R"("model": "platformer", "step": 3, "gravity": 0.5, "jump": 8, "pit": true)",
                               R"({"kind": "player", "position": [0, 290], "size": [10, 10]},
                                  {"kind": "wall", "position": [0, 300], "size": [1, 10]})"));
  Walker walker(world, world.start());
  Vec2 best{0, 290};
  for (walker.play({.up = true}); walker.player().position.y <= 290; walker.play({.right = true}))
    best = {walker.player().position.x, std::min(best.y, walker.player().position.y)};
  Terrains terrains(world);
  const Envelope envelope = Envelope::from(terrains, world.start()).value();
  EXPECT_EQ(envelope.positions().bounds().min.y, best.y - 1);
  EXPECT_TRUE(envelope.positions().has({best.x + 3, 290}));
  EXPECT_FALSE(envelope.positions().has({best.x + 15, 290}));
}

TEST(Envelope, SaysNothingUnderRulesThatCanTunnel) {
  const World world(demo_scene());
  Terrains terrains(world);
  EXPECT_FALSE(Envelope::from(terrains, world.start()));
}

}  // namespace
}  // namespace shadowbox
