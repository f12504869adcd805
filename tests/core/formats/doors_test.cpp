#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

using testing::Not;

/// An object at `x`. Each property is `NAME=VALUE`, and a value after # is an object's id.
std::string thing(std::string_view type, int x, std::initializer_list<std::string_view> properties = {}) {
  std::string list;
  for (const std::string_view property : properties) {
    const std::string_view value = property.substr(property.find('=') + 1);
    const bool is_reference = value.starts_with('#');
    list +=
        fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", property.substr(0, property.find('=')),
                    is_reference ? "object" : "string", value.substr(is_reference ? 1 : 0));
  }
  return fmt::format(
      R"(<object id="{0}" type="{1}" x="{0}" y="260" width="8" height="40"><properties>{2}</properties></object>)",
      x, type, list);
}

class Doors : public MapFiles {
 protected:
  Import level(const std::string& things, const ImportOptions& options = {}) const {
    return load("m.tmx",
                tmx(R"(<objectgroup name="Things"><object type="solid" y="300" width="320" height="20"/>
      <object name="player" y="284" width="12" height="16"/>)" +
                    things + "</objectgroup>"),
                options);
  }
  static std::string report(const Import& imported) {
    std::string text;
    for (const std::string& line : imported.contents.summary) text += line + '\n';
    return text;
  }
  static Needs needs_of(const Import& imported, std::string_view name) {
    return std::ranges::find(imported.scene.bodies, name, &Body::name)->needs;
  }

  const std::string way_out = thing("Exit", 300);
};

TEST_F(Doors, ADoorIsSuggestedAsTheGoalAndIsOneOnlyIfItLeadsToAnotherLevel) {
  const Import plain = level(thing("Door", 200) + thing("Anvil", 100));
  EXPECT_EQ(cast_of(plain), "wall");
  EXPECT_THAT(report(plain), HasSubstr("--role Door=goal"));
  EXPECT_THAT(plain.contents.guessed, Not(Contains("goal")));
  EXPECT_EQ(cast_of(level(thing("Door", 200, {"nextLevel=cave"}))), "wall goal");

  const std::string with_key = thing("Key", 50) + thing("Door", 200);
  EXPECT_EQ(cast_of(level(with_key)), "wall pickup door");
  EXPECT_THAT(report(level(with_key)), HasSubstr("--role Door=goal"));
  EXPECT_THAT(needs_of(level(with_key, {.changes = {{"Door", Role::goal}}}), "Door").names,
              ElementsAre("Key"));
}

TEST_F(Doors, WhatIsMoreLikelyAGoalIsSuggestedFirst) {
  const std::string things =
      thing("Chicken", 50) + thing("Checkpoint", 100) + thing("Checkpoint", 150) + thing("Camera", 170);
  EXPECT_THAT(report(level(things)), HasSubstr(R"(Perhaps "Checkpoint" or "Chicken":)"));
  EXPECT_THAT(report(level(things + thing("Trophy", 200))), HasSubstr(R"(Perhaps "Trophy", "Checkpoint")"));
  EXPECT_THAT(report(level(things, {.changes = {{"Checkpoint", Role::ignore}}})),
              HasSubstr(R"(Perhaps "Chicken":)"));
}

TEST_F(Doors, ALockWithNoKeyThatFitsStaysShutAndIsNamed) {
  for (const std::string& things :
       {thing("Lock", 200), thing("LockedDoor", 200), thing("Door", 200, {"locked=true"}),
        thing("Gate", 200, {"open=false"}), thing("Door", 200, {"locked=true", "nextLevel=cave"}),
        thing("RedDoor", 200) + thing("BlueKey", 50) + thing("Lever", 60),
        thing("Lock", 200, {"color=red"}) + thing("Key", 50, {"color=blue"}),
        thing("Door", 200, {"lockedWith=KeyB"}) + thing("KeyA", 50)}) {
    const Import imported = level(things + way_out);
    EXPECT_THAT(cast_of(imported), testing::StartsWith("wall wall")) << things;
    EXPECT_THAT(report(imported), testing::ContainsRegex("Not understood.*shut")) << things;
  }
  EXPECT_EQ(cast_of(level(thing("Door", 200, {"locked=false"}) + thing("Lever", 50) + way_out)), "wall goal");
}

TEST_F(Doors, ALockIsTiedToTheKeyThatFitsIt) {
  for (const std::string& things :
       {thing("Lock", 200) + thing("Key", 50), thing("LockBlock", 200) + thing("Key", 50),
        thing("Lock", 200, {"keyId=2"}) + thing("Key", 50, {"keyId=2"}) + thing("Key", 190, {"keyId=1"}),
        thing("Lock", 200, {"color=Red"}) + thing("Key", 50, {"color=red"}) + thing("BlueKey", 190)}) {
    const Import imported = level(things + way_out);
    EXPECT_THAT(imported.scene.bodies[2].needs.names, ElementsAre("Key")) << things;
    EXPECT_FALSE(needs_of(imported, "Exit").any()) << things;
  }
  EXPECT_THAT(level(thing("Lock", 200) + thing("Lock", 220) + thing("Key", 50) + way_out).notes,
              Contains(HasSubstr("not used up")));
}

TEST_F(Doors, ASwitchIsNamedAndTheGateThatItMayWorkStaysShutUntilBothHaveRoles) {
  for (const char* name : {"FloorSwitch", "pressure_plate", "Lever", "DoorButton"}) {
    const std::string things = thing(name, 50) + thing("Gate", 200) + way_out;
    const Import imported = level(things);
    EXPECT_EQ(cast_of(imported), "wall wall goal") << name;
    EXPECT_THAT(report(imported), HasSubstr(fmt::format("\"{}\" does nothing; \"Gate\" stays shut", name)));
    const Import given = level(things, {.changes = {{name, Role::pickup}, {"Gate", Role::door}}});
    EXPECT_EQ(cast_of(given), "wall pickup door goal");
    EXPECT_THAT(report(given), Not(HasSubstr("Not understood")));
  }
  // The key is not what opens it.
  EXPECT_EQ(
      cast_of(level(thing("Lever", 50, {"target=#200"}) + thing("Key", 60) + thing("Door", 200) + way_out)),
      "wall pickup wall goal");
  EXPECT_THAT(report(level(thing("Gate", 200) + way_out)), HasSubstr(R"("Gate" stands open)"));
  EXPECT_THAT(level(thing("Lever", 50), {.changes = {{"solid", Role::wall}}}).contents.guessed,
              Contains("walls"));
}

TEST_F(Doors, AWayOutWaitsForWhatTheMapSaysItNeeds) {
  const std::string coins = thing("Coin", 50) + thing("Coin", 60);
  for (const char* property :
       {"coinsNeeded=2", "required_gems=2", "coins=2", "requiresAll=true", "needs=all"})
    EXPECT_TRUE(needs_of(level(coins + thing("Exit", 300, {property})), "Exit").all) << property;
  EXPECT_THAT(needs_of(level(coins + thing("Key", 70) + way_out), "Exit").names, ElementsAre("Key"));

  const Import unsaid = level(coins + thing("Exit", 300, {"health=3"}));
  EXPECT_FALSE(needs_of(unsaid, "Exit").any());
  EXPECT_THAT(report(unsaid), HasSubstr("--set Exit.needs=all"));

  for (const std::string& things :
       {thing("Exit", 300, {"locked=true"}), thing("Lever", 50, {"target=#300"}) + way_out}) {
    EXPECT_EQ(cast_of(level(things)), "wall") << things;
    EXPECT_THAT(report(level(things)),
                testing::AllOf(HasSubstr(R"("Exit" stays shut)"), HasSubstr("Exit=goal")));
  }
}

TEST_F(Doors, GivingRolesHidesNoLockAndNoNeed) {
  ImportOptions options = with_roles({"solid=wall", "player=player", "Exit=goal"});
  EXPECT_THAT(level(thing("Exit", 200), options).contents.guessed, ElementsAre("rules"));
  for (const std::string& lock :
       {thing("Door", 100, {"locked=true"}), thing("Gate", 100) + thing("Lever", 150)})
    EXPECT_THAT(level(thing("Exit", 200) + lock, options).contents.guessed, ElementsAre("rules", "walls"));
  options.guess = true;
  const Import keyed = level(thing("Exit", 200) + thing("Key", 50), options);
  EXPECT_THAT(needs_of(keyed, "Exit").names, ElementsAre("Key"));
  EXPECT_THAT(keyed.contents.guessed, ElementsAre("rules", "goal"));
  EXPECT_THAT(level(thing("Exit", 200, {"coinsNeeded=3"}) + thing("Coin", 50), options).contents.guessed,
              ElementsAre("rules", "goal"));
  EXPECT_THAT(load("b.xsb", "#####\n# $.#\n#####\n").contents.guessed, ElementsAre("player"));
}

TEST_F(Doors, APortalToTheSameLevelIsNoWayOut) {
  EXPECT_EQ(cast_of(level(thing("Portal", 100))), "wall goal");
  EXPECT_EQ(cast_of(level(thing("SceneSwitcher", 100, {"scene=cave"}))), "wall goal");
  EXPECT_EQ(cast_of(level(thing("Portal", 100, {"target=#200"}) + thing("Portal", 200))), "wall");
  EXPECT_EQ(cast_of(level(thing("Portal", 100, {"to_portal_id=2"}))), "wall");
}

TEST_F(Doors, AWayOutAmongSceneryCountsOnlyIfItLeadsSomewhere) {
  const std::string scenery = R"(</objectgroup><objectgroup name="castledeco">)";
  EXPECT_EQ(cast_of(level(scenery + thing("Flag", 100))), "wall");
  EXPECT_EQ(cast_of(level(scenery + thing("Exit", 100, {"map=cave"}))), "wall goal");
}

TEST_F(Doors, ShutDoorsAloneAreNotALevelsWalls) {
  const Import imported =
      load("m.tmx", tmx("<objectgroup>" + thing("Lock", 100) + way_out + "</objectgroup>"));
  EXPECT_THAT(imported.contents.no_walls, HasSubstr("No walls were found"));
}

TEST_F(Doors, OnePropertyGivesOneRoleWhateverTheShapesThatHaveIt) {
  EXPECT_EQ(cast_of(fixture("null/l.tmx")), "wall goal one_way one_way");
  const std::string thin = R"(<object type="Platform" x="20" y="200" width="64" height="8"/>)";
  EXPECT_EQ(cast_of(level(thin + thin + thing("Platform", 100))), "wall one_way one_way one_way");
  EXPECT_EQ(cast_of(level(thin + thing("Platform", 100) + thing("Platform", 120))), "wall wall wall wall");
}

}  // namespace
}  // namespace shadowbox
