#include "core/formats/write_guard.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>

namespace shadowbox {
namespace {

using testing::HasSubstr;

class WriteGuard : public testing::Test {
 protected:
  std::string verdict(const std::string& name, std::string_view bytes) const {
    return refusal(check_replaceable(folder.write(name, bytes), Written::scene));
  }
  std::string exported() const {
    std::vector<std::string> notes;
    return tmx_text(demo_scene(), folder.path(), notes);
  }
  std::string exported_with(std::string_view before, std::string_view added) const {
    std::string xml = exported();
    return xml.insert(xml.find(before), added);
  }

  TempFolder folder;
};

TEST_F(WriteGuard, RefusesMapsTilesetsAndUnrelatedFilesWhateverTheirNames) {
  for (const auto& [name, bytes] : {std::pair{"a.tmx", "<map><layer/></map>"},
                                    {"a.tmx", "<map cut off"},
                                    {"a.tsx", "<tileset/>"},
                                    {"a.xml", "<tileset/>"},
                                    {"a.json", R"({"tilewidth": 16, "layers": []})"},
                                    {"a.json", R"({"jsonVersion": "1.5"})"},
                                    {"a.ldtkl", "{}"},
                                    {"a.sok", "junk"},
                                    {"a.json", "{ broken"},
                                    {"a.txt", "notes"},
                                    {"a.png", "x"},
                                    {"a.txt", "#####\n#@$.#\n#####\n"}})
    EXPECT_THAT(verdict(name, bytes), HasSubstr(std::string(name) + ": not replaced")) << bytes;
}

TEST_F(WriteGuard, LetsScenesExportsAndEmptyFilesBeReplaced) {
  Scene odd = demo_scene();
  odd.about.unknown = {{"tilewidth", "16"}};
  for (const auto& [name, bytes] :
       {std::pair<std::string, std::string>{"a.json", scene_json(odd)}, {"a.tmx", exported()}, {"b.tmx", ""}})
    EXPECT_EQ(verdict(name, bytes), "accepted") << name;
  EXPECT_EQ(refusal(check_replaceable(folder / "new.tmx", Written::other)), "accepted");
}

TEST_F(WriteGuard, RefusesAnExportToWhichSomethingWasAdded) {
  for (const auto& [before, added] :
       {std::pair{"</map>", "<layer/>"},
        {"</map>", "<tileset/>"},
        {"</map>", "<objectgroup/>"},
        {"</map>", "<imagelayer/>"},
        {" </objectgroup>", R"(<object name="bat" type="enemy"/>)"},
        {" </objectgroup>", R"(<object name="ledge" type="wall" width="9" height="9"/>)"},
        {" </objectgroup>", R"(<object name="a" type="wall" gid="1"/>)"},
        {" </objectgroup>", R"(<object name="a" type="wall"><ellipse/></object>)"}})
    EXPECT_THAT(verdict("a.tmx", exported_with(before, added)), HasSubstr("not an unchanged export"))
        << added;
}

TEST_F(WriteGuard, AnExportKeepsUnknownKeysThatLookLikeItsOwn) {
  Scene scene = demo_scene();
  scene.about.unknown = {
      {"rules.step", "3"}, {"field.size", "[1, 2]"}, {"shadowbox", "false"}, {"shadowbox.keys", R"("x")"}};
  must(export_map(folder / "a.tmx", scene));
  EXPECT_EQ(must(import_map(folder / "a.tmx")).scene, scene);
}

TEST_F(WriteGuard, NothingIsWrittenThatWouldNotOpenAgain) {
  const std::vector<std::function<void(Scene&)>> spoilers{
      [](Scene& scene) {
        scene.bodies[1].shape = Shape::box({10, 0});
      },
      [](Scene& scene) { scene.bodies[1].one_way = true; }, [](Scene& scene) { scene.about.script = "X"; },
      [](Scene& scene) { scene.bodies[1].art.size = Vec2{}; }};
  for (const auto& spoil : spoilers) {
    Scene scene = demo_scene();
    spoil(scene);
    EXPECT_THAT(refusal(save_scene(folder / "a.json", scene)), HasSubstr("a.json: cannot save"));
    EXPECT_THAT(refusal(export_map(folder / "a.tmx", scene)), HasSubstr("a.tmx: cannot save"));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace shadowbox
