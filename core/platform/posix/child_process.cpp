#include "core/platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

namespace shadowbox {
namespace {

/// Leads the child's process group, and kills that when the pipe's other end closes, as it does however we
/// end.
[[noreturn]] void guard_group(int pipe) {
  sigset_t all;
  ::sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, nullptr);
  ::setpgid(0, 0);
  ::dup2(pipe, STDIN_FILENO);
  ::closefrom(STDIN_FILENO + 1);
  char nothing = 0;
  while (::read(STDIN_FILENO, &nothing, 1) > 0) {
  }
  ::kill(0, SIGKILL);
  ::_exit(0);
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

class GuardedChild final : public ChildProcess {
 public:
  GuardedChild() = default;
  GuardedChild(const GuardedChild&) = delete;
  GuardedChild& operator=(const GuardedChild&) = delete;
  ~GuardedChild() override {
    if (guard_ > 0) ::kill(-guard_, SIGKILL);
    if (child_ > 0) ::kill(child_, SIGKILL);  // It may have left the group.
    for (const pid_t process : {guard_, child_}) {
      if (process > 0) ::waitpid(process, nullptr, 0);
    }
    if (pipe_ >= 0) ::close(pipe_);
  }

  /// Returns an `errno`, or 0.
  int spawn(std::vector<std::string> words, const std::filesystem::path& folder,
            std::vector<std::string> variables) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
    pipe_ = ends[1];
    guard_ = ::fork();
    if (guard_ == 0) guard_group(ends[0]);
    const int fork_failure = errno;
    ::close(ends[0]);
    if (guard_ < 0) return fork_failure;
    ::setpgid(guard_, guard_);

    for (char** ours = environ; *ours != nullptr; ++ours) {
      const std::string_view name(*ours, std::string_view(*ours).find('=') + 1);
      if (std::ranges::none_of(variables, [&](const std::string& given) { return given.starts_with(name); }))
        variables.emplace_back(*ours);
    }
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    ::posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    if (!folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    sigset_t all;
    ::sigfillset(&all);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigdefault(&attributes, &all);
    ::posix_spawnattr_setpgroup(&attributes, guard_);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    const int failure = ::posix_spawnp(&child_, words[0].c_str(), &actions, &attributes,
                                       pointers_to(words).data(), pointers_to(variables).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    return failure;
  }

  std::optional<std::string> ending() override {
    if (int status = 0; child_ > 0 && ::waitpid(child_, &status, WNOHANG) == child_) {
      child_ = 0;
      ending_ = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                                    : fmt::format("exited with status {}", WEXITSTATUS(status));
    }
    return ending_;
  }

 private:
  pid_t guard_ = 0;
  pid_t child_ = 0;
  int pipe_ = -1;
  std::optional<std::string> ending_;
};

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::vector<std::string>& words,
                                                          const std::filesystem::path& folder,
                                                          const std::vector<std::string>& variables) {
  auto child = std::make_unique<GuardedChild>();
  if (const int failure = child->spawn(words, folder, variables); failure != 0)
    return Error{std::generic_category().message(failure)};
  return std::unique_ptr<ChildProcess>(std::move(child));
}

}  // namespace shadowbox
