#include <fmt/core.h>

#include <thread>

#include "core/formats/open_scene.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "editor/document/deadline.hpp"
#include "editor/files/art_files.hpp"
#include "tests/editor/art/drawn_strips.hpp"
#include "tests/editor/driver.hpp"

namespace shadowbox {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::SizeIs;

class ArtPacks : public testing::Test {
 protected:
  ArtPacks() {
    user.size = {1280, 720};
    user.editor.debugger.set_mode(Mode::edit);
    user.settle();
    user.click_field(to_rect(user.box("player")).centre());
  }

  void drop(const std::vector<std::filesystem::path>& paths) {
    for (const auto& path : paths) user.send({.type = InputEvent::Type::drop, .text = path.string()});
    user.settle();
  }
  const Art& art() { return user.body("player").art; }
  void browse() {
    user.click("tabs.sprite");
    user.click("sprite.image");
  }
  void browse(const std::filesystem::path& where) {
    browse();
    user.enter("browser.folder", where.string());
  }
  /// Whether the picture of the field has this image in it.
  bool draws(const std::filesystem::path& path) {
    const auto image = user.editor.images.find(path.string());
    return std::ranges::any_of(user.ui.picture().items(), [&](const DrawList::Item& item) {
      return std::holds_alternative<Fill>(item) && std::get<Fill>(item).texturing.image == image;
    });
  }

  TempFolder folder;
  std::filesystem::path hero = write_hero(folder);
  Folders folders{folder / "config", folder / "state"};
  Driver user{folder
                  .write("level.json", scene_text(R"("model": "platformer", "step": 2)", R"(
      {"kind": "player", "position": [100, 270], "size": [10, 30]},
      {"kind": "wall", "position": [0, 300], "size": [400, 20]})"))
                  .string(),
              folders};
};

TEST_F(ArtPacks, AFolderThatIsDroppedIsOneUndoStep) {
  const Scene before = user.scene();
  drop({hero});
  EXPECT_THAT(art().animations, SizeIs(4));
  EXPECT_EQ(user.box("player"), box_at({95, 274}, {20, 26}));
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Took idle (11 frames), run (12)"));
  EXPECT_THAT(user.history(), SizeIs(1));
  user.press('Z', ctrl);
  EXPECT_EQ(user.scene(), before);
}

TEST_F(ArtPacks, FilesDroppedTogetherAreOneStepAndAnotherKeepsThem) {
  drop({folder.write("licence.txt", ""), hero / "Idle (32x32).png", hero / "Jump (32x32).png"});
  EXPECT_THAT(user.history(), SizeIs(1));
  drop({hero / "Run (32x32).png"});
  EXPECT_THAT(art().animations, SizeIs(3));
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Kept idle and jump"));
}

TEST_F(ArtPacks, ADamagedFileChangesNothingWithASelectionOrWithout) {
  folder.write("hero/Run (32x32).png", "damaged");
  drop({hero});
  EXPECT_EQ(user.question(), "The image cannot be used");
  user.press(key::enter);
  user.click_field({300, 100});
  drop({hero});
  EXPECT_EQ(user.question(), "The image cannot be used");
  EXPECT_THAT(user.history(), SizeIs(0));
}

TEST_F(ArtPacks, WithNoSelectionAFolderBecomesATypeThatThePlayerThenTakes) {
  user.click_field({300, 100});
  drop({hero});
  const BodyType type = user.scene().types.at(0);
  EXPECT_EQ(type.name, "hero");
  EXPECT_EQ(type.body.kind, Kind::player);
  EXPECT_THAT(type.body.art.animations, SizeIs(4));
  user.click_field({300, 100});
  EXPECT_EQ(user.body("player").type, "hero");
  EXPECT_EQ(art(), type.body.art);
  EXPECT_THAT(user.history(), SizeIs(2));
}

TEST_F(ArtPacks, EachGaitIsDrawnFromItsOwnImageWhichIsReadAgainWhenItChanges) {
  drop({hero});
  EXPECT_TRUE(draws(hero / "Idle (32x32).png"));
  write_image(folder, "hero/Run (32x32).png", blank_image({384, 33}, {1, 2, 3}));
  user.wait(1.5);
  user.press(key::function(5));
  user.key_down(key::right);
  user.wait(0.5);
  EXPECT_TRUE(draws(hero / "Run (32x32).png"));
  EXPECT_FALSE(draws(hero / "Idle (32x32).png"));
  EXPECT_EQ(user.editor.images.find(art().animations[1].images[0])->size.y, 33);
}

TEST_F(ArtPacks, AnAnimationsImagesAreSentExportedAndLocated) {
  drop({hero});
  must(export_map(folder / "map.tmx", user.scene()));
  EXPECT_THAT(folder.read("map.tmx"), HasSubstr(";hero/Run (32x32).png"));
  EXPECT_EQ(must(open_scene((folder / "map.tmx").string())).file.scene.bodies[0].art, art());
  const Scene sent = must(load_scene(must(save_with_art(user.scene(), folder / "sent")))).scene;
  EXPECT_EQ(sent.bodies[0].art.animations[1].images[0], folder / "sent/art/Run (32x32).png");

  for (const char* name : {"Run (32x32).png", "Fall (32x32).png"})
    std::filesystem::rename(hero / name, folder / name);
  user.wait(1.5);
  const std::string missing = (hero / "Run (32x32).png").string();
  EXPECT_THAT(user.editor.problems.all(), Contains(testing::Field(&Problem::text, HasSubstr(missing))));
  user.editor.art.locate(missing);
  user.editor.prompts.choose_file(folder / "Run (32x32).png");
  EXPECT_EQ(art().animations[3].images[0], folder / "Fall (32x32).png");
}

TEST_F(ArtPacks, TheBrowserTakesSeveralFilesOrAFolderAndRemembersWhereItWas) {
  browse(hero);
  user.click("browser.3");
  user.modifiers = ctrl;
  user.click("browser.5");
  user.modifiers = {};
  user.click("browser.accept");
  ASSERT_THAT(art().animations, SizeIs(2));
  EXPECT_EQ(art().animations[1].gait, Gait::run);
  user.click("sprite.picture");
  browse();
  EXPECT_EQ(user.editor.dialog_state.browser.folder, hero);
  user.click("browser.whole_folder");
  EXPECT_THAT(art().animations, SizeIs(4));
  user.wait(1.5);
  EXPECT_EQ(Preferences::load(folders.config).image_folder, folder.path().string());
}

TEST_F(ArtPacks, AnImageChosenForAGaitGoesToItWhateverItsName) {
  drop({hero});
  user.click("sprite.climb");
  browse(hero);
  user.click("browser.6");
  user.click("browser.accept");
  ASSERT_THAT(art().animations, SizeIs(5));
  EXPECT_THAT(art().animations[4].frames, SizeIs(5));
  user.enter("sprite.offset.y", "2");
  EXPECT_EQ(art().animations[4].offset, (Vec2{0, 2}));
  const auto texel = [&](Point at) { return user.editor.panels.sprite.camera.to_screen(at); };
  user.click_at(texel({80, 16}));
  EXPECT_EQ(user.editor.panels.sprite.frame, 2U);
  EXPECT_THAT(art().animations[4].frames, SizeIs(5));
  user.begin_drag(texel({40, 16}), texel({80, 16}));
  user.button(false);
  EXPECT_EQ(art().animations[4].frames, (std::vector{box_at({32, 0}, {32, 32}), box_at({64, 0}, {32, 32})}));
  EXPECT_EQ(art().animations[4].images[0], hero / "Wall Jump (32x32).png");
  user.click("sprite.builtin");
  EXPECT_THAT(art().animations, SizeIs(4));
}

TEST_F(ArtPacks, AFrameThatIsRemovedTakesItsFileAlong) {
  for (int i = 1; i <= 3; ++i)
    write_image(folder, fmt::format("idle/{}.png", i), drawn_strip({16, 16}, 1, box_at({2, 2}, {12, 14})));
  drop({folder / "idle"});
  user.click("sprite.next");
  user.click("sprite.remove");
  EXPECT_EQ(art().animations.at(0).images,
            (std::vector{(folder / "idle/1.png").string(), (folder / "idle/3.png").string()}));
  user.click("sprite.add");
  EXPECT_THAT(art().animations[0].images, SizeIs(3));
  EXPECT_THAT(art().animations[0].frames, SizeIs(3));
}

TEST_F(ArtPacks, AChosenBackgroundKeepsItsShapeAndABuiltInOneDoesNot) {
  EXPECT_EQ(user.scene().field.fit, Fit::stretch);
  user.click_field({300, 100});
  drop({hero / "Jump (32x32).png"});
  user.click("question.The background");
  EXPECT_EQ(user.scene().field.fit, Fit::cover);
  user.editor.art.set_background("builtin:pitch");
  EXPECT_EQ(user.scene().field.fit, Fit::stretch);
}

/// Waits for the other thread.
Thumbnail thumbnail_of(Thumbnails& thumbnails, const std::filesystem::path& path) {
  for (const Deadline deadline(60); !deadline.passed(); std::this_thread::yield()) {
    if (const Thumbnail* made = thumbnails.find(path)) return *made;
    thumbnails.update();
  }
  throw std::runtime_error("no thumbnail came");
}

TEST(Thumbnails, AreSmallAndFewWhateverTheFiles) {
  const TempFolder folder;
  Thumbnails thumbnails;
  const Thumbnail strip = thumbnail_of(thumbnails, write_hero(folder) / "Run (32x32).png");
  EXPECT_EQ(strip.picture->size, (Vec2{32, 32}));
  EXPECT_EQ(strip.caption, "12 frames");
  EXPECT_EQ(thumbnail_of(thumbnails, write_image(folder, "sky.png", blank_image({1024, 2}, {1, 2, 3})))
                .picture->size,
            (Vec2{128, 1}));
  std::string png = folder.read("sky.png");
  EXPECT_EQ(thumbnail_of(thumbnails, folder.write("cut.png", png.substr(0, 50))).caption, "unreadable");
  png.replace(16, 8, std::string("\0\0\x20\0\0\0\x20\0", 8));  // Its header now says 8192x8192.
  const Thumbnail huge = thumbnail_of(thumbnails, folder.write("huge.png", png));
  EXPECT_EQ(huge.picture, nullptr);
  EXPECT_EQ(huge.caption, "8192x8192");
  for (int i = 0; i < 300; ++i) thumbnail_of(thumbnails, folder / fmt::format("{}.png", i));
  EXPECT_EQ(thumbnails.count(), Thumbnails::most_kept);
}

TEST_F(ArtPacks, TheBrowserMakesThumbnailsOnlyOfWhatIsInView) {
  const std::string png = folder.read("hero/Jump (32x32).png");
  for (int i = 0; i < 300; ++i) folder.write(fmt::format("many/{}.png", i), png);
  browse(folder / "many");
  const Thumbnails& thumbnails = user.editor.dialog_state.thumbnails;
  for (const Deadline deadline(60); user.wait(1) > 5 && !deadline.passed();) std::this_thread::yield();
  EXPECT_GE(thumbnails.count(), 12U);
  EXPECT_LE(thumbnails.count(), 50U);
}

}  // namespace
}  // namespace shadowbox
