#include "core/formats/level/subjects.hpp"
#include "core/formats/write_guard.hpp"
#include "core/scene/speeds.hpp"
#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

class ProjectFile : public MapFiles {
 protected:
  Result<Import> with(std::string_view project, const ImportOptions& options = {}) const {
    folder.write("shadowbox.project.json", project);
    return attempt("levels/a/m.tmx",
                   tmx(R"(<objectgroup><object type="Solid" y="100" width="320" height="16"/>
      <object type="Goo" x="99" width="9" height="9"/><object type="Coin" x="50" width="9" height="9"/>
      <object type="Player" x="10" y="70" width="20" height="30"/></objectgroup>)"),
                   options);
  }
};

TEST_F(ProjectFile, ItsRolesCorrectTheGuessesUnlessItSaysNotToGuess) {
  EXPECT_EQ(cast_of(must(with(R"({"roles": {"Goo": "hazard"}})"))), "wall hazard pickup");
  EXPECT_EQ(cast_of(must(with(R"({"roles": {"goo": "one-way", "Coin": null}})"))), "wall one_way");
  EXPECT_EQ(cast_of(must(with(R"({"roles": {"Goo": "hazard"}, "guess": false})"))), "hazard");
}

TEST_F(ProjectFile, FlagsOverrideIt) {
  ImportOptions options = with_roles({"Goo=ladder"});
  EXPECT_EQ(cast_of(must(with(R"({"roles": {"Goo": "hazard"}})", options))), "ladder");
  options.guess = true;
  EXPECT_EQ(cast_of(must(with(R"({"guess": false})", options))), "wall ladder pickup");
}

TEST_F(ProjectFile, ItGivesThePlayersSizeAndPlaceAndTheRules) {
  const Import imported =
      must(with(R"({"player_size": [12, 22], "rules": {"model": "platformer", "jump": 6.5}})"));
  EXPECT_THAT(shapes(imported, Kind::player), ElementsAre("14,78 12x22"));
  EXPECT_EQ(imported.scene.rules.jump.fine(), 65'000);
  EXPECT_THAT(shapes(must(with(R"({"starts": {"levels/a/m.tmx": [200, 7]}})")), Kind::player),
              ElementsAre("200,7 20x30"));
}

TEST_F(ProjectFile, NullTurnsARuleOffAndItStaysOffWhenSaved) {
  const Rules rules = fixture("null/l.tmx").scene.rules;
  EXPECT_FALSE(rules.acceleration || rules.jump_cut);
  EXPECT_TRUE(rules.deceleration);

  const std::string text =
      R"({"rules": {"model": "platformer", "coyote": null, "Pit": null, "climb": null, "step": null}})";
  const Rules others = must(with(text)).scene.rules;
  EXPECT_TRUE(others.coyote == 0 && !others.pit && !others.climb);
  EXPECT_EQ(others.step, must(with(R"({"rules": {"model": "platformer"}})")).scene.rules.step);
  EXPECT_EQ(must(with(project_json(must(parse_project(text, "p"))))).scene.rules, others);
}

TEST_F(ProjectFile, TheNearestCountsAndABrokenOneIsAnErrorThatNamesIt) {
  for (const char* broken :
       {"{", "[]", "", R"({"roles": {"Goo": "lava"}})", R"({"roles": 3})", R"({"player_size": [0, 1]})",
        R"({"rules": {"jump": -1}})", R"({"guess": "perhaps"})"})
    EXPECT_THAT(refusal(with(broken)), HasSubstr("shadowbox.project.json: ")) << broken;
  folder.write("levels/shadowbox.project.json", R"({"roles": {"Goo": "goal"}})");
  EXPECT_EQ(cast_of(must(with("{"))), "wall goal pickup");
}

TEST_F(ProjectFile, SavingKeepsWhatIsUnknownAndNeverDropsComments) {
  const Project project =
      must(parse_project(R"({"mine": [1], "rules": {"theirs": 2}})", folder / "shadowbox.project.json"));
  must(save_project(project));
  EXPECT_THAT(folder.read("shadowbox.project.json"), testing::AllOf(HasSubstr("mine"), HasSubstr("theirs")));
  EXPECT_THAT(refusal(save_project(must(parse_project("// why\n{}", project.path)))), HasSubstr("comments"));
  EXPECT_THAT(refusal(save_scene(project.path, demo_scene())), HasSubstr("not replaced"));
}

TEST_F(ProjectFile, OnlyTheVersionThatWasReadIsReplaced) {
  folder.write(project_file_name, "{}");
  Project project = must(project_to_change(folder / "m.tmx"));
  project.guess = false;
  must(save_project(project));
  project = must(project_to_change(folder / "m.tmx"));
  folder.write(project_file_name, R"({"mine": 1})");
  EXPECT_THAT(refusal(save_project(project)), HasSubstr("not replaced"));
  EXPECT_EQ(folder.read(project_file_name), R"({"mine": 1})");
}

TEST(TilesByNumber, WhatIsTypedBecomesASubject) {
  EXPECT_EQ(must(tiles_subject("3-7, 12")), "#3-7,12");
  EXPECT_EQ(must(tiles_subject("Ground: #3")), "Ground:#3");
  EXPECT_THAT(refusal(tiles_subject("walls")), HasSubstr("expected tiles' numbers"));
}

}  // namespace
}  // namespace shadowbox
