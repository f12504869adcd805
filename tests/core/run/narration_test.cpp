#include "core/run/narration.hpp"

#include <gmock/gmock.h>
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

/// The phases of a script's last tick, a line each.
std::string story(const Scene& scene, std::string_view script) {
  Timeline timeline = timeline_of(scene, script);
  const TickRecord record = timeline.record(timeline.length());
  std::string lines = "\n";
  for (const Phase& phase : record.log.phases)
    lines += phase_title(phase) + ": " + phase_text(phase, record) + "\n";
  return lines;
}

TEST(Narration, TellsAKickAtTheEdge) {
  EXPECT_EQ(story(demo_scene({"player.position=600,140", "ball.position=620,150"}), "R"), R"(
Input: Right is held
Move: player x 600 → 610
Border: player is inside
Project on X: overlap, 10 px
Project on Y: overlap, 16 px
Push: ball x 620 → 630
Border: past the right edge: ball x 630 → 624
Back off: player x 610 → 600
)");
}

TEST(Narration, TellsWhoMovedTogetherAndWhatStoppedThem) {
  const Scene scene = make_scene(R"("model": "swept", "step": 12.5)", R"(
      {"kind": "player", "position": [0, 0], "size": [10, 10]}, {"kind": "crate", "position": [13, 0], "size": [10, 10]},
      {"kind": "wall", "position": [27, 0], "size": [10, 10]})");
  EXPECT_EQ(story(scene, "R"), R"(
Input: Right is held
Sweep on X: player wants 12 px right (speed 12.5, carry 0)
Travel: player x 0 → 3
Meet: player meets crate, which joins the move
Travel: player and crate go 4 px right together
Blocked: crate meets wall with 5 px to go
)");
}

TEST(Narration, TellsWhyThePlayerWasNudged) {
  const Scene scene = make_scene(R"("model": "swept", "step": 3, "nudge": 4)", R"(
      {"kind": "player", "position": [0, 9], "size": [10, 10]}, {"kind": "wall", "position": [10, 0], "size": [10, 10]})");
  EXPECT_EQ(story(scene, "R"), R"(
Input: Right is held
Sweep on X: player wants 3 px right
Blocked: player meets wall with 3 px to go
Nudge: the way past wall is 1 px down: player y 9 → 10
Travel: player x 0 → 2
)");
}

TEST(Narration, TellsAJump) {
  const Scene scene = make_scene(R"("model": "platformer", "step": 3)",
                                 R"({"kind": "player", "position": [0, 390], "size": [10, 10]})");
  EXPECT_EQ(story(scene, "U"), R"(
Input: Up is held
Ground: player stands on the field's edge
Jump: player y speed becomes -8
Sweep on Y: player wants 8 px up
Travel: player y 390 → 382
)");
}

TEST(Narration, TellsWhyAJumpDidNotHappen) {
  const auto last_tick = [](std::string_view rules, std::string_view script) {
    return story(make_scene(R"("model": "platformer", "step": 10)" + std::string(rules), R"(
        {"kind": "player", "position": [0, 40], "size": [10, 10]}, {"kind": "wall", "position": [0, 50], "size": [15, 10]})"),
                 script);
  };
  using testing::HasSubstr;
  EXPECT_THAT(last_tick(R"(, "coyote": 2)", "R*3 J"),
              HasSubstr("No jump: left the ground 3 ticks ago; coyote is 2\n"));
  EXPECT_THAT(last_tick(R"(, "coyote": 3)", "R*3 J"), HasSubstr("in coyote time"));
  EXPECT_THAT(last_tick("", "J - J"), HasSubstr("No jump: it has jumped, and not landed since\n"));
  EXPECT_THAT(last_tick(R"(, "air_jumps": 1, "wall_jump": 2)", "J - J - J"),
              HasSubstr("no wall is beside it; no air jump is left"));
  EXPECT_THAT(last_tick(R"(, "jump_buffer": 2)", "J - J -*3"), HasSubstr("the buffered jump runs out"));
}

TEST(Narration, HasWordsForEveryKindOfPhaseAndEveryEventHasAPhase) {
  std::set<PhaseKind> kinds;
  for (unsigned seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const std::vector<Keys> keys = random.rich_keys(30);
    Timeline timeline(std::make_shared<const World>(seed < 150 ? random.scene(all_models[seed % 3])
                                                               : random.rich_scene(all_models[1 + seed % 2])),
                      {keys});
    for (Tick tick = 1; tick <= timeline.length(); ++tick) {
      const TickRecord record = timeline.record(tick);
      for (const Phase& phase : record.log.phases) {
        ASSERT_NE(phase_text(phase, record), "");
        ASSERT_EQ(find_phase_kind(name_of(phase.kind)), phase.kind);
        kinds.insert(phase.kind);
      }
      for (const Event& event : record.log.events) ASSERT_LT(event.phase, record.log.phases.size());
    }
  }
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(PhaseKind::friction) + 1);
}

}  // namespace
}  // namespace shadowbox
