// Keep for the whole game, on random maps. The judge is a fresh import of the files that it leaves.
#include <fmt/core.h>
#include "core/geometry/shape.hpp"
#include "core/platform/files.hpp"
#include "editor/document/type_edits.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/random.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

/// Boxes or tiles of the class Saw, above a floor. After the first, some are larger, turned or flipped.
std::string map_of_saws(Random& random) {
  const bool are_tiles = random.one_in(2);
  const Vec2 usual = random.point(16, 32);
  std::string saws;
  for (int i = 0, count = random.between(1, 5); i < count; ++i) {
    const bool is_odd = i > 0 && random.one_in(2);
    const Vec2 size = is_odd && random.one_in(3) ? usual + random.point(1, 12) : usual;
    const int rotation = is_odd && random.one_in(3) ? 90 * random.between(1, 3) : 0;
    const unsigned flips = is_odd ? static_cast<unsigned>(random.below(4)) << 30U : 0;
    saws += fmt::format(
        R"(  <object id="{}" name="saw{}" type="Saw"{} x="{}" y="{}" width="{}" height="{}" rotation="{}"/>)"
        "\n",
        3 + i, i, are_tiles ? fmt::format(R"( gid="{}")", 1 | flips) : "", 100 + 100 * i,
        random.between(64, 200), size.x, size.y, rotation);
  }
  return fmt::format(
      R"(<map orientation="orthogonal" width="40" height="20" tilewidth="16" tileheight="16" nextobjectid="9">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="t.png" width="32" height="32"/>
 </tileset>
 <objectgroup id="1" name="things">
  <object id="1" type="Wall" x="0" y="300" width="640" height="20"/>
  <object id="2" type="Player" x="8" y="280" width="8" height="20"/>
{} </objectgroup>
</map>)",
      saws);
}

/// What the project file may already say of a Saw.
std::string project_of_saws(Random& random) {
  constexpr std::array hitboxes{"", R"(, "inset": [2, 4, 1, 3])", R"(, "size": [12, 10])",
                                R"(, "size": [12, 10], "offset": [3, 1])", R"(, "diameter": 9)"};
  const char* model = random.one_in(2) ? "platformer" : "swept";
  const char* hitbox = hitboxes[random.below(hitboxes.size())];
  return fmt::format(R"({{"rules": {{"model": "{}"}}, "types": {{"Saw": {{"kind": "hazard"{}{}}}}}}})", model,
                     hitbox, random.one_in(4) ? R"(, "patrol": "x", "speed": 0.5)" : "");
}

std::vector<std::string> collision_of(const Scene& scene) {
  std::vector<std::string> lines;
  for (const Body& body : scene.bodies) {
    std::string line =
        fmt::format("{}, a {}{}:", body.name, name_of(body.kind), body.shape.is_circle() ? " circle" : "");
    for (const Vec2 corner : corners(at_start(body))) line += fmt::format(" ({}, {})", corner.x, corner.y);
    for (const Vec2 stop : body.path) line += fmt::format(" to ({}, {}) at {}", stop.x, stop.y, body.speed);
    lines.push_back(line);
  }
  return lines;
}

TEST(KeepForTheWholeGame, TheMapOpensAgainAsTheEditorShowsItAndNeedsNoChange) {
  Driver user;
  int followed = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const TempFolder folder;
    const std::string map = map_of_saws(random);
    const std::string project = project_of_saws(random);
    SCOPED_TRACE(fmt::format("seed {}\n{}\n{}", seed, project, map));
    folder.write("t.png", must(read_file(SHADOWBOX_TEST_DATA "/maps/t.png")));
    folder.write("shadowbox.project.json", project);
    const std::filesystem::path path = folder.write("m.tmx", map);
    user.editor.opener.adopt(must(open_scene(path.string())));
    user.editor.debugger.set_mode(Mode::edit);

    const Shape hitbox = random.one_in(4) ? Shape::circle(random.between(2, 15)) : random.shape(15);
    user.editor.editing.change("Hitbox",
                               change_type(user.scene(), "Saw", [&](Body& body) { body.shape = hitbox; }));
    const Body first = user.body("saw0");
    user.editor.opener.share_type("Saw");
    ASSERT_EQ(user.question(), "");

    const Scene fresh = must(import_map(path)).scene;
    EXPECT_EQ(collision_of(user.scene()), collision_of(fresh));
    EXPECT_TRUE(user.scene().bodies == fresh.bodies);
    // A saw that differed from most of its class did not follow the change.
    if (first.shape == hitbox) {
      ++followed;
      EXPECT_EQ(user.body("saw0").shape, hitbox);
      EXPECT_EQ(user.body("saw0").position, first.position);
    }

    user.press('M', ctrl);
    EXPECT_EQ(user.question(), "");
    if (!user.question().empty()) user.press(key::enter);
    EXPECT_EQ(folder.read("m.tmx"), map);
  }
  EXPECT_GT(followed, 40);
}

}  // namespace
}  // namespace shadowbox
