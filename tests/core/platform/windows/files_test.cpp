#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "core/io/scene_file.hpp"
#include "core/platform/file_stamp.hpp"
#include "core/platform/locked_folder.hpp"
#include "core/platform/windows/handles.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

TEST(Files, AFileThatAnotherProgramHoldsIsReplacedIfItAllowsThatAndElseKept) {
  const TempFolder folder;
  const std::filesystem::path path = folder.write("scene.json", "the old one");
  Handle held = open_handle(path, GENERIC_READ, FILE_SHARE_READ, OPEN_EXISTING);
  EXPECT_THAT(refusal(write_file(path, "new")),
              testing::HasSubstr("cannot save: Another program is using it"));
  EXPECT_EQ(folder.read("scene.json"), "the old one");
  held = open_handle(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
  EXPECT_EQ(refusal(write_file(path, "new")), "accepted");
  EXPECT_EQ(folder.read("scene.json"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AWriteInPlaceThatFailsHalfwayLeavesTheOldFileWhole) {
  const TempFolder folder;
  const std::filesystem::path path = folder.write("scene.json", "the old one");
  folder.write("scene.json.shadowbox-old", "from an earlier failure");
  // A file that is mapped can be written, but not made shorter.
  const Handle held = open_handle(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, OPEN_EXISTING);
  const Handle mapping(CreateFileMappingW(held.get(), nullptr, PAGE_READONLY, 0, 0, nullptr));
  const void* view = MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0);
  ASSERT_NE(view, nullptr);
  EXPECT_THAT(refusal(write_file(path, "new")), testing::HasSubstr("cannot save"));
  UnmapViewOfFile(view);
  EXPECT_EQ(folder.read("scene.json"), "the old one");
  EXPECT_EQ(folder.read("scene.json.shadowbox-old"), "from an earlier failure");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Files, NamesMayBeInAnyScriptInAnyCaseAndOfAnyLength) {
  const TempFolder folder;
  const std::filesystem::path deep = folder / std::string(200, 'a') / std::string(200, 'b');
  must(make_private_folder(deep));
  must(write_file(deep / "日本.json", "far"));
  EXPECT_EQ(FileStamp::of(deep / L"日本.json").size, 3);
  EXPECT_EQ(std::filesystem::path("é日本🙂").wstring(), L"é日本🙂");
  EXPECT_EQ(std::filesystem::path(L"é日本🙂").string(), "é日本🙂");
  const std::filesystem::path image = folder.write("Art/Hero.png", "");
  EXPECT_EQ(real_path(folder / "ART/hero.PNG"), image);
}

TEST(Files, ASceneNamesItsArtWithSlashesOnAnyDrive) {
  Scene scene = demo_scene();
  scene.field.background = R"(C:\game\art\sky.png)";
  EXPECT_THAT(scene_json(scene, R"(C:\game\levels)"), testing::HasSubstr(R"("../art/sky.png")"));
  EXPECT_THAT(scene_json(scene, R"(D:\levels)"), testing::HasSubstr(R"("C:/game/art/sky.png")"));
}

TEST(Files, AFolderHasOneLock) {
  const TempFolder folder;
  auto first = must(LockedFolder::create(folder.path()));
  const std::filesystem::path path = first->path();
  must(write_file(path / "kept", ""));
  EXPECT_EQ(LockedFolder::claim(path), nullptr);
  first.reset();
  EXPECT_NE(LockedFolder::claim(path), nullptr);
}

}  // namespace
}  // namespace shadowbox
