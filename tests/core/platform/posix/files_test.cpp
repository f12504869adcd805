#include <gmock/gmock.h>
#include <sys/resource.h>

#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>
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

/// Saves in another process, which is killed at this many entries to and exits from system calls. Returns
/// whether that was before it finished, or nothing where one process may not trace another.
std::optional<bool> kill_while_saving(const fs::path& path, const std::string& bytes, int stops) {
  const pid_t child = ::fork();
  if (child == 0) {
    if (::ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) ::_exit(2);
    ::raise(SIGSTOP);
    ::_exit(write_file(path, bytes) ? 0 : 1);
  }
  int status = 0;
  while (::waitpid(child, &status, 0) == child && WIFSTOPPED(status) && stops-- > 0)
    ::ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
  if (WIFEXITED(status)) return WEXITSTATUS(status) == 2 ? std::nullopt : std::optional{false};
  ::kill(child, SIGKILL);
  ::waitpid(child, nullptr, 0);
  return true;
}

TEST(Files, BeingKilledAtAnyPointOfASaveLeavesTheOldFileOrTheNew) {
  const std::string fresh(300'000, 'n');
  std::string outcomes;
  for (std::optional<bool> killed = true; *killed;) {
    const TempFolder folder;
    killed = kill_while_saving(folder.write("scene.json", "old"), fresh, static_cast<int>(outcomes.size()));
    if (!killed) GTEST_SKIP() << "tracing is not allowed here";
    const std::string left = folder.read("scene.json");
    outcomes += left == "old" ? 'o' : (left == fresh ? 'n' : '!');
  }
  EXPECT_THAT(outcomes, testing::MatchesRegex("o{10,}n{2,}"));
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
