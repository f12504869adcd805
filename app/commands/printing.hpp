// All that the commands say goes through these, so that no name can command the terminal.
#pragma once

#include <string_view>

namespace shadowbox {

/// One line, with its end added. A control character in it, which can only be from a name, is spelt out.
void print_line(std::string_view line = "");
/// The same for part of a line.
void print(std::string_view text);
void warn(std::string_view text);
/// Like a warning, for what is no fault of the input.
void note(std::string_view text);
/// A line on standard error, after the program's name.
void complain(std::string_view text);

}  // namespace shadowbox
