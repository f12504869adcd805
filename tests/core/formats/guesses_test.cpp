#include "core/formats/guess/vocabulary.hpp"
#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

TEST(Guesses, WhatAMapSaysOfCollisionIsRead) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"layer-property.tmx", "wall"},
      {"layer-property-false.tmx", ""},
      {"shape-oneway.tmx", "one_way"},
      {"class-property.tmx", "wall"},
      {"project/class-default.tmx", "one_way"},
      {"entity-fields.ldtk", "one_way wall"},
      {"enum-tags.ldtk", "wall"},
      {"tile-object-shapes.tmx", "wall wall"},
      {"old-tileproperties.json", "wall wall"},
      {"platform-beside-walls.tmx", "wall one_way goal"},
      {"spawn-layer-eats-player.tmx", "wall pickup hazard"},
      {"named-things-become-walls.tmx", "wall hazard pickup"},
      {"crates-become-walls.tmx", "wall crate"},
      {"blocking-name.tmx", "wall"},
      {"foreground-shapes.tmx", "wall"},
      {"exit-not-guessed.tmx", "wall goal goal"}};
  for (const auto& [name, cast] : cases) EXPECT_EQ(cast_of(fixture(name)), cast) << name;
  EXPECT_THAT(shapes(fixture("tile-object-shapes.tmx")), Contains("68,64 8x16"));
  EXPECT_THAT(shapes(fixture("own-property.tmx", with_roles({"hard:true=wall"}))), ElementsAre("0,80 64x16"));
  EXPECT_THAT(shapes(fixture("spawn-layer-eats-player.tmx"), Kind::player), ElementsAre("16,64 16x16"));
  EXPECT_EQ(fixture("exit-not-guessed.tmx").scene.rules.win, Winning::any);
}

TEST(Guesses, GroundWithGapsAndLedgesIsSeenFromTheSideAndARoomIsNot) {
  const Import side = fixture("ground-keeps-top-down.tmx");
  const Rules& rules = side.scene.rules;
  EXPECT_EQ(rules.model, Model::platformer);
  EXPECT_TRUE(rules.pit && rules.drop_through && rules.one_way_slopes);
  EXPECT_THAT(side.contents.summary,
              ElementsAre(HasSubstr("Guessed a platformer, from"), HasSubstr("walls from \"Ground\"")));
  const Import room = fixture("player-outside-room.tmx");
  EXPECT_EQ(room.scene.rules.model, Model::swept);
  EXPECT_THAT(shapes(room, Kind::player), ElementsAre("18,17 12x14"));
}

TEST(Guesses, ASunkCrateIsLiftedAndAnEmptyLevelNamesAFullerOne) {
  const Import sunk = fixture("crate-sinks.tmx");
  EXPECT_THAT(shapes(sunk, Kind::crate), ElementsAre("64,32 16x16"));
  EXPECT_THAT(sunk.notes, Contains(HasSubstr("lifted")));
  EXPECT_THAT(fixture("empty-first-level.ldtk").contents.summary, ElementsAre(HasSubstr("--level Cave")));
}

TEST(Guesses, NamesAreSplitAndNegativesRespected) {
  Vocabulary words;
  const std::vector<std::pair<const char*, Sign>> cases{{"OneWay_platforms2", Sign::one_way},
                                                        {"jumpthrough", Sign::one_way},
                                                        {"nonblocking", Sign::scenery},
                                                        {"no collision", Sign::scenery},
                                                        {"BGWalls", Sign::scenery},
                                                        {"wallpaper", Sign::scenery},
                                                        {"playground", Sign::none},
                                                        {"keyboard", Sign::none},
                                                        {"DoorKey", Sign::key},
                                                        {"key_door", Sign::door},
                                                        {"enemyblocking", Sign::helper},
                                                        {"EnemySpawn", Sign::enemy},
                                                        {"stopFire", Sign::none},
                                                        {"ladder collision", Sign::ladder},
                                                        {"unwalkable", Sign::collision},
                                                        {"mainPlayer", Sign::player},
                                                        {"push_box", Sign::crate},
                                                        {"PushButton", Sign::lever},
                                                        {"push_zone", Sign::helper},
                                                        {"Mine", Sign::hazard},
                                                        {"push", Sign::none},
                                                        {"enemy_area", Sign::helper},
                                                        {"LadderTop", Sign::one_way},
                                                        {"Gold", Sign::pickup},
                                                        {"GoldDoor", Sign::door},
                                                        {"MineCart", Sign::helper},
                                                        {"Boundaries", Sign::collision}};
  for (const auto& [name, sign] : cases) EXPECT_EQ(words(name).sign, sign) << name;
}

using Guessing = MapFiles;

TEST_F(Guessing, PartsAreTiedToTheirPathsAndKeysAndKeepTheirProperties) {
  const Import imported = load("m.tmx", tmx(R"(<objectgroup name="Things">
    <object type="solid" y="300" width="320" height="20"/><object name="player" y="284" width="12" height="16"/>
    <object id="3" type="MovingPlatform" x="50" y="200" width="48" height="8"><properties><property name="route" type="object" value="4"/>
      <property name="note" value="100%"/></properties></object>
    <object id="4" x="50" y="200"><polyline points="0,0 60,0 60,-40"/></object>
    <object name="red_key" x="20" y="280" width="8" height="8"/><object name="blue_key" x="190" y="280" width="8" height="8"/>
    <object name="RedDoor" x="200" y="260" width="8" height="40"/><object name="trampoline" x="120" y="292" width="16" height="8"/>
    <object name="rope" x="150" y="200" width="8" height="100"/>
    <object name="x" x="300" y="280" width="16" height="20"><properties><property name="to" value="cave"/></properties></object></objectgroup>)"));
  EXPECT_EQ(cast_of(imported), "wall wall pickup pickup door spring ladder goal");
  const Body& lift = imported.scene.bodies[2];
  EXPECT_THAT(lift.path, ElementsAre(Vec2{60, 0}, Vec2{60, -40}));
  EXPECT_EQ(lift.properties.size(), 2);
  EXPECT_THAT(imported.scene.bodies[5].needs.names, ElementsAre("red_key"));
}

TEST_F(Guessing, OfSeveralWaysOutOnlyThatWhichNamesAKeyIsLocked) {
  const Import imported = load("m.tmx", tmx(R"(<objectgroup name="Things">
    <object type="solid" y="300" width="320" height="20"/><object name="player" y="284" width="12" height="16"/>
    <object name="KeyA" x="20" y="280" width="8" height="8"/><object type="Door" x="100" y="260" width="8" height="40"/>
    <object type="Door" x="200" y="260" width="8" height="40"><properties><property name="lock" value="KeyA"/></properties></object>
    </objectgroup>)"),
                               {.changes = {{"Door", Role::goal}}});
  ASSERT_EQ(cast_of(imported), "wall pickup goal goal");
  EXPECT_FALSE(imported.scene.bodies[3].needs.any());
  EXPECT_THAT(imported.scene.bodies[4].needs.names, ElementsAre("KeyA"));
}

TEST_F(Guessing, AdviceNeverTakesTheRoleOfWhatSharesAClass) {
  const Import imported = load("m.tmx", tmx(R"(<objectgroup name="Things">
    <object type="solid" y="300" width="320" height="20"/>
    <object name="player-start" type="Spot" y="284" width="12" height="16"/>
    <object name="tent" type="Spot" x="200" y="260" width="8" height="40"/></objectgroup>)"));
  EXPECT_THAT(imported.contents.summary, testing::Contains(testing::HasSubstr("--role tent=goal")));
}

std::string one_property(std::string_view name, std::string_view value) {
  return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
}

TEST_F(Guessing, WhatABodyHasDoesNotSayWhatItIs) {
  for (const auto& [layer, type] : {std::pair{"Player", ""}, {"Things", "Spawn"}, {"Start", ""}}) {
    for (const char* name : {"Health", "coins", "damage", "hasCoin"}) {
      const Import imported = load(
          "m.tmx",
          tmx(fmt::format(
              R"(<objectgroup name="{}"><object type="{}" x="40" y="40" width="12" height="14">{}</object></objectgroup>)",
              layer, type, one_property(name, "1"))));
      EXPECT_EQ(cast_of(imported), "") << layer << name;
      EXPECT_THAT(shapes(imported, Kind::player), ElementsAre("40,40 12x14")) << layer << name;
    }
  }
  const auto unnamed = [&](const char* name) {
    return cast_of(load(
        "m.tmx",
        tmx(fmt::format(R"(<objectgroup name="o"><object width="8" height="8">{}</object></objectgroup>)",
                        one_property(name, "1")))));
  };
  EXPECT_EQ(unnamed("Health"), "");
  EXPECT_EQ(unnamed("coin"), "pickup");
  EXPECT_EQ(unnamed("damage"), "hazard");
}

TEST_F(Guessing, WhatLeadsToAPlaceInTheSameLevelIsNoGoal) {
  const auto cast = [&](const char* to) {
    return cast_of(load("m.tmx", tmx(fmt::format(R"(<objectgroup name="o"><object name="top" x="90" y="9"/>
      <object name="cave" type="spawn" x="40" y="40"/><object width="8" height="8">{}</object></objectgroup>)",
                                                 one_property("to", to)))));
  };
  EXPECT_EQ(cast("top"), "");
  EXPECT_EQ(cast("left"), "");
  EXPECT_EQ(cast("cave"), "goal");
}

TEST_F(Guessing, WhatIsInALayerOrAGroupNamedOneWayIsOneWayOrIsReported) {
  const auto grouped = [&](const char* group, const char* layer, const char* type,
                           const std::string& more = "") {
    return load("m.tmx", tmx(fmt::format(R"(<group name="{}"><objectgroup name="{}">
      <object type="{}" y="40" width="48" height="8">{}</object></objectgroup></group>)",
                                         group, layer, type, more)));
  };
  for (const Import& imported : {grouped("One way", "Ground", ""), grouped("One way", "Clouds", ""),
                                 grouped("Background", "OneWay", ""), grouped("g", "semisolid", "solid"),
                                 grouped("g", "OneWay", "", one_property("collides", "false"))}) {
    EXPECT_EQ(cast_of(imported), "one_way");
    EXPECT_EQ(imported.scene.rules.model, Model::platformer);
  }
  EXPECT_EQ(cast_of(grouped("g", "OneWay", "coin")), "pickup");
  const Import picture = grouped("One way", "Decoration", "");
  EXPECT_EQ(cast_of(picture), "");
  EXPECT_THAT(picture.notes, Contains(HasSubstr(R"(so nothing collides with them: "Decoration")")));

  const Import values = load("p.ldtk", R"({"defs": {"layers": [{"uid": 1,
    "intGridValuesGroups": [{"uid": 7, "identifier": "one_way"}],
    "intGridValues": [{"value": 1, "identifier": "cloud", "groupUid": 7}]}]},
    "levels": [{"identifier": "L", "pxWid": 64, "pxHei": 64, "layerInstances": [{"__identifier": "Grid",
    "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 1]}]}]})");
  EXPECT_EQ(cast_of(values), "one_way");
}

TEST_F(Guessing, WaterIsAWallOnlyInALayerThatNothingGetsBy) {
  const auto cast = [&](const char* layer) {
    return cast_of(load(
        "m.tmx",
        tmx(fmt::format(R"(<objectgroup name="{}"><object type="water" width="8" height="8"/></objectgroup>)",
                        layer))));
  };
  EXPECT_EQ(cast("Impassable"), "wall");
  EXPECT_EQ(cast("Collision"), "");
}

TEST_F(Guessing, ADoorToAnotherMapIsAGoal) {
  EXPECT_EQ(
      cast_of(load(
          "m.tmx",
          tmx(fmt::format(
              R"(<objectgroup name="o"><object type="door" width="8" height="8">{}</object></objectgroup>)",
              one_property("to_map", "shop"))))),
      "goal");
}

TEST_F(Guessing, TheLevelsOfOneProjectShareTheirModel) {
  const auto level = [](const char* name, const char* entity) {
    return fmt::format(
        R"({{"identifier": "{}", "pxWid": 64, "pxHei": 64, "layerInstances": [{{"__identifier": "E", "__type": "Entities",
      "__gridSize": 16, "__cWid": 4, "__cHei": 4, "entityInstances": [{{"__identifier": "{}", "px": [0, 0], "__pivot": [0, 0], "width": 16, "height": 16}}]}}]}})",
        name, entity);
  };
  const std::string both = fmt::format(R"({{"levels": [{}, {}]}})", level("A", "Coin"), level("B", "OneWay"));
  EXPECT_EQ(load("p.ldtk", both).scene.rules, load("p.ldtk", both, {"B"}).scene.rules);
  EXPECT_EQ(load("p.ldtk", both).scene.rules.model, Model::platformer);
  EXPECT_EQ(load("p.ldtk", fmt::format(R"({{"levels": [{}]}})", level("A", "Coin"))).scene.rules.model,
            Model::swept);
}

}  // namespace
}  // namespace shadowbox
