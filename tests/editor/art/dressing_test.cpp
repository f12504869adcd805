#include "editor/files/packs/dressing.hpp"

#include <fmt/core.h>

#include "editor/document/operations.hpp"
#include "editor/document/sprites.hpp"
#include "editor/document/strips.hpp"
#include "tests/editor/art/drawn_strips.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Dressing : public testing::Test {
 protected:
  Body dress(const Body& body, const std::vector<std::filesystem::path>& paths) {
    Dressed result = must(dressed(body, paths, images));
    notice = result.notice;
    return result.body;
  }

  /// Each gait, its count of frames and its first file.
  static std::vector<std::string> gaits(const Body& body) {
    std::vector<std::string> found;
    for (const Animation& each : body.art.animations)
      found.push_back(fmt::format("{} {} {}", name_of(each.gait), each.frames.size(),
                                  std::filesystem::path(image_of_frame(body.art, each, 0)).stem().string()));
    return found;
  }

  /// Where the opaque pixels of a gait's first frame are on the field.
  Box drawn_figure(const Body& body, Gait gait) {
    const ShownFrame frame =
        shown_frame(body.art, body.kind, {.gait = gait}, *images.size_of(body.art.image));
    const Box figure = opaque_box(*images.find(*frame.image, body.art.color_key), frame.rect).value();
    const Rect place =
        ShownFrame{frame.image, figure, frame.picture}.place(to_rect(picture_box(body, body.position)));
    return {to_pixel(place.min), to_pixel(place.max)};
  }

  std::string write(const std::string& name, Vec2 frame, std::int32_t count) const {
    return write_image(folder, name, drawn_strip(frame, count, {{2, 2}, frame - Vec2{2, 0}}));
  }

  TempFolder folder;
  ImageStore images;
  std::string notice;
  Body player = new_body(Kind::player, {100, 70});
};

struct KnownStrip {
  Vec2 frame;
  std::int32_t count = 0;
  /// In the first frame, which is a typical one.
  Box figure;
  Image image;
};

/// A figure with a head, a trunk and two legs that stride, which reaches out now and then.
KnownStrip random_strip(Random& random, Vec2 size) {
  const Vec2 before{random.between(1, 12), random.between(0, 8)};
  KnownStrip strip{before + size + Vec2{random.between(3, 12), random.between(0, 5)}, random.between(2, 14),
                   box_at(before, size)};
  strip.image = blank_image({strip.frame.x * (strip.count + random.between(0, 1)), strip.frame.y});
  for (std::int32_t i = 0; i < strip.count; ++i) {
    const auto part = [&](Vec2 from, Vec2 to, Color color) {
      fill_box(strip.image, shifted({from, to}, before + Vec2{i * strip.frame.x, 0}), color);
    };
    const std::int32_t hip = size.y * 3 / 4;
    const std::int32_t stride = i % 3;
    part({2, 0}, {size.x - 2, size.y / 4}, {240, 200, 160});
    part({0, size.y / 4}, {size.x, hip}, {30, 90, 200});
    part({stride, hip}, {stride + 2, size.y}, {20, 20, 20});
    part({size.x - stride - 2, hip}, {size.x - stride, size.y}, {20, 20, 20});
    if (i % 4 == 3) part({size.x, size.y / 2}, {size.x + 2, size.y / 2 + 1}, {240, 200, 160});
  }
  return strip;
}

TEST_F(Dressing, FindsTheFramesTheHitboxAndTheFeetOfGeneratedStrips) {
  static constexpr std::array<std::array<std::string_view, 2>, 5> names{
      {{"Idle", "stand"}, {"Run", "Walking"}, {"Jump", "jumping"}, {"Fall", "FALL"}, {"Climb", "climb"}}};
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Vec2 size{random.between(12, 30), random.between(12, 30)};
    const std::string owner = std::array{"", "hero_", "Knight ", "p1-"}[random.below(4)];
    std::map<Gait, KnownStrip> truth;
    std::vector<std::filesystem::path> paths;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (i != 0 && i != 3 && random.one_in(3)) continue;
      KnownStrip strip = random_strip(random, size);
      // A pack has lined up the frames that are of one size.
      while (i > 0 &&
             (strip.frame.x == truth[Gait::idle].frame.x || strip.frame.y == truth[Gait::idle].frame.y))
        strip = random_strip(random, size);
      const std::string told = random.one_in(3) ? fmt::format(" ({}x{})", strip.frame.x, strip.frame.y) : "";
      paths.emplace_back(write_image(
          folder, fmt::format("{}/{}{}{}.png", seed, owner, names[i][random.below(2)], told), strip.image));
      truth[static_cast<Gait>(i)] = std::move(strip);
    }
    const Body before = new_body(Kind::player, random.point(-500, 500));
    const Body body = dress(before, {folder / std::to_string(seed)});
    const Box hitbox = at_start(body).bounds();
    ASSERT_EQ(hitbox.size(), size);
    ASSERT_EQ(foot_of(hitbox), foot_of(at_start(before).bounds()));
    ASSERT_EQ(body.art.animations.size(), truth.size());
    for (const auto& [gait, strip] : truth) {
      ASSERT_EQ(find_animation(body.art, gait)->frames, row_of_frames(strip.frame, strip.count));
      ASSERT_EQ(drawn_figure(body, gait), hitbox) << name_of(gait);
      // The pixels alone are enough.
      ASSERT_EQ(find_frames(strip.image).frames, row_of_frames(strip.frame, strip.count));
    }
    Body by_turns = dress(before, {paths.back()});
    by_turns = dress(by_turns, {paths.front()});
    // The fall comes before the jump, or a jump of two frames would give it one.
    for (std::size_t i = paths.size() - 2; i > 0; --i) by_turns = dress(by_turns, {paths[i]});
    ASSERT_EQ(by_turns, body) << "one file at a time";
  }
}

TEST_F(Dressing, AFolderOfStripsTakesThePlainestNameOfEachGait) {
  const Body body = dress(player, {write_hero(folder)});
  EXPECT_THAT(gaits(body), ElementsAre("idle 11 Idle (32x32)", "run 12 Run (32x32)", "jump 1 Jump (32x32)",
                                       "fall 1 Fall (32x32)"));
  EXPECT_TRUE(body.art.mirror);
  EXPECT_EQ(notice,
            "Took idle (11 frames), run (12), jump (1) and fall (1). The hitbox is now 20x26. Left out "
            "Double Jump (32x32), Hit (32x32) and Wall Jump (32x32)");
}

TEST_F(Dressing, NumberedFilesAreFramesAndAJumpOfTwoHoldsTheFall) {
  for (int i = 1; i <= 11; ++i) write(fmt::format("fox/run/{}.png", i), {20, 20}, 1);
  for (const char* name :
       {"idle/fox-idle-1", "idle/fox-idle-2", "jump/fox-jump-1", "jump/fox-jump-2", "hurt/1"})
    write(fmt::format("fox/{}.png", name), {20, 20}, 1);
  const Body body = dress(player, {folder / "fox"});
  EXPECT_THAT(gaits(body),
              ElementsAre("idle 2 fox-idle-1", "run 11 1", "jump 1 fox-jump-1", "fall 1 fox-jump-2"));
  EXPECT_EQ(body.art.animations.at(1).images.at(9), folder / "fox/run/10.png");
}

TEST_F(Dressing, AFolderOfSeveralCharactersGivesOnlyTheFirst) {
  for (const char* name : {"p1_stand", "p1_walk/p1_walk01", "p1_walk/p1_walk02", "p2_stand", "p2_jump"})
    write(fmt::format("all/{}.png", name), {20, 20}, 1);
  EXPECT_THAT(gaits(dress(player, {folder / "all"})), ElementsAre("idle 1 p1_stand", "run 2 p1_walk01"));
}

TEST_F(Dressing, NumberedStripsAreAlternativesAndNotFrames) {
  EXPECT_THAT(gaits(dress(player, {write("idle_2.png", {20, 20}, 3), write("idle_1.png", {20, 20}, 5)})),
              ElementsAre("idle 5 idle_1"));
}

TEST_F(Dressing, AGaitJoinsAPictureAndKeepsItsScale) {
  const Body still = must(resized(dress(player, {write("hero.png", {20, 20}, 1)}), {32, 36}));
  const Body body = dress(still, {write("run.png", {30, 20}, 4)});
  EXPECT_EQ(at_start(body).bounds(), at_start(still).bounds());
  EXPECT_EQ(drawn_figure(body, Gait::idle), at_start(body).bounds());
  EXPECT_EQ(drawn_figure(body, Gait::run).size(), (Vec2{52, 36}));
}

TEST_F(Dressing, AStripWithNoGaitIsIdleAndACircleStaysOne) {
  Body coin = new_body(Kind::pickup, {0, 0});
  coin.shape = Shape::circle(16);
  const Body body = dress(coin, {write("Cherries.png", {24, 20}, 7)});
  EXPECT_THAT(gaits(body), ElementsAre("idle 7 Cherries"));
  EXPECT_EQ(body.shape, Shape::circle(18));
  EXPECT_EQ(drawn_figure(body, Gait::idle), (Box{{-2, -2}, {18, 16}}));
}

TEST_F(Dressing, GroundKeepsItsShapeAndHugeArtIsScaledToTheBody) {
  Body spikes = new_body(Kind::hazard, {0, 0});
  spikes.shape = Shape::box({96, 16});
  const Body row = dress(spikes, {write("spike.png", {16, 16}, 1)});
  EXPECT_EQ(row.shape, spikes.shape);
  EXPECT_EQ(row.art.fit, Fit::repeat);
  const Body wall = new_body(Kind::wall, {0, 0});
  EXPECT_EQ(drawn_figure(dress(wall, {write("lift.png", {20, 10}, 4)}), Gait::idle), at_start(wall).bounds());
  EXPECT_EQ(dress(player, {write("painting.png", {204, 402}, 1)}).shape.bounds().size(), (Vec2{15, 30}));
}

TEST_F(Dressing, MagentaRoundAFigureIsItsColourKey) {
  Image image = drawn_strip({16, 16}, 4, box_at({4, 4}, {8, 12}));
  std::ranges::replace(image.pixels, Color{0, 0, 0, 0}, Color{255, 0, 255});
  const Body body = dress(player, {write_image(folder, "old.png", image)});
  EXPECT_THAT(gaits(body), ElementsAre("idle 4 old"));
  EXPECT_EQ(body.shape.bounds().size(), (Vec2{8, 12}));
}

TEST_F(Dressing, TilesetsPatternsAndSinglePicturesAreNotCutUp) {
  Image sheet = blank_image({128, 32});
  Image fence = blank_image({64, 16});
  Image items = blank_image({64, 16});
  fill_box(fence, box_at({0, 6}, {64, 2}), {90, 60, 20});
  for (std::int32_t i = 0; i < 16; ++i)
    fill_box(sheet, box_at({i % 8 * 16 + 2, i / 8 * 16 + 2}, {9 + i % 3, 12}), {9, 9, 9});
  for (std::int32_t i = 0; i < 4; ++i) {
    fill_box(fence, box_at({i * 16 + 6, 0}, {4, 16}), {90, 60, 20});
    fill_box(items, box_at({i * 16 + 2, 2}, {12, 12}), {static_cast<std::uint8_t>(i * 70), 0, 0});
  }
  const std::map<std::string, Image> all{{"sheet", sheet},
                                         {"spikes/Idle", drawn_strip({8, 16}, 2, box_at({1, 8}, {6, 8}))},
                                         {"fence", fence},
                                         {"items", items},
                                         {"plank", blank_image({48, 8}, {9, 9, 9})},
                                         {"cloud", drawn_strip({96, 32}, 1, box_at({2, 2}, {90, 28}))},
                                         {"Ground (16x16)", blank_image({64, 48}, {9, 9, 9})},
                                         {"tiles", drawn_strip({16, 16}, 4, box_at({1, 1}, {14, 14}))}};
  for (const auto& [name, image] : all) {
    const Art art = dress(player, {write_image(folder, name + ".png", image)}).art;
    EXPECT_TRUE(art.frames.empty() && art.animations.empty()) << name;
  }
  EXPECT_EQ(dress(player, {folder / "sheet.png"}).shape, player.shape);
  EXPECT_THAT(notice, HasSubstr("sheet.png holds many pictures"));
}

TEST_F(Dressing, AGaitMayFillSeveralRowsOrHaveNoGaps) {
  Image grid = blank_image({48, 32});
  for (std::int32_t i = 0; i < 5; ++i)
    fill_box(grid, box_at({i % 3 * 16 + 2, i / 3 * 16 + 2}, {12, 12}), {9, 9, 9});
  EXPECT_THAT(gaits(dress(player, {write_image(folder, "idle.png", grid),
                                   write_image(folder, "run.png", blank_image({64, 16}, {9, 9, 9}))})),
              ElementsAre("idle 5 idle", "run 4 run"));
}

TEST_F(Dressing, BadFilesAreRefusedByName) {
  const auto why = [&](const std::filesystem::path& path) {
    return refusal(dressed(player, {path}, images));
  };
  EXPECT_THAT(why(folder.write("text/read me.txt", "").parent_path()), HasSubstr("text: there is no PNG"));
  folder.write("hero/Run (32x32).png", "not a picture");
  EXPECT_THAT(why(folder / "hero"), HasSubstr("Run (32x32).png: not a PNG"));
  write("cut/1.png", {20, 20}, 1);
  folder.write("cut/2.png", folder.read("cut/1.png").substr(0, 60));
  EXPECT_THAT(why(folder / "cut"), HasSubstr("2.png: the image is damaged"));
  for (int i = 0; i <= most_frames; ++i)
    folder.write(fmt::format("long/{}.png", i), folder.read("cut/1.png"));
  EXPECT_THAT(why(folder / "long"), HasSubstr("may have 256 frames"));
  EXPECT_EQ(dress(player, {write_image(folder, "blank run.png", blank_image({8, 8}))}).shape,
            Shape::box({8, 8}));
}

}  // namespace
}  // namespace shadowbox
