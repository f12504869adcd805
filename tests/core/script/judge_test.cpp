// The one judge of scripts and recordings, against a plain slow one and against the built-in rules.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/io/scene_file.hpp"
#include "core/sources/recording/recorded_run.hpp"
#include "tests/core/script/scripted.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

/// "tunnel 2 0", by the kind, the tick and the body. An overlap is of a pair.
using FaultSet = std::set<std::string>;

std::string fault_name(EventKind kind, Tick tick, BodyIndex body, BodyIndex other) {
  if (kind != EventKind::overlap) return fmt::format("{} {} {}", name_of(kind), tick, body);
  return fmt::format("overlap {} {} {}", tick, std::min(body, other), std::max(body, other));
}

FaultSet faults_in(RunReader& run) {
  FaultSet found;
  for (Tick tick = 1; tick <= run.length(); ++tick) {
    for (const Event& fault : run.faults_on(tick))
      found.insert(fault_name(fault.kind, tick, fault.body, fault.other));
  }
  return found;
}

/// What a logger would write of a run, judged as a recording over nothing but its field.
FaultSet faults_as_recorded(Timeline& run, EventMask allowed) {
  const World& world = *run.start();
  std::string text = "tick,name,x,y,w,h,kind,gone,lost,keys\n";
  for (Tick tick = 0; tick <= run.length(); ++tick) {
    const SnapshotPtr now = run.at(tick);
    for (BodyIndex body = 0; body < world.scene().bodies.size(); ++body) {
      const Rect box = now->bounds(body);
      text += fmt::format("{},b{},{},{},{},{},{},{},{},{}\n", tick, body, box.min.x, box.min.y, box.size().x,
                          box.size().y, world.body(body).one_way ? "one_way" : name_of(world.body(body).kind),
                          now->is_gone(body), now->lost && body == world.player(),
                          run.keys(tick).down ? "D" : "");
    }
  }
  RecordedRun recorded(
      "r", {.over = std::make_shared<const Scene>(Scene{.field = world.scene().field}), .allowed = allowed});
  must(recorded.source().feed(text));
  must(recorded.source().finish());
  return faults_in(recorded);
}

/// For one box among boxes that stand still, all at whole pixels. It walks each route in small steps.
void judge_slowly(const World& world, Tick tick, const Box& from, const Box& to, FaultSet& found) {
  const Vec2 move = to.min - from.min;
  const auto depth = [](const Rect& a, const Box& b) {
    return std::min({a.max.x - b.min.x, b.max.x - a.min.x, a.max.y - b.min.y, b.max.y - a.min.y});
  };
  std::array<bool, 3> blocked{};
  for (const BodyIndex index : world.walls()) {
    const Box wall = world.bounds(index);
    const auto is_over = [&](const Box& box) { return box.min.x < wall.max.x && wall.min.x < box.max.x; };
    if (world.is_one_way(index)) {
      if (is_over(from) && is_over(to) && from.max.y == wall.min.y && to.max.y > wall.min.y)
        found.insert(fault_name(EventKind::fall_through, tick, 0, index));
      continue;
    }
    const double first = std::max(depth(to_rect(at_start(world.body(0)).bounds()), wall), 0.0);
    const double before = depth(to_rect(from), wall);
    const double after = depth(to_rect(to), wall);
    if ((before <= 0 && after > 0) || (before <= first && after > first))
      found.insert(fault_name(EventKind::overlap, tick, 0, index));
    constexpr int steps = 840;
    for (int step = 0; step <= steps && before <= 0 && after <= 0; ++step) {
      const Point part = to_point(move) * (static_cast<double>(step) / steps);
      const auto hits = [&](Point by) {
        return depth({to_point(from.min) + by, to_point(from.max) + by}, wall) > 0.01;
      };
      blocked[0] = blocked[0] || hits(part);
      blocked[1] = blocked[1] || hits({part.x, 0}) || hits({to_point(move).x, part.y});
      blocked[2] = blocked[2] || hits({0, part.y}) || hits({part.x, to_point(move).y});
    }
  }
  if (blocked[0] && blocked[1] && blocked[2]) found.insert(fault_name(EventKind::tunnel, tick, 0, no_body));
  if (contains(world.field(), from) && !contains(world.field(), to))
    found.insert(fault_name(EventKind::escape, tick, 0, no_body));
}

using OneJudge = Scripted;

TEST_F(OneJudge, AScriptItsRecordingAndASlowJudgeAgree) {
  std::map<std::string, int> seen;
  for (unsigned seed = 0; seed < 120; ++seed) {
    Random random(seed);
    bodies = R"({"kind": "player", "position": [44, 16], "size": [4, 4]})";
    for (int wall = 0; wall < 7; ++wall)
      bodies += fmt::format(R"(, {{"kind": "wall", "position": [{}, {}], "size": [{}, {}], "one_way": {}}})",
                            2 * random.between(10, 30), 4 * random.between(0, 8), 2 * random.between(1, 9),
                            2 * random.between(1, 4), random.one_in(3));
    std::string places;
    for (int tick = 0; tick < 8; ++tick)
      places += fmt::format("{{{}, {}}}, ", 2 * random.between(14, 30), 4 * random.between(-1, 9));
    Timeline run = play("local n, places = 0, {" + places + "}\n" +
                            in_tick("n = n + 1 game.player.x, game.player.y = table.unpack(places[n])"),
                        "-*8");
    FaultSet truth;
    for (Tick tick = 1; tick <= 8; ++tick)
      judge_slowly(*run.start(), tick, run.at(tick - 1)->placed(0).bounds(), run.at(tick)->placed(0).bounds(),
                   truth);
    ASSERT_EQ(faults_in(run), truth) << "seed " << seed;
    ASSERT_EQ(faults_as_recorded(run, mask_of(EventKind::teleport)), truth) << "seed " << seed;
    for (const std::string& fault : truth) ++seen[fault.substr(0, fault.find(' '))];
  }
  for (const char* kind : {"overlap", "tunnel", "escape", "fall_through"}) EXPECT_GT(seen[kind], 5) << kind;
}

TEST_F(OneJudge, OrdinaryPlayOfRulesThatHaveNoFaultsRaisesNoAlarm) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    std::string level =
        R"({"kind": "player", "position": [20, 20], "size": [12, 16]}, {"kind": "crate", "position": [60, 20], "size": [16, 16]},
        {"kind": "wall", "position": [0, 150], "size": [120, 10]})";
    for (int part = 0; part < 8; ++part)
      level += fmt::format(R"(, {{"kind": "wall", "position": [{}, {}], "size": [{}, 4], "one_way": {}{}}})",
                           30 * part, random.between(70, 140), random.between(8, 28), random.one_in(2),
                           part == 7 ? R"(, "path": [[0, -40]], "speed": 0.7)" : "");
    Timeline run(
        std::make_shared<const World>(
            must(
                parse_scene(fmt::format(
                    R"({{"version": 3, "field": {{"size": [260, 200]}}, "bodies": [{}], "rules": {{"model": "platformer", "step": 2.3,
                         "acceleration": 0.3, "jump": 7, "drop_through": true, "pit": true}}}})",
                    level)))
                .scene),
        {random.rich_keys(300)});
    run.compute_to(max_ticks);
    ASSERT_THAT(faults_as_recorded(run, 0), testing::IsEmpty()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace shadowbox
