#include "assets/assets.hpp"
#include "core/formats/open_scene.hpp"
#include "core/formats/stress_scene.hpp"
#include "core/run/narration.hpp"
#include "core/search/proofs.hpp"
#include "editor/document/problems.hpp"
#include "editor/document/sprites.hpp"
#include "tests/support/temp_folder.hpp"

#include <stb_image_write.h>

#include <gmock/gmock.h>
#include <algorithm>
#include <memory>

namespace shadowbox {
namespace {

using testing::HasSubstr;

Scene preset_scene(std::string_view name) {
  return must(open_scene("builtin:" + std::string(name))).file.scene;
}

TEST(Presets, HaveNoProblemsAndAreSavedAsTheEditorSaves) {
  ImageStore images;
  for (const Preset& preset : presets()) {
    const std::string name(preset.name);
    const Scene scene = preset_scene(name);
    EXPECT_TRUE(find_problems(scene, images).empty()) << name;
    if (name == stress_name) continue;  // It is generated, and has no file.
    EXPECT_EQ(scene_json(scene), asset((preset.group == "Levels" ? "levels/" : "presets/") + name + ".json"));
    EXPECT_NE(scene.about.note, "") << name;
    EXPECT_TRUE(scene.about.next.empty() || open_scene(scene.about.next)) << name;
  }
}

TEST(Presets, EachLevelIsWonOnTheLastTickOfItsScript) {
  int levels = 0;
  for (const Preset& preset : presets()) {
    if (preset.group != "Levels") continue;
    Timeline timeline = timeline_of(preset_scene(preset.name), preset.about.script);
    timeline.compute_to(max_ticks);
    for (Tick tick = 0; tick <= timeline.length(); ++tick)
      ASSERT_EQ(timeline.won(tick), tick == timeline.length()) << preset.name;
    ++levels;
  }
  EXPECT_GE(levels, 14);
}

TEST(Presets, SolveWinsEachLevel) {
  for (const Preset& preset : presets()) {
    if (preset.group != "Levels") continue;
    const auto world = std::make_shared<const World>(preset_scene(preset.name));
    const Findings found = solve(*world, {}, Win::any);
    ASSERT_TRUE(found.win) << preset.name;
    Timeline timeline(world, {found.win->keys});
    timeline.compute_to(max_ticks);
    EXPECT_TRUE(timeline.won(timeline.length())) << preset.name;
  }
}

TEST(Presets, TheStressSceneHasAsManyBodiesAsItsNameSays) {
  ImageStore images;
  for (const int count : {1, 100, 2345}) {
    const Scene scene = preset_scene("stress-" + std::to_string(count));
    EXPECT_EQ(scene.bodies.size(), count);
    EXPECT_EQ(World(scene).drifters().size(), count / 20);
    EXPECT_TRUE(find_problems(scene, images).empty());
  }
  EXPECT_THAT(refusal(open_scene("stress-0")), HasSubstr("the nearest preset is stress"));
}

TEST(Presets, EachLessonEndsOnWhatItsNotePromises) {
  const std::vector<std::pair<std::string, std::string>> moments{
      {"classic", "overlap, 16 px"},
      {"touching", "only touching, so no hit"},
      {"tunnelling", "player x 130 → 166"},
      {"pinned", "player x 610 → 600"},
      {"thin-wall", "player x 280 → 310"},
      {"tile-seams", "player meets wall5 with 5 px to go"},
      {"crate-row", "crate3 meets wall with 4 px to go"},
      {"corner-nudge", "the way past wall is 5 px down: player y 219 → 220"},
      {"speeding-up", "player turns round: x speed 1.25 → 1"},
      {"jump-cut", "jump is let go: y speed -7.5 → -3"},
      {"coyote", "left the ground 8 ticks ago; coyote is 3"},
      {"jump-buffer", "player y speed becomes -9; jump buffered 5 ticks ago"},
      {"double-jump", "player y speed becomes -9; 0 air jumps left"},
      {"wall-jump", "player jumps off right wall at (-4, -9)"},
      {"ladder", "player climbs ladder, which counts as standing"},
      {"drop-through", "player meets ramp with 7 px to go"},
      {"spikes", "player touches spikes at (209, 290): the run is lost"},
      {"door", "door opens, since key was the last that it needed"},
      {"spring", "spring launches player: y speed becomes -13"},
      {"lift", "player is carried 2 px right by lift"},
      {"crush", "player is crushed between lift and ceiling: the run is lost"},
      {"circle", "player x 186 → 188"},
      {"kick", "player kicks ball along the normal (0.87, 0.5): velocity (0, 0) → (5.21, 2.98)"},
      {"bounce", "ball bounces off ramp about the normal (0.45, -0.89): velocity (0, 10) → (7, -4)"}};
  for (const auto& [name, text] : moments) {
    const Scene scene = preset_scene(name);
    Timeline timeline = timeline_of(scene, scene.about.script);
    const TickRecord record = timeline.record(timeline.length());
    const auto phase = find_phase(record.log, find_phase_kind(scene.about.script_phase).value());
    EXPECT_EQ(phase ? phase_text(record.log.phases[*phase], record) : "no such phase", text);
  }
  Timeline slopes = timeline_of(preset_scene("slopes"), preset_scene("slopes").about.script);
  const SnapshotPtr held = slopes.at(slopes.length());
  const Snapshot& end = *held;
  EXPECT_EQ(position_of(end, "player").y + 30, position_of(end, "plank").y);
}

TEST(Presets, TheDemoIsTheOriginals) {
  Scene scene = preset_scene("classic");
  const Body label = scene.bodies.at(2);
  EXPECT_EQ(label, (Body{.id = 3,
                         .name = "greeting",
                         .kind = Kind::label,
                         .position = {100, 100},
                         .text = "hello,the world!",
                         .font_size = 28}));
  scene.bodies.pop_back();
  EXPECT_EQ(scene.bodies, demo_scene().bodies);
  EXPECT_EQ(scene.rules, demo_scene().rules);
}

TEST(Art, TheOriginalsSheetsCanBeDescribed) {
  const Scene scene = make_scene(R"("model": "classic", "step": 10)", R"(
      {"kind": "player", "position": [0, 0], "size": [20, 30], "art": {"image": "player.bmp",
       "down": [[10, 100, 20, 30], [10, 250, 20, 30], [10, 300, 20, 30]],
       "right": [[310, 100, 20, 30], [310, 250, 20, 30], [310, 300, 20, 30]]}},
      {"kind": "ball", "position": [0, 0], "size": [16, 16],
       "art": {"image": "ball.bmp", "colour_key": [255, 0, 255], "frames": [[0, 0, 16, 16], [0, 16, 16, 16]]}})");
  const auto corner = [&](std::size_t body, Pose pose) {
    return frame_rect(art_of(scene.bodies[body]), scene.bodies[body].kind, pose, {}).min;
  };
  EXPECT_EQ(corner(0, {Facing::down, false, 1}), (Vec2{10, 100}));
  EXPECT_EQ(corner(0, {Facing::right, true, 0}), (Vec2{310, 250}));
  EXPECT_EQ(corner(0, {Facing::right, true, 1}), (Vec2{310, 300}));
  EXPECT_EQ(corner(1, {Facing::right, false, 1}), (Vec2{0, 16}));
  EXPECT_EQ(scene.bodies[1].art.color_key, (Color{255, 0, 255}));
}

TEST(Art, PngBmpAndJpegLoadWithAColourKey) {
  const TempFolder folder;
  Image image{{32, 16}, std::vector<Color>(512, {255, 0, 255})};
  std::fill_n(image.pixels.begin(), 256, Color{200, 200, 200});
  must(save_png(folder / "a.png", image));
  stbi_write_bmp((folder / "a.bmp").string().c_str(), 32, 16, 4, image.pixels.data());
  stbi_write_jpg((folder / "a.jpg").string().c_str(), 32, 16, 4, image.pixels.data(), 95);
  ImageStore images;
  for (const char* name : {"a.png", "a.bmp", "a.jpg"}) {
    const auto loaded = images.find((folder / name).string(), Color{255, 0, 255});
    ASSERT_NE(loaded, nullptr) << name;
    EXPECT_EQ(loaded->at({5, 2}).a, 255) << name;
    EXPECT_EQ(loaded->at({5, 13}).a, 0) << name;
  }
}

TEST(Art, AnOversizedOrDamagedImageIsRefusedByName) {
  const TempFolder folder;
  must(save_png(folder / "wide.png", {{16385, 1}, std::vector<Color>(16385)}));
  ImageStore images;
  EXPECT_THAT(refusal(images.size_of((folder / "wide.png").string())),
              HasSubstr("wide.png: 16385x1 is over the limit of 16,384"));
  const std::string cut = folder.write("cut.png", asset("sprites/pitch.png").substr(0, 2000)).string();
  EXPECT_EQ(images.find(cut), nullptr);
  EXPECT_THAT(refusal(images.size_of(cut)), HasSubstr("cut.png: the image is damaged"));
}

}  // namespace
}  // namespace shadowbox
