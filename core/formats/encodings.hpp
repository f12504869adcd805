// Base64, and compression by "zlib", "gzip" or "zstd".
#pragma once

#include <shadowbox/result.hpp>
#include <span>
#include <string>
#include <string_view>

namespace shadowbox {

std::string to_base64(std::string_view bytes);
/// Padding and white space are skipped.
Result<std::string> from_base64(std::string_view text);

std::string compressed(const std::string& bytes, std::string_view compression);
/// Fills what it can of `out`, and says how much there was. All of its size, or over, may mean more. With no
/// compression it copies.
Result<std::size_t> decompress_into(std::string_view packed, std::string_view compression,
                                    std::span<unsigned char> out);

}  // namespace shadowbox
