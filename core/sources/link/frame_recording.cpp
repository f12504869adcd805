#include "core/sources/link/frame_recording.hpp"

#include <fmt/format.h>
#include <cmath>

#include "core/io/json/json_writer.hpp"
#include "core/io/trace.hpp"
#include "core/io/unicode.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

constexpr auto named_columns = static_cast<std::size_t>(Column::other);

/// Hands over each row's cells, by their places among the named columns and then the others.
class RowCells final : public Tracker::Listener {
 public:
  struct Cell {
    std::size_t column = 0;
    std::string text;
    bool is_text = false;
  };
  using Take = std::function<void(const std::vector<Cell>&)>;

  explicit RowCells(Take take) : take_(std::move(take)) { wanted = 0; }

  void read(std::span<const KeyedFrame> frames) {
    for (std::size_t tick = 0; tick < frames.size(); ++tick)
      std::ignore = read_frame(frames[tick].line, &source_, tick, frames[tick].keys);
  }
  std::string title(std::size_t column) const {
    return column < named_columns ? std::string(name_of(static_cast<Column>(column)))
                                  : source_.other_columns()[column - named_columns];
  }

  void take_row(const Row& row, BodyIndex body, bool /*changed*/) override {
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < named_columns; ++i) {
      const auto column = static_cast<Column>(i);
      if (!row.has(column) || column == Column::rotation) continue;  // That is among the others too.
      if (column >= Column::name) {
        cells.push_back({i, as_utf8(row.text(column)), true});
      } else {
        cells.push_back({i, column >= Column::gone ? json_flag(row.flag(column))
                                                   : fmt::format("{}", row.number(column))});
      }
    }
    for (const auto& [column, value] : row.others)
      cells.push_back({named_columns + column, fmt::format("{}", value)});
    // A tick on which nothing is said still needs a row.
    if (body == no_body && !row.has(Column::keys))
      cells.push_back({static_cast<std::size_t>(Column::keys), "", true});
    take_(cells);
  }

 private:
  Take take_;
  RecordingSource source_{"", {}, *this};
};

std::string as_json_lines(std::span<const KeyedFrame> frames) {
  std::string text;
  RowCells rows([&](const std::vector<RowCells::Cell>& cells) {
    JsonList row = JsonList::object(Spacing::tight);
    for (const auto& [column, cell, is_text] : cells)
      row.add(rows.title(column),
              is_text || !std::isfinite(parse_real(cell).value_or(0)) ? json_string(cell) : cell);
    text += row.text() + '\n';
  });
  rows.read(frames);
  return text;
}

std::string as_table(std::span<const KeyedFrame> frames, char separator) {
  std::map<std::size_t, std::string> row;
  RowCells columns([&](const std::vector<RowCells::Cell>& cells) {
    for (const RowCells::Cell& cell : cells) row[cell.column];
  });
  columns.read(frames);
  std::string text;
  const auto write_row = [&] {
    for (auto& [column, cell] : row) text += std::exchange(cell, {}) + separator;
    text.back() = '\n';
  };
  for (auto& [column, cell] : row)
    cell = column < named_columns ? columns.title(column) : csv_text(columns.title(column));
  write_row();
  RowCells([&](const std::vector<RowCells::Cell>& cells) {
    for (const auto& [column, cell, is_text] : cells)
      row[column] = is_text && !cell.empty() ? csv_text(cell) : cell;
    write_row();
  }).read(frames);
  return text;
}

}  // namespace

std::string recording_of(std::span<const KeyedFrame> frames, const std::filesystem::path& name) {
  const std::string extension = lower_case(name.extension().string());
  if (extension == ".csv" || extension == ".tsv") return as_table(frames, extension == ".csv" ? ',' : '\t');
  return as_json_lines(frames);
}

}  // namespace shadowbox
