#include "core/formats/tiled/map_export.hpp"
#include "core/io/scene_file.hpp"
#include "tests/core/formats/maps.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using TmxExport = MapFiles;

TEST_F(TmxExport, ComesBackAsTheSameScene) {
  Random random(2);
  for (int i = 0; i < 120; ++i) {
    const Model model = all_models[random.below(3)];
    const Scene scene = must(parse_scene(scene_json(
                                 i % 3 == 0 ? random.extreme_scene(model)
                                            : (i % 3 == 1 ? random.scene(model) : random.rich_scene(model)))))
                            .scene;
    std::vector<std::string> notes;
    const Import back =
        must(parse_map(MapFormat::tiled, tmx_text(scene, folder.path(), notes), folder / "m.tmx"));
    ASSERT_EQ(back.scene, scene) << i;
    ASSERT_THAT(back.notes, IsEmpty());
  }
}

TEST_F(TmxExport, KeepsTextArtAndUnknownKeys) {
  const Scene scene =
      must(
          parse_scene(
              R"({"name": "[1]", "note": "a\n\"b\" <&>", "script": "R*2", "next": "two.json", "mine": {"a": [1, null]},
    "field": {"size": [333, 77], "background": "bg.png"}, "rules": {"model": "platformer", "step": 2.25, "push_limit": 0, "wind": true},
    "bodies": [{"name": "wall", "kind": "crate", "position": [-4, 0], "size": [5, 5], "velocity": [0.5, -1], "locked": true, "hp": 3, "properties": {"path": "a/b", "loot": [1, "gem"]}},
               {"name": "player", "kind": "wall", "position": [9, 9], "points": [[-1, -1], [4, -1], [4, 4], [-1, 4]], "one_way": true},
               {"name": "名 前", "kind": "label", "position": [1, 2], "text": " two\r\nlines ", "font_size": 9, "color": "#01020304"},
               {"name": "blank", "kind": "label", "position": [1, 2], "size": [3, 4]},
               {"name": "g", "kind": "goal", "position": [1, 2], "size": [3, 4], "art": {"image": "a/b.png", "frames": [[0, 0, 2, 2]]}}]})",
              folder.path()))
          .scene;
  EXPECT_THAT(must(export_map(folder / "m.tmx", scene)), IsEmpty());
  EXPECT_EQ(must(import_map(folder / "m.tmx")).scene, scene);
  std::string resized = folder.read("m.tmx");
  resized.replace(resized.find("width=\"21\""), 10, "width=\"30\"");
  EXPECT_EQ(load("m.tmx", resized).scene.field.size, (Vec2{480, 80}));
}

}  // namespace
}  // namespace shadowbox
