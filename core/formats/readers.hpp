#pragma once

// A reader for each format, and what they share. Paths are absolute, and errors start with the place.

#include "core/formats/import.hpp"

namespace shadowbox {

struct MapPath {
  std::filesystem::path real;
  /// As the user gave it, for a command to copy.
  std::string typed;
};

Result<Import> read_world(std::string bytes, const MapPath& path, const ImportOptions& options);
Result<Import> read_tiled(std::string bytes, const MapPath& path, const ImportOptions& options);
Result<Import> read_ldtk(std::string bytes, const MapPath& path, const ImportOptions& options);
Result<Import> read_sokoban(std::string bytes, const MapPath& path, const ImportOptions& options);

/// As `decode_text`, but what is not Unicode is taken for Latin-1, as older editors save it.
Result<std::string> decode_map_text(std::string bytes);

/// A level's place in the list, which is not empty, by its number from 1 or its name.
Result<std::size_t> pick_level(const std::vector<std::string>& names, std::string_view wanted);

}  // namespace shadowbox
