#include <gmock/gmock.h>

#include "core/sim/ticker.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

TEST(World, ChangedInPlaceAndTickedOnPlaysAsOneBuiltAfresh) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Scene scene =
        seed % 2 == 0 ? random.scene(all_models[seed % 3]) : random.rich_scene(all_models[seed % 3]);
    std::ranges::reverse(scene.bodies);  // So that ids do not rise.
    World changed(scene);
    Edit edit{.rules = values_of(random.rich_scene(all_models[random.below(3)]).rules)};
    for (Body body : scene.bodies) {
      body.position = random.point(0, 60);
      body.shape = random.shape(20);
      body.one_way = body.kind == Kind::wall && random.one_in(2);
      body.velocity =
          hundredths(is_pushable(body.kind) && random.one_in(2) ? random.point(-900, 900) : Vec2{});
      if (!body.path.empty())
        set_path(body, random.one_in(2) ? std::vector<Vec2>{} : std::vector{random.point(-20, 20)});
      if (random.one_in(2)) edit.changed.push_back(body);
    }
    changed.change(edit);
    apply(edit, scene);
    const World fresh(scene);
    State state = changed.start();
    State expected = fresh.start();
    Ticker ticker;
    ticker.take_positions(changed, state);
    for (const Keys keys : random.keys(40)) {
      ticker.tick_on(changed, state, keys);
      Ticker().tick(fresh, expected, keys);
      ASSERT_EQ(state, expected) << "seed " << seed;
      ASSERT_EQ(ticker.has_won(changed, state), Ticker().won(fresh, expected)) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace shadowbox
