#include <map>
#include <set>
#include <sstream>

#include "core/io/files.hpp"
#include "core/io/json_writer.hpp"
#include "core/io/scene_file.hpp"
#include "core/sim/narration.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

std::vector<Json> read_cases(const std::string& name) {
  std::istringstream lines(must(read_file(std::string(SHADOWBOX_TEST_DATA) + "/cases/" + name + ".jsonl")));
  std::vector<Json> cases;
  for (std::string line; std::getline(lines, line);) cases.push_back(must(parse_json(line)).root);
  return cases;
}

const Json& member(const Json& object, std::string_view key) {
  return object.items.at(
      static_cast<std::size_t>(std::ranges::find(object.items, key, &Json::key) - object.items.begin()));
}

Scene scene_of(const Json& example) { return must(parse_scene(json_text(member(example, "scene")))).scene; }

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

/// Everything that a plain breadth-first search finds in a small scene.
struct Explored {
  std::set<std::uint64_t> positions;
  std::map<std::string, std::string> faults;
  std::string ticks_to_win = "null";
};

std::vector<std::int32_t> key_of(const State& state) {
  std::vector<std::int32_t> key{static_cast<std::int32_t>(state.facing), state.ground};
  for (const Mover& mover : state.movers) {
    for (const Vec2 part : {mover.position, mover.velocity, mover.carry})
      key.insert(key.end(), {part.x, part.y});
  }
  return key;
}

Explored explore(const World& world) {
  Explored found;
  Ticker ticker;
  TickLog log;
  std::vector<std::pair<State, int>> queue{{world.start(), 0}};
  std::set seen{key_of(world.start())};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [from, depth] = queue[next];
    found.positions.insert(digest(from));
    if (found.ticks_to_win == "null" && ticker.won(world, from)) found.ticks_to_win = std::to_string(depth);
    for (unsigned bits = 0; bits < 16; ++bits) {
      State state = from;
      ticker.tick(world, state, {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0},
                  &log);
      for (const Event& event : log.events) {
        if (is_fault(event.kind)) found.faults.emplace(name_of(event.kind), std::to_string(depth + 1));
      }
      if (seen.insert(key_of(state)).second) queue.emplace_back(state, depth + 1);
    }
  }
  return found;
}

TEST(Cases, SmallScenesHaveTheKnownPositionsFaultsAndWins) {
  int explored = 0;
  for (const Json& example : read_cases("explore")) {
    if (std::stoi(member(example, "positions").text) > 10'000) continue;
    SCOPED_TRACE(member(example, "name").text);
    const Explored found = explore(World(scene_of(example)));
    std::map<std::string, std::string> faults;
    for (const Json& fault : member(example, "faults").items) faults[fault.key] = fault.text;
    EXPECT_EQ(std::to_string(found.positions.size()), member(example, "positions").text);
    EXPECT_EQ(found.faults, faults);
    EXPECT_EQ(found.ticks_to_win, member(example, "ticks_to_win").text);
    ++explored;
  }
  EXPECT_EQ(explored, 8);
}

}  // namespace
}  // namespace shadowbox
