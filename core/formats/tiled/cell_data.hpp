#pragma once

// The ways in which a grid's numbers are written. Each reader wants exactly `count` of them.

#include <shadowbox/result.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace shadowbox {

using CellData = std::vector<std::uint32_t>;

/// A 32-bit number. Some writers give the high ones as negative.
Result<std::uint32_t> parse_cell(std::string_view text);

/// Separated by commas, with or without brackets round them.
Result<CellData> cells_from_csv(std::string_view text, std::size_t count);

/// Gives nothing, zlib, gzip or zstd.
Result<std::string> parse_compression(std::string_view text);

/// Four bytes each, the lowest first. `compression` is one that `parse_compression` gives.
Result<CellData> cells_from_base64(std::string_view text, std::string_view compression, std::size_t count);

Error wrong_cell_count(std::size_t found, std::size_t count);

/// The reverse of `cells_from_base64`.
std::string cells_to_base64(const CellData& cells, std::string_view compression);

}  // namespace shadowbox
