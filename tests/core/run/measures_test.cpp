#include <gmock/gmock.h>

#include "core/run/measures.hpp"
#include "core/sim/ruleset.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

TEST(JumpShape, IsWhatTheRealTickThenDoes) {
  for (const std::int32_t height : {20, 33, 96, 517}) {
    for (const std::int32_t ticks : {1, 7, 18, 45}) {
      const Rules rules = with_jump_shape(usual_rules(Model::platformer), {height, ticks});
      EXPECT_EQ(free_jump(rules).value().height, height) << ticks;
      EXPECT_EQ(jump_shape(rules).value().height, height) << ticks;
      EXPECT_EQ(jump_shape(rules).value().ticks_to_top, ticks) << height;
    }
  }
}

TEST(JumpShape, ATapIsLowerAndAStandingStartShorter) {
  Rules rules = usual_rules(Model::platformer);
  rules.jump_cut = 30'000;
  rules.acceleration = 2500;
  EXPECT_EQ(free_jump(rules).value().height, 85);                   // 9 + 8.5 + … + 0.5
  EXPECT_EQ(free_jump(rules, {.held = false}).value().height, 16);  // 9 + 2.5 + 2 + … + 0.5
  EXPECT_LT(free_jump(rules, {.running = false}).value().reach, free_jump(rules).value().reach - 10);
}

}  // namespace
}  // namespace shadowbox
