// The files in tests/data/format-3 are as release 0.3.0 saved them. They must never be edited, and every
// later release must open them.
#include "core/formats/open_scene.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/platform/files.hpp"
#include "core/run/narration.hpp"
#include "core/scene/lessons.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/properties.hpp"
#include "core/sources/recording/recorded_run.hpp"
#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

const std::filesystem::path format_3_folder = real_path(SHADOWBOX_TEST_DATA "/format-3");

std::string format_3_path(const char* name) { return (format_3_folder / name).generic_string(); }
/// A scene holds the paths of its images as the system spells them.
std::string format_3_image(const char* name) { return (format_3_folder / name).string(); }
SceneFile format_3_file(const char* name) { return must(open_scene(format_3_path(name))).file; }
const Body& format_3_body(const Scene& scene, std::string_view name) {
  return scene.bodies[must(find_named_body(scene, name))];
}

TEST(Format3Files, SaveToTheSameBytes) {
  for (const char* name : {"scene.json", "run.json", "lesson.json"}) {
    const SceneFile file = format_3_file(name);
    EXPECT_EQ(scene_json(file.scene, format_3_folder, file.run), must(read_file(format_3_path(name))))
        << name;
  }
}

TEST(Format3Files, UseEveryRuleAndPropertyThatTheFormatBrought) {
  const Scene scene = format_3_file("scene.json").scene;
  for (const Parameter& rule : parameters())
    EXPECT_TRUE(rule.format != 3 || !rule.is_default(scene.rules)) << rule.key;
  for (const BodyProperty& property : body_properties()) {
    const auto uses_it = [&](const Body& body) { return !property.is_default(body); };
    EXPECT_TRUE(property.format != 3 || std::ranges::any_of(scene.bodies, uses_it)) << property.key;
  }
}

/// One scene, as it is saved and as it is exported.
class Format3Scene : public testing::TestWithParam<const char*> {
 protected:
  const Body& body(std::string_view name) const { return format_3_body(scene, name); }

  Scene scene = format_3_file(GetParam()).scene;
};

INSTANTIATE_TEST_SUITE_P(, Format3Scene, testing::Values("scene.json", "export.tmx", "export.tmj"),
                         [](const auto& each) {
                           return std::filesystem::path(each.param).extension().string().substr(1);
                         });

TEST_P(Format3Scene, HasItsTypes) {
  ASSERT_EQ(scene.types.size(), 5);
  const BodyType& cherry = scene.types[0];
  EXPECT_EQ(cherry.name, "Cherry");
  EXPECT_EQ(cherry.body.kind, Kind::pickup);
  EXPECT_EQ(cherry.body.shape, Shape::circle(8));
  EXPECT_EQ(cherry.body.art.image, format_3_image("tiles.png"));
  EXPECT_EQ(cherry.body.properties, (Properties{{"worth", "5"}, {"sweet", "true"}}));
  EXPECT_EQ(scene.types[1].body.shape.angle(), 300'000);
  EXPECT_TRUE(scene.types[2].has_position);
  EXPECT_EQ(scene.types[2].body.position, (Vec2{96, 64}));
  EXPECT_FALSE(scene.types[3].has_kind);
  EXPECT_FALSE(scene.types[4].has_shape);
  EXPECT_EQ(scene.types[4].body.unknown, (UnknownKeys{{"editor_tint", R"("red")"}}));
}

TEST_P(Format3Scene, ItsBodiesFollowOrOverrideTheirTypes) {
  EXPECT_EQ(cast_of({scene}), "wall pickup pickup hazard hazard wall one_way spring wall");
  EXPECT_EQ(body("cherry").type, "Cherry");
  EXPECT_EQ(body("cherry").shape, Shape::circle(8));
  EXPECT_EQ(body("prize").properties, (Properties{{"worth", "50"}, {"sweet", "true"}}));
  EXPECT_EQ(body("saw").position, (Vec2{130, 24}));
  EXPECT_EQ(body("saw").shape, Shape::box({12, 6}).turned(300'000));
  EXPECT_THAT(body("saw").path, ElementsAre(Vec2{0, -16}));
  EXPECT_EQ(body("saw").speed, 5000);
  EXPECT_EQ(body("still saw").shape, Shape::box({12, 6}));
  EXPECT_THAT(body("still saw").path, IsEmpty());
  EXPECT_THAT(corners(at_start(body("ramp"))),
              UnorderedElementsAre(Vec2{96, 80}, Vec2{112, 64}, Vec2{112, 80}));
  EXPECT_EQ(body("plank").position, (Vec2{16, 24}));
  EXPECT_EQ(body("plank").shape, Shape::box({24, 4}).turned(-123'456));
  EXPECT_EQ(body("pad").spring, 60'000);
  EXPECT_EQ(body("prize").copy_of, 1);
  EXPECT_TRUE(body("prize").renamed_copy);
}

TEST_P(Format3Scene, ItsAnimationsHaveTheirOwnImages) {
  const Animation run{
      Gait::run, {{{0, 0}, {24, 20}}, {{24, 0}, {48, 20}}}, 12, {format_3_image("run.png")}, {1, 4}};
  const Animation jump{Gait::jump,
                       {{{0, 0}, {16, 16}}, {{0, 0}, {16, 18}}},
                       6,
                       {format_3_image("jump-1.png"), format_3_image("jump-2.png")}};
  EXPECT_THAT(body("hero").art.animations, ElementsAre(run, jump));
}

TEST_P(Format3Scene, AUsersOwnNamesStayApartFromOurs) {
  EXPECT_EQ(scene.about.unknown, (UnknownKeys{{"author", R"("us")"}}));
  const Body& lift = body("lift");
  EXPECT_EQ(lift.speed, 20'000);
  EXPECT_EQ(lift.type, "");
  EXPECT_EQ(lift.properties, (Properties{{"speed", R"("slow")"}, {"type", R"("oak")"}, {"stops", "[1, 2]"}}));
  EXPECT_THAT(lift.unknown, UnorderedElementsAre(UnknownKey{"editor_note", R"("[draft]")"},
                                                 UnknownKey{"editor_group", "7"}));
}

TEST_P(Format3Scene, KeepsWhatTiledSaidOfItsMapAndTileset) {
  const Backdrop::Content& content = layers_of(scene.field);
  EXPECT_EQ(content.parallax_origin, (Vec2{80, 48}));
  EXPECT_EQ(content.tiled,
            fmt::format(
                R"({{"class": "Cave", "properties": [{{"name": "music", "type": "file", "value": "{}"}}]}})",
                format_3_path("sounds/cave.wav")));
  ASSERT_EQ(content.sheets.size(), 1);
  const Sheet& sheet = content.sheets[0];
  EXPECT_EQ(sheet.name, "Rock");
  EXPECT_THAT(sheet.tiled, HasSubstr(R"("class": "Stone")"));
  EXPECT_THAT(sheet.tiled, HasSubstr(R"("properties": [{"name": "hardness", "type": "int", "value": 7}])"));
  EXPECT_EQ(sheet.traits_at({0, 0}), (TileTraits{Role::wall}));
  EXPECT_EQ(sheet.traits_at({16, 0}), (TileTraits{Role::one_way, {{{}, Shape::box({16, 4})}}}));
  ASSERT_EQ(content.layers.size(), 3);
  EXPECT_EQ(content.layers[1].name, "Ground");
  EXPECT_EQ(content.layers[1].role, Role::ignore);
}

TEST(Format3Files, TheExportsAreKnownToBeUnchanged) {
  for (const char* name : {"export.tmx", "export.tmj"})
    EXPECT_TRUE(is_untouched_export(must(read_file(format_3_path(name))))) << name;
}

TEST(Format3Files, TheLessonHasItsTaskAndWords) {
  const SceneFile file = format_3_file("lesson.json");
  EXPECT_THAT(file.warnings, IsEmpty());
  EXPECT_EQ(file.scene.about.lesson,
            (Lesson{LabView::plot, LessonTask::gap, "Find the gap.", "That is a separating axis."}));
  EXPECT_THAT(lab_view_names, testing::IsSupersetOf({"line", "xy", "lamp", "plot", "axes", "steps",
                                                     "push_out", "motion", "code"}));
  EXPECT_THAT(task_names, testing::IsSupersetOf({"none", "overlap", "touch", "one_axis", "hidden_gap", "gap",
                                                 "normal_gap", "last_step", "least_push", "corner_gap",
                                                 "split", "tunnel", "code"}));
}

TEST(Format3Files, TheRunEditsTypedAndTurnedBodiesAndEndsAsItDid) {
  const SceneFile file = format_3_file("run.json");
  EXPECT_THAT(file.warnings, IsEmpty());
  const std::vector<RunEdit>& edits = file.run->log.edits;
  ASSERT_EQ(edits.size(), 2);
  EXPECT_EQ(edits[0].after, 5);
  EXPECT_EQ(edits[0].edit.changed.at(0).type, "Plank");
  EXPECT_EQ(edits[0].edit.changed.at(0).shape, Shape::box({24, 4}).turned(-200'000));
  EXPECT_EQ(edits[1].edit.changed.at(0).properties, (Properties{{"worth", "9"}, {"sweet", "true"}}));
  EXPECT_THAT(edits[1].placed, ElementsAre(Placement{1, {20, 60}}));
  const Outcome outcome{54, false, 0, {82, 51}, "01e9942f05ff1532"};
  EXPECT_EQ(file.run->outcome, outcome);
  Timeline run(std::make_shared<const World>(file.scene), file.run->log);
  EXPECT_EQ(outcome_of(run), outcome);
}

TEST(Format3Files, TheProjectFileOpensWholeAndSavesToTheSameBytes) {
  const Project project = must(project_to_change(format_3_path("game/level.tmx")));
  EXPECT_THAT(project.warnings, IsEmpty());
  EXPECT_THAT(names_in(project.allowed), UnorderedElementsAre("escape", "fall_through"));
  EXPECT_EQ(project.shapes, (CellShapes{{"Collisions:slope", {{0, 16}, {16, 0}, {16, 16}}}}));
  EXPECT_THAT(project.rules, Contains(RuleValue{find_parameter("jump_cut"), Parameter::absent}));
  EXPECT_EQ(project.types.at("torch").role, Role::ignore);
  EXPECT_EQ(project_json(project), must(read_file(format_3_path("game/shadowbox.project.json"))));
}

TEST(Format3Files, TheProjectsTypesGiveAMapItsHitboxesAndPatrols) {
  const Import level = must(import_map(format_3_path("game/level.tmx")));
  EXPECT_THAT(shapes(level, Kind::player), ElementsAre("18,122 12x22"));
  EXPECT_THAT(
      shapes(level, Kind::hazard),
      ElementsAre("65,136 45x8", "129,135 14x9", "(160,64)(176,64)(168,72)", "35,22 10x10", "176,32 16x16"));
  const Scene& scene = level.scene;
  EXPECT_THAT(format_3_body(scene, "slime").path, ElementsAre(Vec2{57, 0}, Vec2{-129, 0}, Vec2{}));
  EXPECT_EQ(format_3_body(scene, "slime").speed, 5000);
  EXPECT_THAT(format_3_body(scene, "bat").path, ElementsAre(Vec2{0, -48}));
  EXPECT_EQ(format_3_body(scene, "bee").shape, Shape::circle(10));
  EXPECT_THAT(format_3_body(scene, "bee").path, ElementsAre(Vec2{275, 0}, Vec2{-35, 0}, Vec2{}));
  EXPECT_THAT(format_3_body(scene, "spider").path, ElementsAre(Vec2{0, 96}, Vec2{0, -32}, Vec2{}));
}

TEST(Format3Files, TheSavedRunsOfALinkedGameOpenAsRecordings) {
  for (const auto& [name, is_won, x] : {std::tuple{"won.jsonl", true, 9.0}, {"lost.csv", false, -1.0}}) {
    SCOPED_TRACE(name);
    RecordedRun run(name, {});
    must(run.source().feed(must(read_file(format_3_path(name)))));
    must(run.source().finish());
    ASSERT_EQ(run.length(), 2);
    EXPECT_EQ(run.won(2), is_won);
    EXPECT_EQ(run.lost(2), !is_won);
    EXPECT_EQ(run.figures_at(2)->figure(1).position, (Point{x, 80}));
    EXPECT_NEAR(run.figures_at(2)->figure(2).angle, 28.6479, 0.0001);
  }
}

}  // namespace
}  // namespace shadowbox
