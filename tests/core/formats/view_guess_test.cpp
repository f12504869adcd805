#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

class ViewGuessing : public MapFiles {
 protected:
  /// The first sentence of the report. # is a wall, @ the player, G the goal, ^ spikes, L a lift, and x
  /// something whose name means nothing.
  std::string guess(const std::vector<std::string>& rows, const char* layer = "Things") const {
    const std::map<char, const char*> types{{'#', "wall"},   {'@', "player"}, {'G', "goal"},
                                            {'^', "spikes"}, {'L', "lift"},   {'x', "wibble"}};
    std::string objects;
    for (std::size_t y = 0; y < rows.size(); ++y) {
      for (std::size_t x = 0; x < rows[y].size(); ++x) {
        if (rows[y][x] == ' ') continue;
        objects += fmt::format(R"(<object type="{}" x="{}" y="{}" width="16" height="16"/>)",
                               types.at(rows[y][x]), x * 16, y * 16);
      }
    }
    return load("m.tmx", tmx(fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", layer, objects),
                             fmt::format(R"(width="{}" height="{}")", rows[0].size(), rows.size())))
        .contents.summary[0];
  }

  /// Walls round these rows, with `gap` empty rows between the upper and the lower ones.
  static std::vector<std::string> room(std::vector<std::string> upper, std::size_t gap,
                                       const std::vector<std::string>& lower) {
    const std::size_t width = lower[0].size();
    upper.insert(upper.end(), gap, std::string(width, ' '));
    upper.insert(upper.end(), lower.begin(), lower.end());
    for (std::string& row : upper) row = '#' + row + '#';
    upper.insert(upper.begin(), std::string(width + 2, '#'));
    upper.push_back(upper[0]);
    return upper;
  }
};

TEST_F(ViewGuessing, ARoomThatJumpsCrossOnlyTheRightWayUpIsAPlatformer) {
  const std::vector<std::string> step{"         G", "       ###", "@      ###"};
  EXPECT_THAT(guess(room({}, 8, step)), HasSubstr("a platformer, from trying both"));
  // A goal that the player need only fall to says nothing.
  EXPECT_THAT(guess(room({"@         "}, 8, {"         G"})), testing::Not(HasSubstr("trying")));
  // Under a low ceiling either way up will do.
  EXPECT_THAT(guess(room({}, 1, {"         G", "@        #"})),
              HasSubstr("a top-down game, from its enclosed layout."));
}

TEST_F(ViewGuessing, AGoalThatNoJumpReachesIsSeenFromAboveUnlessSomethingMayCarryThePlayer) {
  EXPECT_THAT(guess(room({"     G    "}, 12, {"@         "})),
              HasSubstr("a top-down game, from trying both"));
  EXPECT_THAT(guess(room({"     G    "}, 12, {"@    L    "})), testing::Not(HasSubstr("trying")));
  // A double jump would do here.
  EXPECT_THAT(guess(room({"     G    "}, 6, {"@         "})), testing::Not(HasSubstr("trying")));
}

TEST_F(ViewGuessing, NothingIsTriedWhereTheSignsAreStrong) {
  EXPECT_THAT(guess(room({"     G    "}, 12, {"@         "}), "Platformer"),
              HasSubstr(R"(a platformer, from the name "Platformer")"));
  EXPECT_THAT(guess(room({}, 8, {"         G", "       ###", "@      ###"}), "TopDown"),
              HasSubstr(R"(a top-down game, from the name "TopDown")"));
}

TEST_F(ViewGuessing, APropertyThatCallsTheOnlyWallsPlatformsKeepsThemWalls) {
  std::string objects;
  for (const int y : {0, 140})
    objects += fmt::format(R"(<object y="{}" width="160" height="20"><properties>
      <property name="class" value="game.Platform"/></properties></object>)",
                           y);
  const Import imported = load(
      "m.tmx", tmx("<objectgroup name=\"objs\">" + objects + "</objectgroup>", R"(width="10" height="10")"));
  EXPECT_EQ(imported.scene.rules.model, Model::platformer);
  EXPECT_EQ(std::ranges::count(imported.scene.bodies, Kind::wall, &Body::kind), 2);
}

TEST_F(ViewGuessing, APointIsNeverSuggestedAsTheWalls) {
  const std::string point = R"(<object name="A" x="5" y="5"><point/></object>)";
  const auto report = [&](const std::string& objects) {
    return load("m.tmx", tmx("<objectgroup name=\"q\">" + objects + "</objectgroup>")).contents.no_walls;
  };
  EXPECT_EQ(report(point), "No walls were found. Name them with --role LAYER=wall.");
  EXPECT_THAT(report(point + R"(<object name="B" y="40" width="16" height="16"/>)"),
              HasSubstr(R"(Perhaps "B":)"));
}

TEST_F(ViewGuessing, WhatFavoursTheFloorIsASignOnlyTheRightWayUp) {
  const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
      {{"  x x x x x   "}, "objects that stand on its walls"},
      {{"   ^^^  ^^    "}, "hazards that lie on its floors"}};
  for (const auto& [floor, reason] : cases) {
    std::vector<std::string> rows = room({}, 6, floor);
    EXPECT_THAT(guess(rows), testing::AllOf(HasSubstr("a platformer"), HasSubstr(reason)));
    std::ranges::reverse(rows);
    EXPECT_THAT(guess(rows), HasSubstr("top-down"));
  }
  EXPECT_THAT(guess(room({}, 3, {"  ###   ###   ", "              ", "              "})),
              HasSubstr("platforms that float"));
  EXPECT_THAT(
      guess({"              ", "              ", "          ####", "  ##  ##  ####", "##############"}),
      HasSubstr("its uneven floor"));
}

TEST_F(ViewGuessing, ALongLowLevelIsSeenFromTheSide) {
  EXPECT_THAT(guess(room({}, 7, {std::string(60, ' ')})),
              HasSubstr("a platformer, from its long, low shape"));
  EXPECT_THAT(guess(room({}, 17, {std::string(60, ' ')})), HasSubstr("top-down"));
}

TEST_F(ViewGuessing, ABoxRoundTheWholeLevelIsNoWall) {
  EXPECT_EQ(cast_of(load("m.tmx", tmx(R"(<objectgroup name="Boundaries"><object width="320" height="320"/>
    <object y="300" width="320" height="20"/></objectgroup>)"))),
            "wall");
}

}  // namespace
}  // namespace shadowbox
