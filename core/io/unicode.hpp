#pragma once

#include <shadowbox/result.hpp>

#include <string>
#include <string_view>

namespace shadowbox {

inline constexpr char32_t replacement_letter = 0xFFFD;

/// Of UTF-8 text. A broken one becomes the replacement letter.
std::u32string letters_of(std::string_view text);
void append_letter(std::string& text, char32_t letter);

bool is_utf8(std::string_view text);
/// With the replacement letter for whatever is not UTF-8.
std::string as_utf8(std::string_view text);

/// Safe to show on a terminal or in a cell: UTF-8, with each control character spelt as in JSON, `\u001b`.
/// So JSON keeps its meaning.
std::string printable(std::string_view text);

/// A text file's bytes as UTF-8 with no byte order mark, from UTF-8 or UTF-16.
Result<std::string> decode_text(std::string bytes);

/// "line 3, column 14", for an offset into UTF-8 text.
std::string place_in(std::string_view text, std::size_t offset);

}  // namespace shadowbox
