#include "core/formats/tiled/cell_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/formats/encodings.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

Result<std::string> parse_compression(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  if (name.empty() || name == "zlib" || name == "gzip" || name == "zstd") return name;
  return Error{fmt::format("found the compression {}, expected zlib, gzip or zstd", in_quotes(name))};
}

Error wrong_cell_count(std::size_t found, std::size_t count) {
  if (found > count)
    return {
        fmt::format("found more than the limit of {} that its width and height set", counted(count, "cell"))};
  return {fmt::format("found {}, expected the {} that its width and height make; it may be cut off",
                      counted(found, "cell"), count)};
}

Result<std::uint32_t> parse_cell(std::string_view text) {
  std::string_view digits = trimmed(text);
  if (digits.size() > 2 && digits.starts_with('"') && digits.ends_with('"'))
    digits = digits.substr(1, digits.size() - 2);
  if (digits.ends_with(".0")) digits.remove_suffix(2);
  std::int64_t value = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool fits =
      value >= std::numeric_limits<std::int32_t>::min() && value <= std::numeric_limits<std::uint32_t>::max();
  if (failure == std::errc{} && end == digits.data() + digits.size() && fits)
    return static_cast<std::uint32_t>(value);
  return Error{fmt::format("found {}, expected a whole number of 32 bits", in_quotes(trimmed(text)))};
}

Result<CellData> cells_from_csv(std::string_view text, std::size_t count) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const auto separates = [](char letter) {
    return letter == ',' || static_cast<unsigned char>(letter) <= ' ';
  };
  CellData cells;
  cells.reserve(std::min(count, text.size()));
  for (auto at = text.begin();
       (at = std::find_if_not(at, text.end(), separates)) != text.end() && cells.size() <= count;) {
    const auto end = std::find_if(at, text.end(), separates);
    const auto cell = parse_cell({at, end});
    if (!cell) return Error{fmt::format("cell {}: {}", cells.size() + 1, cell.error().message)};
    cells.push_back(*cell);
    at = end;
  }
  if (cells.size() != count) return wrong_cell_count(cells.size(), count);
  return cells;
}

Result<CellData> cells_from_base64(std::string_view text, std::string_view compression, std::size_t count) {
  const auto packed = from_base64(text);
  if (!packed) return packed.error();
  CellData cells(count + 1);  // The spare one shows that there are too many.
  const auto size = decompress_into(*packed, compression,
                                    {reinterpret_cast<unsigned char*>(cells.data()), cells.size() * 4});
  if (!size) return size.error();
  if (*size != count * 4) return wrong_cell_count(*size > count * 4 ? count + 1 : *size / 4, count);
  cells.pop_back();
  for (std::uint32_t& cell : cells) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&cell);
    cell = std::uint32_t{bytes[0]} | std::uint32_t{bytes[1]} << 8U | std::uint32_t{bytes[2]} << 16U |
           std::uint32_t{bytes[3]} << 24U;
  }
  return cells;
}

std::string cells_to_base64(const CellData& cells, std::string_view compression) {
  std::string bytes;
  for (const std::uint32_t cell : cells) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(cell >> shift);
  }
  if (!compression.empty()) bytes = compressed(bytes, compression);
  return to_base64(bytes);
}

}  // namespace shadowbox
