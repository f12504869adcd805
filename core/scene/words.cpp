#include "core/scene/words.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <numeric>

namespace shadowbox {
namespace {

Error unexpected(std::string_view text, std::string_view expected) {
  return {fmt::format("found {}, expected {}", in_quotes(text), expected)};
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// The number times `scale`, if that is whole and in range.
template <class Number>
std::optional<Number> parse_scaled(std::string_view text, int scale, Number min, Number max) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  // The tolerance lets through what other programs write for a short decimal, such as 0.30000001192092896.
  const double whole = std::round(value * scale);
  const bool fits = std::abs(value * scale - whole) < (scale > 100 ? 0.04 : 1e-3) &&
                    whole >= static_cast<double>(min) && whole <= static_cast<double>(max);
  return fits ? std::optional{static_cast<Number>(whole)} : std::nullopt;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::string in_quotes(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length < text.size() && is_continuation(text[length])) ++length;  // Keep the last letter whole.
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
  return fmt::format("\"{}{}\"", shown, length < text.size() ? "…" : "");
}

std::string listed(Words words, std::string_view last_joint) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 == words.size() ? fmt::format(" {} ", last_joint) : ", ";
    text += words[i];
  }
  return text;
}

std::string_view nearest_word(std::string_view word, Words words) {
  const std::string lower = lower_case(word.substr(0, 64));
  return std::ranges::min(words, {},
                          [&](std::string_view other) { return edit_distance(lower, other.substr(0, 64)); });
}

bool resembles(std::string_view a, std::string_view b) {
  return edit_distance(a.substr(0, 64), b.substr(0, 64)) <= 2;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::string decimal_text(std::int64_t hundredths) {
  const std::int64_t size = std::abs(hundredths);
  std::string text = fmt::format("{}{}.{:02}", hundredths < 0 ? "-" : "", size / 100, size % 100);
  text.erase(text.size() - (size % 100 == 0 ? 3 : (size % 10 == 0 ? 1 : 0)));
  return text;
}

std::string fine_text(FineSpeed speed) {
  if (speed % 100 == 0) return decimal_text(speed / 100);
  std::string text =
      fmt::format("{}{}.{:04}", speed < 0 ? "-" : "", std::abs(speed / 10'000), std::abs(speed % 10'000));
  if (text.ends_with('0')) text.pop_back();
  return text;
}

std::string rounded_text(double value) { return decimal_text(std::llround(value * 100)); }

std::string color_text(Color color) {
  const std::string opaque = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return color.a == 255 ? opaque : fmt::format("{}{:02x}", opaque, color.a);
}

Result<std::size_t> parse_word(std::string_view text, Words words) {
  std::string word = lower_case(trimmed(text));
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) return unexpected(text, listed(words));
  return static_cast<std::size_t>(found - words.begin());
}

Result<bool> parse_flag(std::string_view text) {
  static constexpr std::array<std::string_view, 8> words{"false", "true", "no", "yes", "off", "on", "0", "1"};
  const auto word = parse_word(text, words);
  if (!word) return unexpected(text, "true or false");
  return *word % 2 == 1;
}

Result<std::int32_t> parse_whole(std::string_view text, std::int32_t min, std::int32_t max) {
  if (const auto value = parse_scaled(text, 1, min, max)) return *value;
  return unexpected(text, fmt::format("a whole number from {} to {}", min, max));
}

Result<std::int32_t> parse_hundredths(std::string_view text, std::int32_t min, std::int32_t max) {
  if (const auto value = parse_scaled(text, 100, min, max)) return *value;
  return unexpected(text, fmt::format("a number from {} to {} with at most two decimals", decimal_text(min),
                                      decimal_text(max)));
}

Result<FineSpeed> parse_fine(std::string_view text, FineSpeed min, FineSpeed max) {
  // Two decimals are tried first, since more noise is forgiven in those.
  const auto coarse = parse_scaled(text, 100, min / 100, max / 100);
  if (coarse && *coarse * 100 >= min) return *coarse * 100;
  if (const auto value = parse_scaled(text, 10'000, min, max)) return *value;
  return unexpected(
      text, fmt::format("a number from {} to {} with at most four decimals", fine_text(min), fine_text(max)));
}

Result<std::array<std::string_view, 2>> split_pair(std::string_view text) {
  std::string_view inner = trimmed(text);
  if (inner.size() >= 2 && (inner.front() == '[' || inner.front() == '('))
    inner = inner.substr(1, inner.size() - 2);
  const std::size_t comma = inner.find_first_of(",x");
  if (comma == std::string_view::npos) return unexpected(text, "two numbers such as 200,150");
  return std::array{inner.substr(0, comma), inner.substr(comma + 1)};
}

Result<Vec2> parse_pair(std::string_view text, std::int32_t min, std::int32_t max) {
  const auto parts = split_pair(text);
  if (!parts) return parts.error();
  const auto x = parse_whole((*parts)[0], min, max);
  const auto y = parse_whole((*parts)[1], min, max);
  if (!x || !y) return x ? y.error() : x.error();
  return Vec2{*x, *y};
}

Result<Color> parse_color(std::string_view text) {
  static constexpr std::array<std::string_view, 3> names{"black", "white", "magenta"};
  static constexpr std::array named{Color{0, 0, 0}, Color{255, 255, 255}, Color{255, 0, 255}};
  if (const auto name = parse_word(text, names)) return named[*name];
  std::string digits(trimmed(text));
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (digits.size() == 6) digits += "ff";
  std::uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 8 || std::from_chars(digits.data(), end, value, 16).ptr != end) {
    return unexpected(text, "a colour such as #ff00ff");
  }
  const auto byte = [value](unsigned shift) { return static_cast<std::uint8_t>(value >> shift); };
  return Color{byte(24), byte(16), byte(8), byte(0)};
}

}  // namespace shadowbox
