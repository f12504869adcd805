#include "core/formats/open_scene.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/scene/settings.hpp"
#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

class WhatIsGuessed : public MapFiles {
 protected:
  Import with(
      std::string_view project, const ImportOptions& options = {},
      std::string_view player = R"(<object type="Player" x="10" y="70" width="20" height="30"/>)") const {
    folder.write("shadowbox.project.json", project);
    return load("m.tmx",
                tmx(fmt::format(R"(<objectgroup><object type="Solid" y="100" width="320" height="16"/>
      <object type="Exit" x="200" y="70" width="9" height="30"/>{}</objectgroup>)",
                                player)),
                options);
  }
  std::vector<std::string> after(const std::vector<std::string>& settings) const {
    Import imported = with("{}");
    must(apply_settings(settings, imported.scene));
    imported.contents.open_guesses.settle(settings, imported.scene);
    return imported.contents.open_guesses.parts(imported.scene);
  }
};

TEST_F(WhatIsGuessed, EachPartIsListedUntilTheUserGivesIt) {
  EXPECT_THAT(with("{}").contents.guessed, ElementsAre("rules", "walls", "player", "goal"));
  EXPECT_THAT(with(R"({"roles": {"Solid": "wall"}})").contents.guessed,
              ElementsAre("rules", "player", "goal"));
  EXPECT_THAT(with("{}", {.changes = {{"Exit", Role::goal}}}).contents.guessed,
              ElementsAre("rules", "walls", "player"));
  EXPECT_THAT(with("{}", with_roles({"Solid=wall", "Player=player", "Exit=goal"})).contents.guessed,
              ElementsAre("rules"));
}

TEST_F(WhatIsGuessed, ThePlayerNeedsAPlaceAndASize) {
  const auto is_guessed = [](const Import& imported) {
    return std::ranges::count(imported.contents.guessed, "player") > 0;
  };
  constexpr std::string_view point = R"(<object type="Hen" x="10" y="70"><point/></object>)";
  EXPECT_TRUE(is_guessed(with(R"({"roles": {"Hen": "player"}})", {}, point)));
  EXPECT_FALSE(is_guessed(with(R"({"roles": {"Hen": "player"}, "player_size": [8, 8]})", {}, point)));
  EXPECT_TRUE(is_guessed(with(R"({"player_size": [8, 8]})", {}, "")));
  EXPECT_FALSE(is_guessed(with(R"({"player_size": [8, 8], "starts": {"m.tmx": [4, 4]}})", {}, "")));
  EXPECT_THAT(after({"player.size=8,8", "player.x=4"}), Contains("player"));
  EXPECT_THAT(after({"player.size=8,8", "player.position=4,4"}), testing::Not(Contains("player")));
}

TEST_F(WhatIsGuessed, TheRulesAreUntilEachThatTheImporterChoseIsGiven) {
  EXPECT_THAT(with(R"({"rules": {"model": "platformer"}})").contents.guessed, Contains("rules"));
  const Import some =
      with(R"({"rules": {"model": "platformer", "step": 2, "gravity": 1, "jump": 9, "max_fall": 9,
    "nudge": 0, "acceleration": null, "deceleration": null, "jump_cut": null, "jump_buffer": null}})");
  EXPECT_THAT(some.contents.open_guesses.rules_in_use(some.scene), ElementsAre("coyote"));
  EXPECT_THAT(with(R"({"rules": {"model": "swept", "step": 2, "nudge": 0}})").contents.guessed,
              ElementsAre("walls", "player", "goal"));
  EXPECT_THAT(after({"step=2", "nudge=0"}), Contains("rules"));
  EXPECT_THAT(after({"model=swept", "STEP=2", "rules.nudge=0", "acceleration=none", "deceleration=none"}),
              ElementsAre("walls", "player", "goal"));
}

TEST_F(WhatIsGuessed, ABoardAndAnExportGuessNothing) {
  EXPECT_THAT(load("a.xsb", "#####\n#@$.#\n#####\n").contents.guessed, IsEmpty());
  for (const char* preset : {"meadow", "the-works"}) {
    const std::filesystem::path path = folder / (std::string(preset) + ".tmx");
    must(export_map(path, must(open_scene(preset)).file.scene));
    EXPECT_THAT(must(import_map(path)).contents.guessed, IsEmpty()) << preset;
  }
}

}  // namespace
}  // namespace shadowbox
