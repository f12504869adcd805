#include <gmock/gmock.h>

#include "tests/app/process.hpp"

namespace shadowbox {
namespace {

TEST(Desktop, TheEntryOffersToOpenScenesAndEveryKindOfMap) {
  const std::filesystem::path assets = std::filesystem::path(SHADOWBOX_TEST_DATA) / "../../assets";
  const TempFolder folder;
  folder.write("mime/packages/shadowbox.xml", must(read_file(assets / "shadowbox-mime.xml")));
  folder.write("applications/shadowbox.desktop", must(read_file(assets / "shadowbox.desktop")));
  for (const Command& command : {Command{"desktop-file-validate", "applications/shadowbox.desktop"},
                                 {"update-mime-database", folder / "mime"},
                                 {"update-desktop-database", "applications"}}) {
    const Finished done = Process(command, {"XDG_DATA_HOME=" + folder.path().string()}, folder.path()).wait();
    EXPECT_EQ(done.status, 0) << command[0];
    EXPECT_EQ(done.out + done.err, "") << command[0];
  }
  const std::string openers = folder.read("applications/mimeinfo.cache");
  EXPECT_THAT(openers, testing::HasSubstr("\napplication/json=shadowbox.desktop"));
  const std::string types = folder.read("mime/globs");
  for (const std::string extension : {"tmx", "tmj", "ldtk", "xsb", "sok"}) {
    const std::size_t end = types.find(":*." + extension + "\n");
    ASSERT_NE(end, std::string::npos) << extension;
    const std::size_t start = types.rfind('\n', end);
    EXPECT_THAT(openers, testing::HasSubstr(types.substr(start, end - start) + "=shadowbox.desktop"));
  }
}

}  // namespace
}  // namespace shadowbox
