#include <array>
#include "core/io/saving.hpp"
#include "tests/core/formats/tiled_maps.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

TEST_F(Tiled, WhatIsMissingIsSaid) {
  const Import imported =
      load("m.tmx", tmx(R"(<tileset firstgid="5" source="gone.tsx"/>)" + csv_layer("Walls", 2, 1, "5,2")));
  EXPECT_THAT(shapes(imported), ElementsAre("0,0 32x16"));
  EXPECT_THAT(imported.notes,
              testing::IsSupersetOf({HasSubstr("gone.tsx"), HasSubstr("No tileset has these tiles")}));
}

TEST_F(Tiled, BadMapsAreRefusedWithThePlaceAndTheCause) {
  for (const char* name : {"isometric", "staggered", "hexagonal"})
    EXPECT_THAT(refusal(attempt("m.tmx", fmt::format(R"(<map orientation="{}"/>)", name))), HasSubstr(name));
  EXPECT_THAT(refused(R"(<objectgroup>  <object x="nan"/></objectgroup>)"),
              HasSubstr("m.tmx: line 3, column 16: <object>: x: found \"nan\""));
  EXPECT_THAT(
      refusal(attempt(
          "m.tmj",
          R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{"type": "objectgroup", "objects": [{}, {"y": 1e30}]}]})")),
      HasSubstr("m.tmj: layers[0].objects[1]: y: found \"1e30\""));
  EXPECT_THAT(refused(csv_layer("a", 3, 2, "1,1,1")), HasSubstr("found 3 cells, expected the 6"));
  EXPECT_THAT(refused(csv_layer("a", 3, 2, "1,x")), HasSubstr("cell 2: found \"x\""));
  EXPECT_THAT(refused(csv_layer("a", 60'000, 60'000, "1")), HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(refused("", R"(width="70000" height="1")"), HasSubstr("limit of ±1,000,000"));
  const auto packed = [&](const char* compression, const char* text) {
    return refused(fmt::format(R"(<layer><data encoding="base64" compression="{}">{}</data></layer>)",
                               compression, text));
  };
  EXPECT_THAT(packed("zstd", "KLUv/aAAABAAVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEAA="),
              HasSubstr("more than the limit of 6 cells"));
  EXPECT_THAT(packed("zlib", "eJxjZGBgYA"), HasSubstr("damaged or cut off"));
  EXPECT_THAT(packed("lzma", "AAAA"), HasSubstr("\"lzma\""));
  std::string groups;
  std::string points;
  for (int i = 0; i < 1100; ++i) {
    groups = "<group>" + groups + "</group>";
    points += "1,2 ";
  }
  EXPECT_THAT(refused(groups), HasSubstr("limit of 64 levels"));
  EXPECT_THAT(refused("<objectgroup><object><polygon points='" + points + "'/></object></objectgroup>"),
              HasSubstr("limit of 1,024 points"));
  EXPECT_THAT(refusal(attempt("m.tmx", tmx(plain_tiles).substr(0, 200))), HasSubstr("cut off"));
  EXPECT_THAT(refusal(attempt("s.tsx", plain_tiles)), HasSubstr("open a map that uses it"));
}

TEST_F(Tiled, BadReferencesAreRefused) {
  folder.write("a.tx", R"(<template><object template="b.tj"/></template>)");
  folder.write("b.tj", R"({"object": {"template": "a.tx"}})");
  folder.write("self.tsx", R"(<tileset source="self.tsx"/>)");
  EXPECT_THAT(refused(R"(<objectgroup><object template="a.tx"/></objectgroup>)"),
              HasSubstr("templates refer to each other"));

  EXPECT_THAT(refused(R"(<objectgroup><object template="."/></objectgroup>)"), HasSubstr("not a file"));
  EXPECT_THAT(refused(R"(<tileset firstgid="1" source="self.tsx"/>)"), HasSubstr("self.tsx: line 1"));
}

TEST_F(Tiled, ADamagedMapIsRefusedOrGivesASceneThatReopens) {
  const std::string whole = tmx(std::string(shaped_tiles) + csv_layer("Walls", 3, 1, "1,2,3") +
                                R"(<objectgroup name="Crates" offsetx="2">
    <object gid="1" x="9" y="40" width="20" height="20" rotation="30"/><object type="wall" x="1" y="1"><polygon points="0,0 40,0 40,40 20,10 0,40"/></object>
    <object type="goal" x="70" y="9" width="9" height="30"><capsule/></object></objectgroup>)");
  folder.write("t.png", "");
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < 1500; ++i) {
    std::string text = whole;
    for (int change = 0; change < 2; ++change) {
      constexpr std::array<const char*, 8> numbers{"0",        "-1",   "1000000",    "-1000000",
                                                   "999999.6", "1e-9", "4294967295", "\""};
      const std::size_t at = text.find_first_of("0123456789", random.below(text.size()));
      if (at != std::string::npos)
        text.replace(at, text.find_first_not_of("0123456789", at) - at,
                     numbers[random.below(numbers.size())]);
    }
    const auto imported = parse_tiled_map(text, folder / "m.tmx");
    if (!imported) continue;
    ++accepted;
    ASSERT_EQ(refusal(parse_scene(scene_json(imported->scene))), "accepted") << text;
  }
  EXPECT_GT(accepted, 300);
}

}  // namespace
}  // namespace shadowbox
