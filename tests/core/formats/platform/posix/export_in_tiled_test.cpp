#include "core/formats/tiled/map_export.hpp"
#include "tests/core/formats/engine_view.hpp"
#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

using ExportInTiled = MapFiles;

TEST_F(ExportInTiled, IsSolidAndOpensAsTheSceneOnceTiledHasSavedIt) {
  for (unsigned seed = 100; seed < 106; ++seed) {
    Random random(seed);
    Scene scene = painted_scene(random);
    scene.bodies[1].properties = {{"armed", "true"}, {"loot", "[1]"}, {"speed", "2.5"}};
    const std::string name = fmt::format("{}.{}", seed, seed % 2 == 0 ? "tmx" : "tmj");
    must(export_map(folder / name, scene));
    const std::string command = fmt::format(
        "cd '{}' && HOME=. XDG_RUNTIME_DIR=. QT_QPA_PLATFORM=offscreen tiled --export-map json {} saved.json "
        "2>log",
        folder.path().string(), name);
    ASSERT_EQ(std::system(command.c_str()), 0) << folder.read("log");
    EXPECT_TRUE(solids_in_phaser(folder.read("saved.json")) == solids_in_scene(scene)) << seed;
    EXPECT_TRUE(solids_in_sti(folder.read("saved.json")) == solids_in_scene(scene)) << seed;
    const Scene back = must(import_map(folder / "saved.json")).scene;
    EXPECT_EQ(back.bodies, scene.bodies) << seed;
    EXPECT_EQ(layers_of(back.field).sheets, layers_of(scene.field).sheets) << seed;
  }
}

}  // namespace
}  // namespace shadowbox
