#include <algorithm>
#include <charconv>
#include <limits>

#include "core/scene/words.hpp"
#include "core/sources/recording/row.hpp"

namespace shadowbox {

namespace {

/// In the order of the columns. The first of each is its own.
constexpr std::array<std::string_view, static_cast<std::size_t>(Column::other)> column_names{
    "tick frame frames framenumber step",
    "x posx positionx left",
    "y posy positiony top",
    "w width sizex",
    "h height sizey",
    "diameter",
    "rotation rot theta orientation",
    "radians anglerad rotationrad",
    "angle degrees angledeg rotationdeg rotationdegrees",
    "gone removed",
    "placed teleported",
    "won",
    "lost",
    "name id body entity object",
    "kind type",
    "phase",
    "keys input",
    "note message",
    "points"};

}  // namespace

Column column_named(std::string_view name) {
  std::string word = ' ' + lower_case(name.substr(0, 40)) + ' ';
  word.erase(std::remove_if(word.begin() + 1, word.end() - 1,
                            [](char letter) {
                              return std::string_view(" _.-#").find(letter) != std::string_view::npos;
                            }),
             word.end() - 1);
  const auto found = std::ranges::find_if(column_names, [&](std::string_view names) {
    return (' ' + std::string(names) + ' ').find(word) != std::string::npos;
  });
  return static_cast<Column>(found - column_names.begin());
}

std::string_view name_of(Column column) {
  const std::string_view names = column_names[static_cast<std::size_t>(column)];
  return names.substr(0, names.find(' '));
}

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end == text.data() + text.size() && failure == std::errc{}) return value;
  if (end == text.data() + text.size() && failure == std::errc::result_out_of_range)
    return lower_case(text).find("e-") != std::string::npos ? 0 : std::numeric_limits<double>::infinity();
  // As C# and older C libraries spell them.
  if (text.ends_with("∞") || text.find("1.#") <= 1) return std::numeric_limits<double>::quiet_NaN();
  return std::nullopt;
}

}  // namespace shadowbox
