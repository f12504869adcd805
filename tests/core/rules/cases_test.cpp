
#include "tests/support/cases.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/run/narration.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

class Traces : public testing::TestWithParam<std::string> {};

TEST_P(Traces, MatchOnEveryTick) {
  const std::vector<Json> cases = read_cases(GetParam());
  ASSERT_GE(cases.size(), 12);
  for (const Json& example : cases) {
    Timeline timeline = timeline_of(scene_of(example), member(example, "keys").text);
    const std::vector<Json>& rows = member(example, "trace").items;
    ASSERT_EQ(timeline.length(), rows.size());
    for (Tick tick = 1; tick <= rows.size(); ++tick) {
      JsonList row = JsonList::array();
      const State state = timeline.at(tick).state;
      for (const Mover& mover : state.movers)
        row.add(std::to_string(mover.position.x)).add(std::to_string(mover.position.y));
      row.add(timeline.won(tick) ? "1" : "0");
      ASSERT_EQ(row.text(), json_text(rows[tick - 1])) << member(example, "name").text << ", tick " << tick;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, Traces, testing::Values("demo", "classic", "swept", "platformer", "reports"),
                         [](const auto& each) { return each.param; });

TEST(Cases, TheDemoKeepsTheOriginalsFacingAndFrames) {
  for (const Json& example : read_cases("demo")) {
    Timeline timeline = timeline_of(scene_of(example), member(example, "keys").text);
    for (Tick tick = 1; tick <= timeline.length(); ++tick) {
      const State state = timeline.at(tick).state;
      JsonList looks = JsonList::array();
      looks.add(json_string(name_of(state.facing)));
      for (const Mover& mover : state.movers) looks.add(std::to_string(mover.frame));
      ASSERT_EQ(looks.text(), json_text(member(example, "looks").items.at(tick - 1)))
          << member(example, "name").text << ", tick " << tick;
    }
  }
}

}  // namespace
}  // namespace shadowbox
