#include "core/run/narration.hpp"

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

TEST(Narration, HasWordsForEveryKindOfPhaseAndEveryEventHasAPhase) {
  std::set<PhaseKind> kinds;
  for (unsigned seed = 0; seed < 240; ++seed) {
    Random random(seed);
    Timeline timeline(std::make_shared<const World>(random.scene(all_models[seed % 3])), {random.keys(30)});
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
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(PhaseKind::halt) + 1);
}

}  // namespace
}  // namespace shadowbox
