#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

const Backdrop::Content& backdrop_of(const Import& imported) {
  return *imported.scene.field.backdrop.content;
}

TEST(MapPictures, TheImageIsMeasuredAndNoCountIsTrusted) {
  for (const char* name : {"stale-tilecount.tmx", "no-image-size.tmx"}) {
    const Import imported = fixture(name);
    std::vector<Vec2> corners;
    for (const Tile& tile : backdrop_of(imported).tiles) corners.push_back(tile.source.min);
    EXPECT_THAT(corners, UnorderedElementsAre(Vec2{0, 0}, Vec2{16, 0}, Vec2{0, 16}, Vec2{16, 16})) << name;
  }
}

TEST(MapPictures, TiledsAlignmentOpacityAndOffsetsAreKept) {
  EXPECT_EQ(fixture("text-align.tmx").scene.bodies[0].position, (Vec2{143, 45}));
  EXPECT_EQ(backdrop_of(fixture("object-opacity.tmx")).tiles.back().opacity, 20);
  EXPECT_EQ(backdrop_of(fixture("fit-offset.tmx")).layers[0].stamps[0].place.min.x, 20);
}

TEST(MapPictures, LdtksRenderModesPivotsAndBackgroundsAreKept) {
  const Import modes = fixture("render-mode.ldtk");
  EXPECT_EQ(backdrop_of(modes).layers[0].stamps[0].place.size(), (Vec2{16, 16}));
  EXPECT_EQ(modes.scene.bodies[0].art.size, (Vec2{16, 16}));
  EXPECT_EQ(backdrop_of(fixture("tile-pivot.ldtk")).tiles[0].place.min, (Vec2{4, 4}));
  EXPECT_TRUE(backdrop_of(fixture("bg-repeat.ldtk")).layers[0].repeat_x);
  EXPECT_THAT(fixture("old-srcrect.ldtk").scene.bodies[0].art.image, HasSubstr(".png"));
  EXPECT_EQ(fixture("bricks-hide-art.ldtk").scene.bodies[0].art.image, no_art);
}

TEST(MapPictures, WhatCannotBeDrawnOrFoundIsNotedAndTheLevelOpens) {
  EXPECT_THAT(fixture("depth.ldtk").notes, Contains(HasSubstr("Parallax")));
  const Import aseprite = fixture("aseprite.ldtk");
  EXPECT_THAT(aseprite.notes, Contains(HasSubstr("red.aseprite")));
  for (const Body& body : aseprite.scene.bodies) EXPECT_EQ(body.art.image, "");
  EXPECT_THAT(fixture("missing-template.tmx").notes, Contains(HasSubstr("gone.tx")));
  EXPECT_THAT(fixture("no-tileset.ldtk").notes, Contains(HasSubstr("no tileset")));
  EXPECT_THAT(refusal(try_fixture("cp1251.tmx")), HasSubstr("windows-1251"));
}

}  // namespace
}  // namespace shadowbox
