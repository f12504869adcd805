// A tileset, to and from JSON.
#pragma once

#include "core/io/json/json_reader.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

Sheet read_sheet(const Value& value);
std::string sheet_json(const Sheet& sheet, const std::filesystem::path& folder);

/// A tile's collision shapes.
std::vector<Piece> read_pieces(const Value& value);
std::string pieces_json(const std::vector<Piece>& pieces);

}  // namespace shadowbox
