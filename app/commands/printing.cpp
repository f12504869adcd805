#include "app/commands/printing.hpp"

#include "app/platform/signals.hpp"
#include "core/io/unicode.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace shadowbox {

void print(std::string_view text) { std::fputs(printable(text).c_str(), stdout); }

void print_line(std::string_view line) {
  print(line);
  std::fputc('\n', stdout);
}

void complain(std::string_view text) {
  const ClosedPipeShield shield;  // A file may still have to be saved.
  std::fputs(("shadowbox: " + printable(text) + '\n').c_str(), stderr);
}

void warn(std::string_view text) { complain(fmt::format("warning: {}", text)); }

void note(std::string_view text) { complain(fmt::format("note: {}", text)); }

}  // namespace shadowbox
