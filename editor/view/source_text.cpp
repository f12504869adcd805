#include "editor/view/source_text.hpp"

#include <algorithm>
#include <cctype>
#include "core/io/unicode.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {

namespace {

bool is_word_letter(char letter) {
  return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

/// The length of what begins with `[[` or `[==[`, or 0.
std::size_t long_bracket(std::string_view text) {
  const std::size_t level = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || level == std::string_view::npos || text[level] != '[') return 0;
  const std::size_t end = text.find(']' + std::string(level - 1, '=') + ']');
  return end == std::string_view::npos ? text.size() : end + level + 1;
}

std::pair<std::size_t, Color> first_token(std::string_view text) {
  constexpr std::string_view keywords =
      " and break do else elseif end false for function goto if in local nil not or repeat return then true "
      "until while ";
  std::size_t length = 1;
  if (text.starts_with("--")) {
    length = long_bracket(text.substr(2));
    return {length > 0 ? length + 2 : std::min(text.find('\n'), text.size()), theme::muted};
  }
  if (const std::size_t bracketed = long_bracket(text); bracketed > 0) return {bracketed, theme::apart};
  if (text[0] == '"' || text[0] == '\'') {
    while (length < text.size() && text[length] != text[0] && text[length] != '\n')
      length += text[length] == '\\' ? 2U : 1U;
    return {std::min(length + 1, text.size()), theme::apart};
  }
  if (!is_word_letter(text[0])) return {1, theme::text};
  while (length < text.size() && is_word_letter(text[length])) ++length;
  const bool is_keyword =
      keywords.find(' ' + std::string(text.substr(0, length)) + ' ') != std::string_view::npos;
  return {length, is_keyword ? theme::slanted_axis : theme::text};
}

}  // namespace

std::vector<std::vector<SourceSpan>> coloured_lua(std::string_view source) {
  constexpr std::size_t longest = 300;
  std::vector<std::vector<SourceSpan>> lines(1);
  std::size_t column = 0;
  while (!source.empty()) {
    const auto [length, color] = first_token(source);
    for (const char letter : source.substr(0, length)) {
      if (letter == '\n') {
        lines.emplace_back();
        column = 0;
      } else if (letter != '\r' && ++column <= longest) {
        std::vector<SourceSpan>& line = lines.back();
        if (line.empty() || line.back().color != color) line.push_back({"", color});
        line.back().text += letter == '\t' ? std::string("  ") : std::string(1, letter);
      }
    }
    source.remove_prefix(length);
  }
  if (lines.back().empty()) lines.pop_back();
  for (std::vector<SourceSpan>& line : lines) {
    for (SourceSpan& span : line) span.text = as_utf8(span.text);
  }
  return lines;
}

}  // namespace shadowbox
