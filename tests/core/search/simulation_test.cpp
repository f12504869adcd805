// The timeline and the general searches need only a `Simulation`.
#include <gmock/gmock.h>

#include "core/io/key_script.hpp"
#include "core/run/replayed_simulation.hpp"
#include "core/search/general/breadth_first.hpp"
#include "core/search/guided/guided_search.hpp"
#include "core/search/proofs.hpp"
#include "tests/core/search/small_scenes.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

/// A scene's game that cannot save, and tells a search nothing.
class BareGame final : public ReplayedSimulation {
 public:
  explicit BareGame(std::shared_ptr<const World> world) : real_(simulate(std::move(world))) {}

  std::unique_ptr<Simulation> fresh() const override { return std::make_unique<BareGame>(now().world); }
  Abilities abilities() const override {
    return {.can_be_steered = true, .keys = {.left = true, .right = true}};
  }
  const Snapshot& now() const override { return real_->now(); }

 private:
  void begin() override { real_->start(); }
  void play(Keys keys, TickLog* log) override { real_->step(keys, log); }

  std::unique_ptr<Simulation> real_;
};

TEST(Simulation, OneThatCannotSaveIsRewoundByPlayingAgain) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const auto world = std::make_shared<const World>(random.scene(all_models[seed % 3]));
    const RunLog log{random.keys(400)};
    Timeline plain(world, log);
    Timeline bare(std::make_shared<const BareGame>(world), log);
    for (int i = 0; i < 12; ++i) {
      const Tick tick = 1 + random.below(400);
      ASSERT_EQ(state_of(bare.at(tick)), state_of(plain.at(tick))) << "seed " << seed;
      ASSERT_EQ(bare.record(tick).log.events.size(), plain.record(tick).log.events.size()) << "seed " << seed;
    }
  }
}

TEST(Simulation, OneThatCannotSaveIsSearchedAndNeverProved) {
  const BareGame game(std::make_shared<const World>(make_scene(
      R"("model": "swept", "step": 10)",
      R"({"kind": "player", "position": [0, 0], "size": [10, 10]}, {"kind": "goal", "accepts": "player", "position": [40, 0], "size": [10, 10]})")));
  const Findings found = search_breadth_first(game, fault_mask, 0, {.states = 3000});
  EXPECT_EQ(key_script(found.win.value().keys), "R*4");
  EXPECT_FALSE(found.complete());
  EXPECT_EQ(guided_win(game, 5000, {}).value().keys.size(), 4);
}

TEST(Simulation, TheGeneralSearchOfTheBuiltInRulesAgreesWithTheExactOne) {
  int compared = 0;
  for (unsigned seed = 0; seed < 90; ++seed) {
    Random random(seed);
    const World world(small_scene(random, all_models[seed % 3]));
    const Findings general =
        search_breadth_first(*simulate(world), fault_mask, 0, {.states = 4000, .threads = 1 + seed % 2});
    if (!general.complete()) continue;
    const Findings exact = check(world, {.threads = 1});
    const auto answers = [](const Findings& found) {
      std::map<EventKind, std::size_t> ticks;
      for (const Example& fault : found.faults) ticks[fault.kind] = fault.keys.size();
      if (found.win) ticks[EventKind::win] = found.win->keys.size();
      return std::tuple{ticks, found.dead_end ? found.dead_end->keys.size() : 0, found.positions};
    };
    ASSERT_EQ(answers(general), answers(exact)) << "seed " << seed;
    ++compared;
  }
  EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace shadowbox
