#pragma once

#include <deque>
#include <functional>
#include <map>

#include "core/io/notes.hpp"
#include "core/sources/recording/row.hpp"

namespace shadowbox {

/// Makes rows of a recording's bytes, as CSV or JSON Lines, in whatever pieces they come.
class RowReader {
 public:
  using Take = std::function<std::optional<RowFault>(const Row&)>;
  /// In bytes.
  static constexpr std::size_t longest_line = 1 << 20;
  static constexpr std::size_t most_columns = 256;

  explicit RowReader(Take take) : take_(std::move(take)) {}

  // Errors start with the line and the column. After one, neither may be called again.
  Result<void> feed(std::string_view bytes);
  Result<void> finish();
  /// In place of those two: a row that is one JSON object, on this tick. An error starts with the key.
  Result<void> take_object(std::string_view json, std::size_t tick);

  const std::vector<std::string>& other_columns() const { return other_columns_; }
  /// What was skipped.
  Notes notes;

 private:
  enum class Form : std::uint8_t { unknown, csv, json };
  struct Field {
    Column column = Column::other;
    /// Among the other columns.
    std::uint32_t other = 0;
    std::string title;
  };

  Result<void> split_lines(std::string_view bytes);
  Result<void> take_line(std::string_view line, bool is_cut);
  bool take_header(std::string_view line);
  Result<void> take_csv(std::string_view line, bool is_cut);
  Result<void> take_json(std::string_view line, std::optional<std::size_t> tick);
  void clear_row();
  /// Returns whether each quote was closed.
  bool split_cells(std::string_view line, char separator);
  Field field_named(std::string_view title);
  /// Returns why it does not fit, or nothing.
  std::string put(const Field& field, std::string_view text);
  Error fault_at(std::size_t column, std::string_view title, std::string_view cause) const;
  void skip(const char* remark);

  Take take_;
  Form form_ = Form::unknown;
  /// The start of a line, or all of a file in UTF-16.
  std::string pending_;
  bool has_begun_ = false;
  bool is_wide_ = false;
  /// A quoted cell that runs over several lines.
  std::string unclosed_;
  std::size_t line_ = 0;
  std::size_t skipped_bytes_ = 0;
  std::size_t rows_ = 0;

  char line_end_ = '\n';
  char separator_ = ',';
  /// Those of the header, or those of the last JSON line, which the next is likely to share.
  std::vector<Field> fields_;
  std::map<std::string, Field, std::less<>> known_fields_;
  std::vector<std::string> other_columns_;
  std::size_t last_cells_ = 0;
  /// Whether every row so far has had as many.
  bool is_steady_ = false;
  std::size_t fewest_cells_ = 0;
  std::vector<std::string_view> cells_;
  /// The texts of this line that had to be changed.
  std::deque<std::string> unescaped_;
  Row row_;
};

}  // namespace shadowbox
