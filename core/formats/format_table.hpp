// Every kind of map: how it is known, read, written and spoken of. A new one is a folder and a row.
#pragma once

#include <span>

#include "core/formats/destination.hpp"
#include "core/formats/readers.hpp"

namespace shadowbox {

struct MapFormat {
  /// "Tiled".
  std::string_view maker;
  /// What the write guard calls such a file.
  std::string_view description;
  /// Those of files that can be opened, and of files that are only a part of one, for which its reader says
  /// what to open.
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> part_extensions;
  /// For a file whose name does not say. It may be null.
  bool (*has_content)(std::string_view text, std::string_view extension) = nullptr;
  Result<Import> (*read)(std::string bytes, const MapPath& path, const ImportOptions& options) = nullptr;
  /// Whether a project file applies to it.
  bool has_project = true;
  /// Whether its levels are its own, and not other files.
  bool holds_levels = true;
  /// Writes a scene to a file with one of `extensions`, and returns what that cannot hold. It may be null.
  Result<std::vector<std::string>> (*write)(const Destination& to, const Scene& scene) = nullptr;
  /// Whether these bytes are just as `write` left them.
  bool (*is_untouched)(const std::string& bytes) = nullptr;
};

std::span<const MapFormat> map_formats();
/// The format that has this among its `extensions` or `part_extensions`, or null.
const MapFormat* format_named(const std::filesystem::path& path);
/// Null if it is none.
const MapFormat* format_of_content(const std::filesystem::path& path, std::string bytes);
/// By the name, or else by the content.
const MapFormat* format_of(const std::filesystem::path& path, const std::string& bytes);
/// The format that can write a file of this name, or null.
const MapFormat* format_to_write(const std::filesystem::path& path);

/// For a file dialog to list.
std::vector<std::string> map_extensions();
std::vector<std::string> export_extensions();

}  // namespace shadowbox
