#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "app/gl/renderer.hpp"
#include "app/window/window.hpp"
#include "tests/app/screen.hpp"
#include "tests/support/image_headers.hpp"

namespace shadowbox {
namespace {

/// Ends the process, after printing why the image could not be decoded.
[[noreturn]] void decode_with_spare_memory(const std::string& source, rlim_t mebibytes) {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = pages * static_cast<rlim_t>(::getpagesize()) + (mebibytes << 20U);
  const rlimit limit{bytes, bytes};
  ::setrlimit(RLIMIT_AS, &limit);
  ImageStore images;
  const bool found = images.find(source) != nullptr;
  for (const Error& error : images.decoding_errors()) std::cerr << error.message;
  std::_Exit(found ? 0 : 1);
}

TEST(LargeImages, RunningOutOfMemoryNamesTheImage) {
  const TempFolder folder;
  const std::string source = folder.write("sky.bmp", bmp_header({4096, 4096})).string();
  // Its 64 MiB are needed once by the decoder, and then again for a copy.
  for (const rlim_t spare : {32U, 96U}) {
    EXPECT_EXIT(decode_with_spare_memory(source, spare), testing::ExitedWithCode(1),
                "sky.bmp: there is not enough memory for this image");
  }
  EXPECT_EXIT(decode_with_spare_memory(source, 160), testing::ExitedWithCode(0), "");
}

TEST(LargeImages, RenderNamesEachImageThatItLeavesOutOnce) {
  const Screen screen;
  screen.home.write("work/huge.bmp", bmp_header({16384, 16384}));
  must(save_png(screen.home / "work/whole.png", {{8, 8}, std::vector<Color>(64)}));
  screen.home.write("work/cut.png", screen.home.read("work/whole.png").substr(0, 50));
  screen.home.write("work/map.tmx", R"(
    <map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
      <imagelayer><image source="huge.bmp"/></imagelayer>
      <imagelayer><image source="cut.png"/></imagelayer>
    </map>)");
  const Finished done = screen.run({SHADOWBOX_PROGRAM, "render", "map.tmx", "-o", "a.png"});
  EXPECT_EQ(done.status, 0);
  for (const char* warning : {"huge.bmp: 16384x16384 is over the limit", "cut.png: the image is damaged"}) {
    EXPECT_THAT(done.err, testing::HasSubstr(warning));
    EXPECT_EQ(done.err.find(warning), done.err.rfind(warning));
  }
}

/// The real driver, made to refuse textures that are too long or have too many pixels.
class SmallDriver : public testing::Test {
 protected:
  static constexpr GLint longest = 2048;
  static constexpr GLint most_pixels = 2048 * 1024;
  static constexpr Color left{255, 0, 0};
  static constexpr Color right{0, 0, 255};

  void SetUp() override {
    const std::string display = screen.run({"printenv", "DISPLAY"}).out;
    ::setenv("DISPLAY", display.substr(0, display.find('\n')).c_str(), 1);
    window = must(Window::open({64, 64}, false));
    renderer = std::make_unique<Renderer>();
    real_get = glGetIntegerv;
    glGetIntegerv = [](GLenum name, GLint* value) {
      real_get(name, value);
      if (name == GL_MAX_TEXTURE_SIZE) *value = longest;
    };
    real_store = glTexImage2D;
    glTexImage2D = [](GLenum target, GLint level, GLint inner, GLsizei width, GLsizei height, GLint border,
                      GLenum format, GLenum type, const void* pixels) {
      EXPECT_LE(std::max(width, height), longest);
      real_store(target, level, inner, width * height > most_pixels ? -1 : width, height, border, format,
                 type, pixels);
    };
  }

  static inline PFNGLGETINTEGERVPROC real_get = nullptr;
  static inline PFNGLTEXIMAGE2DPROC real_store = nullptr;
  Screen screen;
  std::unique_ptr<Window> window;
  std::unique_ptr<Renderer> renderer;
};

TEST_F(SmallDriver, AnImageThatItCannotHoldIsDrawnReducedInTheSamePlace) {
  for (const Vec2 size : {Vec2{5000, 10}, {2000, 2000}}) {
    Image image{size};
    for (std::int32_t i = 0; i < size.x * size.y; ++i)
      image.pixels.push_back(i % size.x < size.x / 4 ? left : right);
    DrawList list;
    list.clip = {{}, {100, 100}};
    list.rect(list.clip, {255, 255, 255},
              {std::make_shared<const Image>(std::move(image)), {}, {100.0 / size.x, 100.0 / size.y}});
    const Image drawn = must(renderer->draw_to_image(list, {100, 100}));
    EXPECT_EQ(drawn.at({24, 50}), left) << size.x;
    EXPECT_EQ(drawn.at({25, 50}), right) << size.x;
  }
}

TEST_F(SmallDriver, APictureThatItCannotHoldIsRefusedWithItsSize) {
  EXPECT_THAT(refusal(renderer->draw_to_image({}, {2049, 200})),
              testing::HasSubstr("2049x200 is over this graphics driver's limit of 2048 pixels a side"));
  EXPECT_THAT(refusal(renderer->draw_to_image({}, {2000, 2000})),
              testing::HasSubstr("no room for a picture of 2000x2000"));
}

}  // namespace
}  // namespace shadowbox
