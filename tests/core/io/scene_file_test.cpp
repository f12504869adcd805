#include "core/io/saving.hpp"
#include "tests/support/random.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view classic = R"("model": "classic", "step": 10)";

std::string refusal_of_body(std::string_view body) { return refusal(parse_scene(scene_text(classic, body))); }
std::string refusal_of_rules(std::string_view rules) { return refusal(parse_scene(scene_text(rules, ""))); }

TEST(SceneFile, SavesOneBodyALine) {
  EXPECT_EQ(scene_json(demo_scene()), R"({
  "version": 3,
  "field": {"size": [640, 480]},
  "rules": {"model": "classic", "step": 10, "tick_rate": 10},
  "bodies": [
    {"name": "player", "kind": "player", "position": [0, 0], "size": [20, 30], "facing": "right"},
    {"name": "ball", "kind": "ball", "position": [150, 150], "size": [16, 16]}
  ]
}
)");
}

TEST(SceneFile, AnySceneComesBackWhole) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Scene scene = Random(seed).scene(all_models[seed % 3]);
    scene.about = {"名前 \"%s\" \\ \t", "two\nlines", "R*3", "move", "builtin:classic"};
    scene.bodies[0].hidden = scene.bodies[1].locked = true;
    scene.bodies[1].art = {std::filesystem::path("/art/é.png").make_preferred().string(),
                           Color{255, 0, 255},
                           {{{{1, 2}, {4, 6}}}, {{{0, 0}, {9, 9}}, Facing::up}},
                           {-1, 2},
                           Vec2{5, 6},
                           false};
    ASSERT_EQ(must(parse_scene(scene_json(scene, "/levels"), "/levels")).scene, scene);
  }
}

TEST(SceneFile, TakesWhatPeopleType) {
  const SceneFile file =
      must(parse_scene("\xEF\xBB\xBF// The demo\r\n"
                       R"({
      "Bodies": [{"KIND": "Player", "size": ["20", 30.0], "position": [0, -0], "one_way": False,},
                 /* the "ball" */ {"position": [1.5e2, " 150"], "kind": "ball", "size": [16, 16,], "name": null},],
      "rules": {"Step": "10", "model": "CLASSIC"}, "field": {"size": [640, 480]}, "version": "1",
  })"));
  EXPECT_EQ(file.scene, demo_scene());
  EXPECT_TRUE(file.had_comments);
  EXPECT_THAT(file.warnings, ElementsAre());
}

TEST(SceneFile, CommentMarksInTextStayText) {
  const SceneFile file = must(parse_scene(
      scene_text(classic, R"({"kind": "label", "position": [0, 0], "text": "a // \" /* True,]"})")));
  EXPECT_EQ(file.scene.bodies[0].text, "a // \" /* True,]");
  EXPECT_FALSE(file.had_comments);
}

TEST(SceneFile, ReadsUtf16InEitherOrderWithOrWithoutAMark) {
  const std::u16string text =
      uR"({"name": "é足😀", "field": {"size": [9, 9]}, "rules": {"model": "swept", "step": 1}, "bodies": []})";
  for (int form = 0; form < 4; ++form) {
    std::string bytes;
    for (const char16_t unit : (form < 2 ? u"\uFEFF" : u"") + text) {
      bytes += {static_cast<char>(form % 2 == 0 ? unit : unit >> 8),
                static_cast<char>(form % 2 == 0 ? unit >> 8 : unit)};
    }
    EXPECT_EQ(must(parse_scene(bytes)).scene.about.name, "é足😀");
  }
}

TEST(SceneFile, HoldsFourDecimalsExactly) {
  EXPECT_EQ(make_scene(R"("model": "swept", "step": 0.29)", "").rules.step, hundredths(29));
  EXPECT_EQ(make_scene(R"("model": "swept", "step": 0.30000001192092896)", "").rules.step, hundredths(30));
  EXPECT_EQ(make_scene(R"("model": "swept", "step": 12.300000190734863)", "").rules.step.fine(), 123'000);
  const Rules fine =
      make_scene(R"("model": "swept", "step": 1.2345, "acceleration": 0.08330000191926956)", "").rules;
  EXPECT_EQ(std::tuple(fine.step.fine(), fine.acceleration), std::tuple(12345, 833));
  EXPECT_THAT(refusal_of_rules(R"("model": "swept", "step": 0.12345)"), HasSubstr("at most four decimals"));
}

TEST(SceneFile, UnnamedBodiesGetNamesThatNoOtherHas) {
  const Scene scene =
      make_scene(classic, R"({"kind": "label", "position": [0, 0]}, {"kind": "label", "position": [0, 0]},
                                             {"kind": "label", "position": [0, 0], "name": "label2"})");
  EXPECT_EQ(scene.bodies[0].name, "label");
  EXPECT_EQ(scene.bodies[1].name, "label3");
}

TEST(SceneFile, UnknownKeysGetAWarningAndSurviveASave) {
  const SceneFile file =
      must(parse_scene(R"({"author": {"id": 1.50, "tags": ["a", null]}, "field": {"size": [9, 9], "x": 1},
      "rules": {"model": "swept", "step": 1, "gravty": 2},
      "bodies": [{"kind": "ball", "position": [0, 0], "size": [1, 1], "Velocty": [1, 2], "art": {"glow": true}}]})"));
  EXPECT_EQ(file.warnings.size(), 5);
  EXPECT_THAT(
      file.warnings,
      testing::Contains(
          R"(bodies[0]: unknown key "Velocty" is kept but not used; the nearest known key is "velocity")"));
  const std::string saved = scene_json(file.scene);
  EXPECT_THAT(saved, HasSubstr(R"("author": {"id": 1.50, "tags": ["a", null]})"));
  EXPECT_EQ(must(parse_scene(saved)).scene, file.scene);
}

TEST(SceneFile, ABadBodyIsRefusedWithThePlaceWhatWasFoundAndWhatWasExpected) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("kind": "bal", "size": [1, 1])",
       R"(bodies[0].kind: found "bal", expected player, ball, crate, wall, goal, label, hazard, pickup, ladder or decoration)"},
      {R"("kind": "ball", "size": [0, 1])",
       R"(bodies[0].size[0]: found "0", expected a whole number from 1 to 1000000)"},
      {R"("kind": "ball", "size": [1, 2.5])", R"(bodies[0].size[1]: found "2.5", expected a whole number)"},
      {R"("kind": "ball", "size": [1, "nan"])", R"(bodies[0].size[1]: found "nan")"},
      {R"("kind": "ball", "size": [1, 1, 1])",
       "bodies[0].size: found a list of 3 values, expected [width, height]"},
      {R"("kind": "ball", "sise": [1, 1])",
       R"(bodies[0].size: found nothing, expected size, points or diameter (is "sise" a typo)"},
      {R"("kind": "ball", "size": [1, 1], "Size": [2, 2])", "bodies[0].size: found this key twice"},
      {R"("kind": "ball", "size": [1, 1], "points": [])", "bodies[0].points: found both size and points"},
      {R"("kind": "wall", "size": [1, 1], "velocity": [1, 0])", "bodies[0].velocity: found it on a wall"},
      {R"("kind": "ball", "size": [1, 1], "velocity": [1000001, 0])",
       "bodies[0].velocity[0]: found \"1000001\""},
      {R"("kind": "goal", "size": [1, 1], "accepts": "wall")", "expected player, ball or crate"},
      {R"("kind": "wall", "points": [[0, 0], [9, 0], [2, 2], [0, 9]])",
       "bodies[0].points: the polygon is not convex"},
      {R"("kind": "ball", "size": [1, 1], "art": {"color_key": "pink"})",
       "bodies[0].art.color_key: found \"pink\""},
  };
  for (const auto& [body, expected] : cases) {
    EXPECT_THAT(refusal_of_body(R"({"position": [0, 0], )" + body + "}"), HasSubstr(expected));
  }
  EXPECT_EQ(refusal_of_body("7"), "bodies[0]: found 7, expected an object");
  const std::string twin = R"({"kind": "label", "position": [0, 0], "name": "a"})";
  EXPECT_THAT(refusal_of_body(twin + "," + twin),
              HasSubstr(R"(bodies[1].name: found "a", which bodies[0] has too)"));
}

TEST(SceneFile, RulesBeyondTheirLimitsAreRefusedByName) {
  for (const std::string rule : {"tick_rate\": 0", "tick_rate\": 1001", "nudge\": 65", "gravity\": -1",
                                 "push_limit\": -1", "diagonal\": 2"}) {
    EXPECT_THAT(refusal_of_rules(R"("model": "swept", "step": 1, ")" + rule),
                testing::StartsWith("rules." + rule.substr(0, rule.find('"')) + ": found"));
  }
  EXPECT_THAT(refusal_of_rules(R"("model": "swept", "step": 0)"), HasSubstr("rules.step"));
  EXPECT_THAT(refusal_of_rules(R"("model": "swept")"), HasSubstr("rules.step: found nothing"));
  EXPECT_EQ(refusal_of_rules(R"("model": "swept", "step": 1001, "nudge": 1)"),
            "rules: step: found 1001, expected at most 1000 while nudge is above 0");
}

TEST(SceneFile, BrokenTextIsRefusedWithItsLineAndColumn) {
  EXPECT_EQ(refusal(parse_scene("{\n  \"é\": [1 2]\n}")),
            "line 2, column 11: unexpected number literal; expected ']', in `\"é\": [1 2]`");
  EXPECT_THAT(
      refusal(parse_scene("[NaN]")),
      HasSubstr("found a bare word, expected a number, text in quotes, true, false or null, in `[NaN]`"));
  EXPECT_THAT(refusal(parse_scene("{\"a\": [,]}")), HasSubstr("line 1, column 8"));
  EXPECT_THAT(refusal(parse_scene("{\"name\": \"caf\xE9\"}")),
              HasSubstr("line 1, column 14: found the byte 0xE9"));
  EXPECT_THAT(refusal(parse_scene("{ /* oops")), HasSubstr("never closed"));
  EXPECT_THAT(refusal(parse_scene("")), HasSubstr("empty file"));
  EXPECT_EQ(refusal(parse_scene("[]")), "the top level: found a list of 0 values, expected an object");
}

TEST(SceneFile, EveryCutOffFileIsRefused) {
  const std::string whole = scene_json(demo_scene());
  for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
    ASSERT_THAT(refusal(parse_scene(whole.substr(0, length))), testing::StartsWith("line "));
  }
}

TEST(SceneFile, ANewerVersionIsRefusedByNameWhateverElseItHolds) {
  EXPECT_EQ(refusal(parse_scene(R"({"bodies": [{"kind": "portal"}], "version": 4})")),
            "version: found version 4, from a newer Shadowbox; this one reads up to version 3");
}

TEST(SceneFile, OversizedInputIsRefusedByName) {
  EXPECT_THAT(refusal(parse_scene(std::string(65, '['))), HasSubstr("64 levels"));
  std::string zeros = "0";
  for (int i = 0; i < 21; ++i) zeros += "," + zeros;
  EXPECT_THAT(refusal(parse_scene("{\"x\": [" + zeros + "]}")), HasSubstr("2,000,000 values"));
  EXPECT_THAT(refusal_of_body(zeros), HasSubstr("1,000,000 bodies"));
  const TempFolder folder;
  std::filesystem::resize_file(folder.write("big.json", "{}"), max_file_bytes + 1);
  EXPECT_THAT(refusal(load_scene(folder / "big.json")),
              HasSubstr("big.json: the file is over the limit of 256 MiB"));
}

TEST(SceneFile, ImagePathsFollowTheFileWhenItIsMovedOrSavedElsewhere) {
  const TempFolder folder;
  folder.write(
      "old/场景.json",
      scene_text(classic, R"({"kind": "ball", "position": [0, 0], "size": [1, 1], "art": "art\\мяч.png"})"));
  std::filesystem::rename(folder / "old", folder / "new");
  const Scene scene = must(load_scene(folder / "new/场景.json")).scene;
  EXPECT_EQ(scene.bodies[0].art.image, folder / "new/art/мяч.png");
  folder.write("copy.json", must(checked_scene_json(scene, folder.path())));
  EXPECT_THAT(folder.read("copy.json"), HasSubstr(R"("image": "new/art/мяч.png")"));
}

TEST(SceneFile, ABadRunIsRefusedWithItsPlace) {
  const auto with_run = [](std::string_view run) {
    std::string text = scene_json(demo_scene());
    return refusal(parse_scene(text.insert(1, "\"run\": " + std::string(run) + ",")));
  };
  EXPECT_THAT(with_run(R"({"keys": "R X"})"), HasSubstr("run.keys: word 2"));
  EXPECT_THAT(with_run(R"({"keys": "R", "edits": [{"after": 2}]})"), HasSubstr("run.edits[0].after"));
  EXPECT_THAT(with_run(R"({"keys": "R", "edits": [{"after": 1, "place": {"bal": [1, 1]}}]})"),
              HasSubstr(R"(run.edits[0].place.bal: no body is named "bal"; the nearest is "ball")"));
}

}  // namespace
}  // namespace shadowbox
