#include <thread>

#include "tests/editor/driver.hpp"
#include "tests/support/random_levels.hpp"

namespace shadowbox {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string live_line(Driver& user) {
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    user.wait(0.05);
  } while (user.editor.searches.live_is_running());
  const auto& checked = user.editor.searches.checked();
  return checked && !checked->stale ? line_verdict(checked->answer.findings, *checked->world).text : "";
}

TEST(LiveCheck, FollowsTheJumpAndUndoAndGoesWhenItIsTurnedOff) {
  Driver user;
  user.editor.opener.adopt({{course(2, Flaw::ledge, 3).scene}, {}, "course"});
  user.press(key::function(3));
  user.click("toolbar.live_check");
  EXPECT_THAT(live_line(user), HasSubstr("140 px up"));
  EXPECT_TRUE(user.shows("live_verdict"));
  EXPECT_THAT(user.words(), Contains("out of reach"));

  user.click("rules.section");
  user.enter("rules.jump", "12");
  EXPECT_THAT(live_line(user), HasSubstr("Can be won"));
  EXPECT_THAT(user.words(), Not(Contains("out of reach")));
  user.press('Z', ctrl);
  EXPECT_THAT(live_line(user), HasSubstr("140 px up"));

  user.press(key::function(8));
  EXPECT_EQ(live_line(user), "");
  EXPECT_FALSE(user.shows("live_verdict"));
}

}  // namespace
}  // namespace shadowbox
