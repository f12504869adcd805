#include "editor/document/images.hpp"
#include "tests/support/image_headers.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

namespace shadowbox {
namespace {

TEST(Images, OneOverThePixelLimitIsRefusedByNameFromItsHeader) {
  const TempFolder folder;
  ImageStore images;
  for (const Vec2 size : {Vec2{8192, 8192}, {16384, 4096}}) {
    const std::string name = std::to_string(size.x) + ".bmp";
    EXPECT_EQ(must(images.size_of(folder.write(name, bmp_header(size)).string())), size);
  }
  const std::string over = folder.write("over.bmp", bmp_header({8192, 8193})).string();
  EXPECT_EQ(images.find(over), nullptr);
  EXPECT_THAT(refusal(images.size_of(over)),
              testing::EndsWith("over.bmp: 8192x8193 is over the limit of 67,108,864 pixels in all"));
}

TEST(Images, ReducingAveragesEveryPixelByItsOpacity) {
  const Color clear{0, 0, 0, 0};
  const Image image{
      {5, 2}, {{200, 0, 0}, clear, {30, 0, 0}, {60, 0, 0}, {90, 0, 0}, clear, clear, {}, {}, {0, 0, 90}}};
  const Image small = reduced(image, {2, 2});
  EXPECT_EQ(small.size, (Vec2{2, 2}));
  EXPECT_THAT(small.pixels,
              testing::ElementsAre(Color{200, 0, 0, 127}, Color{60, 0, 0}, clear, Color{0, 0, 30}));
  EXPECT_EQ(reduced(image, image.size).pixels, image.pixels);
}

}  // namespace
}  // namespace shadowbox
