#include <fmt/format.h>
#include <algorithm>

#include "core/io/json/json.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"
#include "core/sources/recording/json_scan.hpp"
#include "core/sources/recording/row_reader.hpp"

namespace shadowbox {

namespace {

std::string_view without_spaces(std::string_view text) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\r' || letter == '\t'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace

Result<void> RowReader::feed(std::string_view bytes) {
  if (has_begun_) return split_lines(bytes);
  pending_ += bytes;
  if (pending_.size() < 4) return {};
  is_wide_ = std::string_view(pending_).substr(0, 4).find_first_of(std::string_view("\0\xFF", 2)) !=
             std::string_view::npos;
  if (is_wide_)
    return pending_.size() <= max_file_bytes
               ? Result<void>{}
               : Error{"in UTF-16 the file is over the limit of 256 MiB; save it as UTF-8"};
  has_begun_ = true;
  const std::string start = std::exchange(pending_, {});
  return split_lines(std::string_view(start).substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

Result<void> RowReader::split_lines(std::string_view bytes) {
  // Old files end their lines with a carriage return alone.
  const bool has_returns =
      line_ == 0 && bytes.find('\n') == std::string_view::npos && std::ranges::count(bytes, '\r') > 1;
  if (has_returns) line_end_ = '\r';
  for (std::size_t end = 0; (end = bytes.find(line_end_)) != std::string_view::npos;
       bytes.remove_prefix(end + 1)) {
    const Result<void> taken =
        take_line(pending_.empty() ? bytes.substr(0, end) : pending_.append(bytes.substr(0, end)), false);
    if (!taken) return taken;
    pending_.clear();
  }
  pending_ += bytes;
  if (pending_.size() + unclosed_.size() <= longest_line) return {};
  return Error{fmt::format("line {}: over the limit of 1 MiB{}", line_ + 1,
                           unclosed_.empty() ? "" : ", after a quote that is not closed")};
}

Result<void> RowReader::finish() {
  if (!std::exchange(has_begun_, true)) {
    const auto text = decode_text(std::exchange(pending_, {}));
    if (const auto split = text ? split_lines(*text) : text.error(); !split) return split;
  }
  if (!pending_.empty()) {
    // With no end, it may be all that a crash left of the line.
    const auto taken = take_line(pending_, true);
    if (!taken && rows_ == 0) return taken;
    if (!taken || !unclosed_.empty())
      notes.add("The last line is cut short, and was skipped", fmt::format("line {}", line_));
  } else if (!unclosed_.empty()) {
    return Error{fmt::format("line {}: found the end of the file, expected a closing quote", line_)};
  }
  if (rows_ > 0) return {};
  return Error{
      form_ == Form::csv
          ? "found a header and no rows"
          : "found no recording, expected a header such as tick,name,x,y,w,h or JSON lines with those keys"};
}

void RowReader::skip(const char* remark) { notes.add(remark, fmt::format("line {}", line_)); }

Error RowReader::fault_at(std::size_t column, std::string_view title, std::string_view cause) const {
  if (line_ == 0)
    return {title.empty() ? std::string(cause)
                          : fmt::format("{}: {}", printable(title.substr(0, 40)), cause)};
  return {fmt::format("line {}, column {}{}: {}", line_, column + 1,
                      title.empty() ? "" : fmt::format(" ({})", printable(title.substr(0, 40))), cause)};
}

void RowReader::clear_row() {
  unescaped_.clear();
  row_.given = 0;
  row_.open_end = Column::other;
  row_.others.clear();
}

Result<void> RowReader::take_object(std::string_view json, std::size_t tick) {
  clear_row();
  return take_json(json, tick);
}

Result<void> RowReader::take_line(std::string_view line, bool is_cut) {
  constexpr std::size_t longest_preamble = 16 << 20;
  ++line_;
  clear_row();
  const std::string_view bare = without_spaces(line);
  if (bare.empty() && unclosed_.empty()) return {};
  if (form_ == Form::csv) return take_csv(line, is_cut);
  if (bare.starts_with('{')) return take_json(bare, std::nullopt);
  if (form_ == Form::unknown && take_header(line)) return {};
  skip(form_ == Form::unknown ? "Lines before the recording were skipped" : "Other output was skipped");
  if (form_ != Form::unknown || (skipped_bytes_ += line.size() + 64) <= longest_preamble) return {};
  return Error{
      "found no recording in the first 16 MiB, expected a header such as tick,name,x,y,w,h or JSON lines "
      "with those keys"};
}

RowReader::Field RowReader::field_named(std::string_view title) {
  if (const auto known = known_fields_.find(title); known != known_fields_.end()) return known->second;
  Field field{column_named(title), 0, std::string(title)};
  if (field.column == Column::other || field.column == Column::rotation) {
    field.other =
        static_cast<std::uint32_t>(std::ranges::find(other_columns_, title) - other_columns_.begin());
    if (field.other == other_columns_.size() && field.other < most_columns)
      other_columns_.emplace_back(title);
  }
  if (known_fields_.size() < most_columns) known_fields_.emplace(title, field);
  return field;
}

bool RowReader::take_header(std::string_view line) {
  for (const char separator : {',', ';', '\t'}) {
    const auto has = [&](Column wanted) {
      return std::ranges::any_of(cells_, [&](std::string_view cell) { return column_named(cell) == wanted; });
    };
    if (!split_cells(line, separator) || cells_.size() > most_columns || !has(Column::x) || !has(Column::y))
      continue;
    fields_.clear();
    for (const std::string_view cell : cells_) {
      Field field = field_named(cell);
      // Beside `name` or `tick` itself, an `id` or a `frame` is only one more number.
      const auto outranks = [&](std::string_view other) {
        return other.data() != cell.data() && column_named(other) == field.column &&
               (lower_case(other) == name_of(field.column) ||
                (other.data() < cell.data() && lower_case(cell) != name_of(field.column)));
      };
      if (field.column != Column::other && std::ranges::any_of(cells_, outranks)) {
        field = {Column::other, static_cast<std::uint32_t>(other_columns_.size()), field.title};
        other_columns_.push_back(field.title);
      }
      if (field.column <= Column::y || field.column == Column::name) fewest_cells_ = fields_.size() + 1;
      fields_.push_back(std::move(field));
    }
    separator_ = separator;
    form_ = Form::csv;
    return true;
  }
  return false;
}

bool RowReader::split_cells(std::string_view line, char separator) {
  cells_.clear();
  for (std::size_t start = 0; start <= line.size();) {
    std::size_t end = start;
    while (end < line.size() && line[end] == ' ') ++end;
    if (end < line.size() && line[end] == '"') {
      std::string& text = unescaped_.emplace_back();
      for (++end; end < line.size() && (line[end] != '"' || line.substr(++end).starts_with('"')); ++end)
        text += line[end];
      if (std::ranges::count(line.substr(start, end - start), '"') % 2 != 0) return false;
      cells_.push_back(without_spaces(text));
      start = std::min(line.find(separator, end), line.size()) + 1;
      continue;
    }
    while (end < line.size() && line[end] != separator) ++end;
    cells_.push_back(without_spaces(line.substr(start, end - start)));
    start = end + 1;
  }
  return true;
}

std::string RowReader::put(const Field& field, std::string_view text) {
  if (text.empty()) return {};
  if (field.column >= Column::name && field.column != Column::other) {
    row_.set(field.column, text);
    return {};
  }
  std::optional<double> number = parse_real(text);
  if (const std::size_t comma = number ? std::string_view::npos : text.find(',');
      comma != std::string_view::npos) {
    // Where commas part the cells too, "1,234" may be a thousand and more.
    const bool is_ambiguous = separator_ == ',' && text.size() - comma == 4 && !text.starts_with("0,");
    if (is_ambiguous && field.column != Column::other)
      return fmt::format("found {}, which may be either of two numbers, expected a decimal point",
                         in_quotes(text));
    number = parse_real(std::string(text).replace(comma, 1, "."));
  }
  if (!number && field.column > Column::angle) {
    if (const auto flag = parse_flag(text.substr(0, 8))) number = *flag ? 1 : 0;
  }
  if (field.column == Column::other || field.column == Column::rotation) {
    if (number && field.other < other_columns_.size()) row_.others.emplace_back(field.other, *number);
    if (field.column == Column::other || !number) return {};
  }
  if (!number && (text == "nil" || lower_case(text) == "null" || text == "None")) return {};
  if (!number)
    return fmt::format("found {}, expected {}", in_quotes(text),
                       field.column > Column::angle ? "true or false" : "a number");
  row_.set(field.column, *number);
  return {};
}

Result<void> RowReader::take_csv(std::string_view line, bool is_cut) {
  if (!unclosed_.empty())
    line = unescaped_.emplace_back(std::exchange(unclosed_, {}).append(" ").append(line));
  if (!split_cells(line, separator_)) {
    unclosed_ = line;
    return {};
  }
  const std::size_t given = cells_.size();
  while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
  if (cells_.empty()) return {};
  if (cells_.size() == 1 && cells_[0].starts_with('#')) {
    skip("Comments were skipped");
    return {};
  }
  if (cells_.size() > fields_.size())
    return fault_at(
        fields_.size(), "",
        fmt::format("found {} cells, expected at most the header's {}{}", cells_.size(), fields_.size(),
                    separator_ == ',' ? ". Decimal commas need semicolons between the cells" : ""));
  // A short row is usual only in a file that has had others.
  if (is_cut && (given < fewest_cells_ || (given < last_cells_ && is_steady_)))
    return Error{fmt::format("line {}: the only row is cut short", line_)};
  is_steady_ = std::exchange(last_cells_, given) == given && rows_ > 0 && (is_steady_ || rows_ == 1);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (const std::string cause = put(fields_[i], cells_[i]); !cause.empty())
      return fault_at(i, fields_[i].title, cause);
  }
  if (is_cut && given == cells_.size() && rows_ > 0) row_.open_end = fields_[given - 1].column;
  if (const auto fault = take_(row_)) {
    const auto field = std::ranges::find(fields_, fault->column, &Field::column);
    if (field == fields_.end())
      return Error{fmt::format("line {}: {}, and the header has no column {}", line_, fault->cause,
                               in_quotes(name_of(fault->column)))};
    return fault_at(static_cast<std::size_t>(field - fields_.begin()), field->title, fault->cause);
  }
  ++rows_;
  return {};
}

Result<void> RowReader::take_json(std::string_view line, std::optional<std::size_t> tick) {
  std::array<std::size_t, static_cast<std::size_t>(Column::other) + 1> places{};
  std::optional<Error> fault;
  const auto skip_spaces = [&](std::size_t at) { return after_spaces(line, at); };
  const bool has_escapes = line.find('\\') != std::string_view::npos;
  const auto unquoted = [&](std::string_view text) -> std::string_view {
    if (!has_escapes) return text.substr(1, text.size() - 2);
    const auto parsed = parse_json(std::string(text));
    return parsed ? unescaped_.emplace_back(parsed->root.text) : text;
  };
  bool is_closed = false;
  for (std::size_t at = skip_spaces(1), count = 0;
       !(is_closed = line.substr(at).starts_with('}')) && count < most_columns; ++count) {
    const std::size_t key_end = line.substr(at).starts_with('"') ? end_of_value(line, at) : line.size();
    const std::size_t colon = skip_spaces(key_end);
    const std::size_t start = skip_spaces(colon + 1);
    const std::size_t end = end_of_value(line, start);
    if (!line.substr(colon).starts_with(':') || end > line.size()) {
      fault =
          fault.value_or(fault_at(at, "", "expected a key in quotes, a colon and a value, and } at the end"));
      break;
    }
    const std::string_view key = unquoted(line.substr(at, key_end - at));
    if (count == fields_.size()) fields_.push_back(field_named(key));
    if (fields_[count].title != key) fields_[count] = field_named(key);
    const Field& field = fields_[count];
    std::string_view value = without_spaces(line.substr(start, end - start));
    value = value.starts_with('"') ? without_spaces(unquoted(value)) : (value == "null" ? "" : value);
    // Beside `name` or `tick` itself, an `id` or a `frame` is left out.
    if (field.column == Column::other || !row_.has(field.column) ||
        lower_case(key) == name_of(field.column)) {
      places[static_cast<std::size_t>(field.column)] = start;
      if (const std::string cause = put(field, value); !cause.empty() && !fault)
        fault = fault_at(start, key, cause);
    }
    at = skip_spaces(end);
    if (line.substr(at).starts_with(',')) at = skip_spaces(at + 1);
  }
  const auto is_named = [&](Column column) { return places[static_cast<std::size_t>(column)] > 0; };
  const bool is_a_row = is_named(Column::tick)
                            ? is_named(Column::name) || is_named(Column::x) || is_named(Column::keys) ||
                                  is_named(Column::note) || !is_closed
                            : is_named(Column::name) && is_named(Column::x);
  if (tick) row_.set(Column::tick, static_cast<double>(*tick));
  if (!is_a_row && !tick) {
    skip("Other output was skipped");
    return {};
  }
  form_ = Form::json;
  if (fault || !is_closed) return fault.value_or(fault_at(0, "", "over the limit of 256 keys"));
  if (const auto refused = take_(row_))
    return fault_at(places[static_cast<std::size_t>(refused->column)], name_of(refused->column),
                    refused->cause);
  ++rows_;
  return {};
}

}  // namespace shadowbox
