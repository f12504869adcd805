
#include "tests/support/cases.hpp"
#include <map>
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
      const State state = state_of(timeline.at(tick));
      for (const Mover& mover : state.movers)
        row.add(std::to_string(mover.position.x)).add(std::to_string(mover.position.y));
      row.add(timeline.won(tick) ? "1" : "0");
      ASSERT_EQ(row.text(), json_text(rows[tick - 1])) << member(example, "name").text << ", tick " << tick;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, Traces,
                         testing::Values("demo", "classic", "swept", "platformer", "reports", "format-2"),
                         [](const auto& each) { return each.param == "format-2" ? "format2" : each.param; });

TEST(Cases, ARunIsLostAndBodiesGoOnTheRecordedTicks) {
  for (const Json& example : read_cases("format-2")) {
    Timeline timeline = timeline_of(scene_of(example), member(example, "keys").text);
    std::string lost = "null";
    std::map<std::string, std::string> gone;
    for (Tick tick = timeline.length(); tick > 0; --tick) {
      const SnapshotPtr held = timeline.at(tick);
      const Snapshot& snapshot = *held;
      if (timeline.lost(tick)) lost = std::to_string(tick);
      for (const BodyIndex body : snapshot.gone())
        gone[snapshot.world->body(body).name] = std::to_string(tick);
    }
    std::map<std::string, std::string> expected;
    for (const Json& body : member(example, "gone").items) expected[body.key] = body.text;
    EXPECT_EQ(lost, member(example, "lost").text) << member(example, "name").text;
    EXPECT_EQ(gone, expected) << member(example, "name").text;
  }
}

TEST(Cases, TheDemoKeepsTheOriginalsFacingAndFrames) {
  for (const Json& example : read_cases("demo")) {
    Timeline timeline = timeline_of(scene_of(example), member(example, "keys").text);
    for (Tick tick = 1; tick <= timeline.length(); ++tick) {
      const State state = state_of(timeline.at(tick));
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
