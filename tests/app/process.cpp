#include "tests/app/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "editor/document/deadline.hpp"

namespace shadowbox {

Process::Process(const Command& command, const std::vector<std::string>& environment,
                 const std::filesystem::path& folder) {
  const std::array paths{streams_.write("out", ""), streams_.write("err", "")};
  id_ = ::fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
  if (id_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  ::dup2(::open(paths[0].c_str(), O_WRONLY), STDOUT_FILENO);
  ::dup2(::open(paths[1].c_str(), O_WRONLY), STDERR_FILENO);
  for (const std::string& setting : environment) {
    const std::size_t equals = setting.find('=');
    equals == std::string::npos
        ? ::unsetenv(setting.c_str())
        : ::setenv(setting.substr(0, equals).c_str(), setting.c_str() + equals + 1, 1);
  }
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  if (::chdir(folder.c_str()) == 0) ::execvp(words[0], words.data());
  ::_exit(127);
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGTERM);
  ::waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const { ::kill(id_, number); }

Finished Process::wait() {
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.read("out"),
          streams_.read("err")};
}

bool eventually(const std::function<bool()>& holds) {
  for (const Deadline patience(40); !patience.passed();) {
    if (holds()) return true;
    ::usleep(20'000);
  }
  return false;
}

}  // namespace shadowbox
