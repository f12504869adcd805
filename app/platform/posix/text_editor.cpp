#include "app/platform/text_editor.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <cstring>
#include <thread>
#include "core/platform/files.hpp"

namespace shadowbox {

Result<void> open_in_editor(const std::filesystem::path& path) {
  std::string program = "xdg-open";
  std::string file = real_path(path).string();
  const std::array<char*, 3> words{program.data(), file.data(), nullptr};
  pid_t child = 0;
  if (const int failure = ::posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ);
      failure != 0)
    return Error{"xdg-open cannot be run: " + std::string(std::strerror(failure))};
  std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
  return {};
}

}  // namespace shadowbox
