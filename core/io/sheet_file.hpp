// A tileset, to and from JSON.
#pragma once

#include "core/io/json/json_reader.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

Sheet read_sheet(const Value& value);
std::string sheet_json(const Sheet& sheet, const std::filesystem::path& folder);

/// An object of Tiled's own, as text.
std::string read_tiled_fields(const Value& value);

}  // namespace shadowbox
