// Finds the parts of a line of JSON without building a tree. The JSON parser takes no NaN, and would be
// several times as slow.
#pragma once

#include <algorithm>
#include <string_view>

namespace shadowbox {

inline std::size_t after_spaces(std::string_view line, std::size_t at) {
  while (at < line.size() && (line[at] == ' ' || line[at] == '\t')) ++at;
  return std::min(at, line.size());
}

/// The end of the JSON value that starts here: a string, a list or an object, or a bare word. Past the line
/// if it has none.
inline std::size_t end_of_value(std::string_view line, std::size_t start) {
  // A number is the most of it.
  while (start < line.size() && line[start] >= '-' && line[start] <= '9') ++start;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = start; i < line.size(); ++i) {
    const char letter = line[i];
    if (quoted) {
      i += letter == '\\' ? 1 : 0;
      quoted = letter != '"';
      if (!quoted && depth == 0) return i + 1;
    } else if (letter == '"') {
      quoted = true;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if ((letter == ',' || letter == '}' || letter == ']') && depth == 0) {
      return i;
    } else if ((letter == '}' || letter == ']') && --depth == 0) {
      return i + 1;
    }
  }
  return line.size() + 1;
}

}  // namespace shadowbox
