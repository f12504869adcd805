#pragma once

#include <gmock/gmock.h>

#include "tests/app/process.hpp"

namespace shadowbox {

/// Runs the program in an empty folder, with no display.
class ProgramTest : public testing::Test {
 protected:
  Process start(Command words) const {
    words.insert(words.begin(), SHADOWBOX_PROGRAM);
    return {words, {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"}, folder.path()};
  }
  Finished shadowbox(Command words) const { return start(std::move(words)).wait(); }

  TempFolder folder;
};

}  // namespace shadowbox
