#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

/// Makes ready to print, and returns the program's name and arguments in UTF-8.
std::vector<std::string> start_up(int count, char** words);

/// Shows why the program cannot go on, if it has no terminal or pipe to have printed that to.
void show_failure(std::string_view message);

/// What to do about a display with no OpenGL 3.3.
std::string_view graphics_advice();

}  // namespace shadowbox
