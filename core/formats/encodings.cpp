#include "core/formats/encodings.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

using Bytes = std::span<unsigned char>;

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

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

}  // namespace

std::string compressed(const std::string& bytes, std::string_view compression) {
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

std::string to_base64(std::string_view bytes) {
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

Result<std::size_t> decompress_into(std::string_view packed, std::string_view compression, Bytes out) {
  if (compression == "zlib" || compression == "gzip") return inflate_into(packed, out);
  if (compression == "zstd") return unzstd_into(packed, out);
  std::memcpy(out.data(), packed.data(), std::min(packed.size(), out.size()));
  return packed.size();
}

}  // namespace shadowbox
