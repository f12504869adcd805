#include "app/platform/start_up.hpp"

#include <csignal>

namespace shadowbox {

std::vector<std::string> start_up(int count, char** words) {
  // A write over a size limit then fails like any other, and does not end the program.
  std::signal(SIGXFSZ, SIG_IGN);
  return {words, words + count};
}

/// A desktop keeps standard error in its log.
void show_failure(std::string_view /*message*/) {}

std::string_view graphics_advice() {
  return "Install your graphics driver, or Mesa's (libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1";
}

}  // namespace shadowbox
