#include "core/formats/tiled/cell_data.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>
#include <span>

#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

using Bytes = std::span<unsigned char>;

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string packed_as(const std::string& bytes, std::string_view compression) {
  std::string packed(ZSTD_compressBound(bytes.size()) + 1024, 0);
  if (compression == "zstd") {
    packed.resize(
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT));
    return packed;
  }
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, compression == "gzip" ? MAX_WBITS + 16 : MAX_WBITS,
               8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  packed.resize(stream.total_out);
  return packed;
}

Result<std::string> from_base64(std::string_view text) {
  static constexpr auto values = [] {
    std::array<std::uint8_t, 256> table{};
    table.fill(64);
    for (std::uint8_t i = 0; i < 64; ++i) table[static_cast<unsigned char>(base64_digits[i])] = i;
    return table;
  }();
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const char& letter : text) {
    const std::uint8_t value = values[static_cast<unsigned char>(letter)];
    if (value == 64) {
      if (std::string_view("= \t\r\n").find(letter) != std::string_view::npos) continue;
      return Error{fmt::format("found {}, expected base64",
                               in_quotes(text.substr(static_cast<std::size_t>(&letter - text.data()), 12)))};
    }
    bits = bits << 6U | value;
    if ((held += 6) >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

// Each of these fills what it can of `out` and says how much there was. Anything over its size means more.

Result<std::size_t> inflate_into(std::string_view packed, Bytes out) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK)
    return Error{"there is not enough memory to decompress it"};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status == Z_STREAM_END || stream.avail_out == 0) return out.size() - stream.avail_out;
  return Error{"the compressed data is damaged or cut off"};
}

Result<std::size_t> unzstd_into(std::string_view packed, Bytes out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) return size;
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size();
  return Error{"the compressed data is damaged or cut off"};
}

Result<std::size_t> unpack_into(std::string_view packed, std::string_view compression, Bytes out) {
  if (compression == "zlib" || compression == "gzip") return inflate_into(packed, out);
  if (compression == "zstd") return unzstd_into(packed, out);
  std::memcpy(out.data(), packed.data(), std::min(packed.size(), out.size()));
  return packed.size();
}

}  // namespace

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
  const auto size =
      unpack_into(*packed, compression, {reinterpret_cast<unsigned char*>(cells.data()), cells.size() * 4});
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
  if (!compression.empty()) bytes = packed_as(bytes, compression);
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const auto byte = [&](std::size_t i) {
      return first + i < bytes.size() ? static_cast<unsigned char>(bytes[first + i]) : 0U;
    };
    const std::uint32_t bits = byte(0) << 16U | byte(1) << 8U | byte(2);
    for (std::size_t i = 0; i < 4; ++i)
      text += first + i <= bytes.size() ? base64_digits[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

}  // namespace shadowbox
