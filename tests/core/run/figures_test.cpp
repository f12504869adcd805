#include <gmock/gmock.h>

#include "core/run/figures.hpp"
#include "core/sim/ruleset.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

TEST(JumpShape, IsWhatTheRealTickThenDoes) {
  for (const std::int32_t height : {20, 33, 96, 517}) {
    for (const std::int32_t ticks : {1, 7, 18, 45}) {
      const Rules rules = with_jump_shape(ruleset_of(Model::platformer).usual_rules(), {height, ticks});
      EXPECT_EQ(free_jump(rules).value().height, height) << ticks;
      EXPECT_EQ(jump_shape(rules).value().height, height) << ticks;
      EXPECT_EQ(jump_shape(rules).value().ticks_to_top, ticks) << height;
    }
  }
}

TEST(JumpShape, ATapIsLowerAndAStandingStartShorter) {
  Rules rules = ruleset_of(Model::platformer).usual_rules();
  rules.jump_cut = 30'000;
  rules.acceleration = 2500;
  EXPECT_EQ(free_jump(rules).value().height, 85);                   // 9 + 8.5 + … + 0.5
  EXPECT_EQ(free_jump(rules, {.held = false}).value().height, 16);  // 9 + 2.5 + 2 + … + 0.5
  EXPECT_LT(free_jump(rules, {.running = false}).value().reach, free_jump(rules).value().reach - 10);
}

}  // namespace
}  // namespace shadowbox
