// The boards of a Sokoban file, and their titles.
#pragma once

#include <filesystem>
#include <shadowbox/result.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

inline constexpr std::size_t max_boards = 1'000'000;
inline constexpr std::string_view board_letters = "#@+$*.pPbB -_\t0123456789()|";

inline bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}
inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string_view take_line(std::string_view& text);
/// Less any comment after it.
std::string_view row_in(std::string_view line);

struct Board {
  /// Its lines, and the number of the first.
  std::string_view text;
  std::size_t line = 0;
  std::string_view title;
};

/// It stops after one more than `max_boards`.
std::vector<Board> find_boards(std::string_view text);

/// A collection in XML, or one with X for its walls, in the usual letters. Any other stays as it is.
Result<std::string> as_plain_boards(std::string text, const std::filesystem::path& path);

}  // namespace shadowbox
