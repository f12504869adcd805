#include "core/formats/format_table.hpp"

#include <algorithm>

#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool is_ldtk_text(std::string_view text, std::string_view /*extension*/) {
  return !text.starts_with('<') && has_any(text, {"\"jsonVersion\"", "\"__header__\""});
}

bool is_tiled_text(std::string_view text, std::string_view /*extension*/) {
  return text.starts_with('<') ? has_any(text, {"<map", "<tileset", "<template"})
                               : has_any(text, {"\"tilewidth\"", "\"tileheight\"", "\"tiledversion\""});
}

bool is_sokoban_text(std::string_view text, std::string_view extension) {
  const bool is_board = extension == ".txt" || (extension != ".json" && has_any(text, {"###"}));
  return has_any(text, {"<SokobanLevels"}) ||
         (is_board && !text.starts_with('{') && !has_any(text, {"\"bodies\""}));
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

}  // namespace

std::span<const MapFormat> map_formats() {
  // A content is tried against them in this order. LDtk's names Tiled's keys too.
  static const std::array<MapFormat, 4> table{{
      {.maker = "LDtk",
       .description = "an LDtk project or level",
       .extensions = {".ldtk"},
       .part_extensions = {".ldtkl"},
       .has_content = is_ldtk_text,
       .read = read_ldtk},
      {.maker = "Tiled",
       .description = "a Tiled map or tileset, and not an unchanged export",
       .extensions = {".tmx", ".tmj"},
       .part_extensions = {".tsx", ".tsj", ".tx", ".tj"},
       .has_content = is_tiled_text,
       .read = read_tiled,
       .write = export_map,
       .is_untouched = is_untouched_export},
      {.maker = "Tiled",
       .description = "a Tiled world",
       .extensions = {".world"},
       .read = read_world,
       .holds_levels = false},
      {.maker = "Sokoban",
       .description = "a Sokoban file",
       .extensions = {".xsb", ".sok", ".slc"},
       .has_content = is_sokoban_text,
       .read = read_sokoban,
       .has_project = false},
  }};
  return table;
}

const MapFormat* format_named(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  for (const MapFormat& format : map_formats()) {
    if (std::ranges::count(format.extensions, extension) +
            std::ranges::count(format.part_extensions, extension) >
        0)
      return &format;
  }
  return nullptr;
}

const MapFormat* format_of_content(const std::filesystem::path& path, std::string bytes) {
  const auto text = decode_map_text(std::move(bytes));
  for (const MapFormat& format : map_formats()) {
    if (text && format.has_content != nullptr && format.has_content(trimmed(*text), extension_of(path)))
      return &format;
  }
  return nullptr;
}

const MapFormat* format_of(const std::filesystem::path& path, const std::string& bytes) {
  const MapFormat* named = format_named(path);
  return named != nullptr ? named : format_of_content(path, bytes);
}

const MapFormat* format_to_write(const std::filesystem::path& path) {
  return std::ranges::count(export_extensions(), extension_of(path)) > 0 ? format_named(path) : nullptr;
}

std::vector<std::string> map_extensions() {
  std::vector<std::string> all;
  for (const MapFormat& format : map_formats())
    all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  all.emplace_back(".txt");
  return all;
}

std::vector<std::string> export_extensions() {
  std::vector<std::string> all;
  for (const MapFormat& format : map_formats()) {
    if (format.write != nullptr) all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  }
  return all;
}

}  // namespace shadowbox
