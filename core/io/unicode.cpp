#include "core/io/unicode.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

bool is_surrogate(char32_t letter) { return letter >= 0xD800 && letter < 0xE000; }

Result<std::string> from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8U | second : second << 8U | first;
  };
  std::string text;
  std::size_t at = 0;
  for (; at + 1 < bytes.size(); at += 2) {
    char32_t letter = unit(at);
    if (is_surrogate(letter)) {
      if (letter >= 0xDC00 || at + 3 >= bytes.size() || unit(at + 2) >> 10U != 0xDC00U >> 10U) break;
      at += 2;
      letter = 0x10000 + ((letter - 0xD800) << 10U) + (unit(at) - 0xDC00);
    }
    if (at > 0 || letter != 0xFEFF) append_letter(text, letter);
  }
  if (at == bytes.size()) return text;
  return Error{place_in(text, text.size()) + ": found a broken character, expected UTF-16 text"};
}

}  // namespace

std::optional<char32_t> take_letter(std::string_view& text) {
  static constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  text.remove_prefix(1);
  if (length == 0) return lead;
  if (length == 1 || length > 4 || text.size() < length - 1) return std::nullopt;
  char32_t letter = lead & (0x7FU >> length);
  for (const char byte : text.substr(0, length - 1)) {
    if (!is_continuation(byte)) return std::nullopt;
    letter = letter << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  if (letter < least[length] || letter > 0x10FFFF || is_surrogate(letter)) return std::nullopt;
  text.remove_prefix(length - 1);
  return letter;
}

void append_letter(std::string& text, char32_t letter) {
  static constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
  unsigned extra = letter < 0x80 ? 0 : (letter < 0x800 ? 1 : (letter < 0x10000 ? 2 : 3));
  text += static_cast<char>(leads[extra] | letter >> (6 * extra));
  while (extra-- > 0) text += static_cast<char>(0x80U | (letter >> (6 * extra) & 0x3FU));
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
  const std::size_t offset = find_broken_letter(bytes);
  if (offset == std::string::npos) return bytes;
  return Error{fmt::format("{}: found the byte 0x{:02X}, expected UTF-8 or UTF-16 text",
                           place_in(bytes, offset), static_cast<unsigned char>(bytes[offset]))};
}

std::size_t find_broken_letter(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) continue;
    std::string_view rest = text.substr(at);
    if (!take_letter(rest)) return at;
    at = text.size() - rest.size() - 1;
  }
  return std::string::npos;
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
