#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

TEST(Files, AWriteThatFailsHalfWayKeepsTheOldFileAndLeavesNoOther) {
  const TempFolder folder;
  const fs::path path = folder.write("scene.json", "old");
  rlimit limit{};
  ::getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit tiny{100, limit.rlim_max};  // As a full disk would.
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tiny);
  const Result<void> written = write_file(path, std::string(5000, 'x'));
  ::setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(refusal(written), path.string() + ": cannot save: File too large");
  EXPECT_EQ(folder.read("scene.json"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, SavingKeepsALinkAndPermissions) {
  const TempFolder folder;
  const fs::perms perms = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(folder.write("real/scene.json", "old"), perms);
  fs::create_symlink("real/scene.json", folder / "link.json");
  must(write_file(folder / "link.json", "new"));
  EXPECT_TRUE(fs::is_symlink(folder / "link.json"));
  EXPECT_EQ(folder.read("real/scene.json"), "new");
  EXPECT_EQ(fs::status(folder / "real/scene.json").permissions(), perms);
}

TEST(Files, ErrorsNameThePathAndTheCause) {
  const TempFolder folder;
  EXPECT_THAT(refusal(read_file(folder / "none")),
              testing::EndsWith("none: cannot open: No such file or directory"));
  EXPECT_THAT(refusal(read_file(folder.path())), testing::EndsWith("cannot read: Is a directory"));
  EXPECT_THAT(refusal(write_file(folder / "a/b", "")),
              testing::EndsWith("a/b: cannot save: No such file or directory"));
  EXPECT_THAT(refusal(write_file(folder.path(), "")), testing::EndsWith("cannot save: Is a directory"));
}

}  // namespace
}  // namespace shadowbox
