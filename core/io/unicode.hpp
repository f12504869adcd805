#pragma once

#include <shadowbox/result.hpp>

#include <string_view>

namespace shadowbox {

inline constexpr char32_t replacement_letter = 0xFFFD;

/// Takes the first letter off non-empty UTF-8 text. A broken one takes one byte and gives nothing.
std::optional<char32_t> take_letter(std::string_view& text);
void append_letter(std::string& text, char32_t letter);

/// A text file's bytes as UTF-8 with no byte order mark, from UTF-8 or UTF-16.
Result<std::string> decode_text(std::string bytes);

/// The offset of the first byte that is not UTF-8, or npos.
std::size_t find_broken_letter(std::string_view text);

/// "line 3, column 14", for an offset into UTF-8 text.
std::string place_in(std::string_view text, std::size_t offset);

}  // namespace shadowbox
