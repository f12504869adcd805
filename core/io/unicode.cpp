#include "core/io/unicode.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>

#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

Result<std::string> from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto byte = [&](bool high) {
      return static_cast<unsigned char>(bytes[at + (high == big_endian ? 0 : 1)]);
    };
    units += static_cast<char16_t>(byte(true) << 8U | byte(false));
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin() + (units.starts_with(u'\uFEFF') ? 1 : 0), units.end(),
                   std::back_inserter(text));
    if (bytes.size() % 2 == 0) return text;
  } catch (const utf8::exception&) {  // The text ends where it broke.
  }
  return Error{place_in(text, text.size()) + ": found a broken character, expected UTF-16 text"};
}

}  // namespace

std::u32string letters_of(std::string_view text) { return utf8::utf8to32(as_utf8(text)); }

void append_letter(std::string& text, char32_t letter) { utf8::append(letter, text); }

bool is_utf8(std::string_view text) { return utf8::is_valid(text); }

std::string as_utf8(std::string_view text) {
  return is_utf8(text) ? std::string(text) : utf8::replace_invalid(text);
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(text);
  std::string shown;
  for (const char32_t letter : letters_of(text)) {
    if (letter < ' ' || (letter >= 0x7F && letter < 0xA0)) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(letter));
    } else {
      append_letter(shown, letter);
    }
  }
  return shown;
}

Result<std::string> decode_text(std::string bytes) {
  // Without a mark, UTF-16 gives itself away by the zero byte in its first, ASCII, letter.
  const bool paired = bytes.size() >= 2 && bytes.size() % 2 == 0;
  if (bytes.starts_with("\xFF\xFE") || (paired && bytes[0] != 0 && bytes[1] == 0))
    return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF") || (paired && bytes[0] == 0 && bytes[1] != 0))
    return from_utf16(bytes, true);
  std::size_t marks = 0;
  while (std::string_view(bytes).substr(marks, 3) == "\xEF\xBB\xBF") marks += 3;
  bytes.erase(0, marks);
  const std::size_t offset = utf8::find_invalid(std::string_view(bytes));
  if (offset == std::string::npos) return bytes;
  return Error{fmt::format("{}: found the byte 0x{:02X}, expected UTF-8 or UTF-16 text",
                           place_in(bytes, offset), static_cast<unsigned char>(bytes[offset]))};
}

std::string place_in(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t i = 0; i < offset && i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n")) {
      ++line;
      column = 1;
    } else if (!is_continuation(text[i])) {
      ++column;
    }
  }
  return fmt::format("line {}, column {}", line, column);
}

}  // namespace shadowbox
