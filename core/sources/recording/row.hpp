#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <shadowbox/result.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

enum class Column : std::uint8_t {
  // Numbers.
  tick,
  x,
  y,
  w,
  h,
  diameter,
  /// An angle whose unit is not said.
  rotation,
  radians,
  angle,
  // Flags.
  gone,
  placed,
  won,
  lost,
  // Text.
  name,
  kind,
  phase,
  keys,
  note,
  points,
  other,
};

/// One line of a recording. Its texts last only while it is being handed over.
struct Row {
  static constexpr auto first_text = static_cast<std::size_t>(Column::name);

  bool has(Column column) const { return (given >> static_cast<unsigned>(column) & 1U) != 0; }
  double number(Column column) const { return numbers[static_cast<std::size_t>(column)]; }
  bool flag(Column column) const { return has(column) && number(column) != 0; }
  std::string_view text(Column column) const {
    return has(column) ? texts[static_cast<std::size_t>(column) - first_text] : "";
  }

  void set(Column column, double number) {
    numbers[static_cast<std::size_t>(column)] = number;
    given |= 1U << static_cast<unsigned>(column);
  }
  void set(Column column, std::string_view text) {
    texts[static_cast<std::size_t>(column) - first_text] = text;
    given |= 1U << static_cast<unsigned>(column);
  }

  /// The column of its last cell, if no line end follows it, so that it may have been cut short.
  Column open_end = Column::other;
  unsigned given = 0;
  std::array<double, first_text> numbers{};
  std::array<std::string_view, static_cast<std::size_t>(Column::other) - first_text> texts;
  /// Any other numbers, each by its place among the reader's `other_columns`.
  std::vector<std::pair<std::uint32_t, double>> others;
};

/// What is wrong with a row, and in which column.
struct RowFault {
  Column column = Column::other;
  std::string cause;
};

/// By any of its usual names, in any letter case.
Column column_named(std::string_view name);
std::string_view name_of(Column column);

/// As programs print them, with NaN and infinity. Empty if it is none.
std::optional<double> parse_real(std::string_view text);

}  // namespace shadowbox
