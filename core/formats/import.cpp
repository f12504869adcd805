#include "core/formats/import.hpp"

#include <fmt/core.h>

#include "core/formats/readers.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

std::optional<MapFormat> format_by_name(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  const auto among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, extension) != names.end();
  };
  // Tilesets, templates and single levels are here so that their reader can say what to open instead.
  if (among({".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"})) return MapFormat::tiled;
  if (among({".ldtk", ".ldtkl"})) return MapFormat::ldtk;
  if (among({".world"})) return MapFormat::tiled_world;
  if (among({".xsb", ".sok", ".slc"})) return MapFormat::sokoban;
  return std::nullopt;
}

std::optional<MapFormat> format_by_content(const fs::path& path, std::string bytes) {
  const auto text = decode_map_text(std::move(bytes));
  if (!text) return std::nullopt;
  const auto has = [&](std::string_view part) { return text->find(part) != std::string::npos; };
  const std::string_view start = trimmed(*text);
  if (start.starts_with('<') && (has("<map") || has("<tileset") || has("<template"))) return MapFormat::tiled;
  if (has("<SokobanLevels")) return MapFormat::sokoban;
  if (has("\"jsonVersion\"") || has("\"__header__\"")) return MapFormat::ldtk;
  if (has("\"tilewidth\"") || has("\"tileheight\"") || has("\"tiledversion\"")) return MapFormat::tiled;
  const std::string extension = lower_case(path.extension().string());
  const bool board = extension == ".txt" || (extension != ".json" && has("###"));
  return board && !start.starts_with('{') && !has("\"bodies\"") ? std::optional{MapFormat::sokoban}
                                                                : std::nullopt;
}

}  // namespace

Result<std::string> decode_map_text(std::string bytes) {
  const bool unicode = bytes.find('\0') != std::string::npos || is_utf8(bytes);
  if (unicode) return decode_text(std::move(bytes));
  // XML says what it is in, and as Latin-1 any other encoding would give wrong names.
  if (const std::size_t mark = std::string_view(bytes).substr(0, 100).find("encoding=");
      bytes.starts_with("<?xml") && mark != std::string::npos) {
    static constexpr std::array<std::string_view, 4> western{"utf-8", "iso-8859-1", "latin1", "windows-1252"};
    const std::string rest = bytes.substr(mark + 9, 40).erase(0, 1);
    const std::string declared = as_utf8(rest.substr(0, rest.find_first_of("\"'")));
    if (!parse_word(declared, western))
      return Error{fmt::format("line 1: found the encoding {}, expected UTF-8; save the file as that",
                               in_quotes(declared))};
  }
  std::string text;
  for (const char byte : bytes) append_letter(text, static_cast<unsigned char>(byte));
  return text;
}

Result<std::size_t> pick_level(const std::vector<std::string>& names, std::string_view wanted) {
  wanted = trimmed(wanted);
  if (wanted.empty()) return std::size_t{0};
  const auto number = parse_whole(wanted, 1, static_cast<std::int32_t>(names.size()));
  if (number) return static_cast<std::size_t>(*number - 1);
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) found = std::ranges::find(names, lower_case(wanted), lower_case);
  // Where there are several worlds, a level's name follows its world's.
  if (found == names.end())
    found = std::ranges::find_if(
        names, [&](const std::string& name) { return name.ends_with("/" + std::string(wanted)); });
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::vector<std::string_view> words(names.begin(), names.end());
  const bool numeric = wanted.find_first_not_of("-0123456789") == std::string_view::npos;
  return Error{fmt::format(
      "there is no level {}: the file has {}{}", in_quotes(wanted), counted(names.size(), "level"),
      numeric ? ", numbered from 1" : ", and the nearest name is " + in_quotes(nearest_word(wanted, words)))};
}

bool has_map_extension(const fs::path& path) { return format_by_name(path).has_value(); }

std::optional<MapFormat> format_of(const fs::path& path, const std::string& bytes) {
  const auto named = format_by_name(path);
  return named ? named : format_by_content(path, bytes);
}

bool looks_like_map(const fs::path& path) {
  std::error_code error;
  auto bytes = fs::is_regular_file(path, error) ? read_file(path) : Error{};
  return bytes && format_by_content(path, *std::move(bytes));
}

Result<Import> import_map(const fs::path& path, const ImportOptions& options) try {
  auto bytes = read_file(path);
  if (!bytes) return bytes.error();
  const auto format = format_of(path, *bytes);
  if (!format) return Error{path.string() + ": this is not a Tiled, LDtk or Sokoban file"};
  if (format == MapFormat::sokoban) return parse_map(*format, *std::move(bytes), path, options);
  auto project = project_for(path);
  if (!project) return project.error();
  ImportOptions with_project = options;
  with_project.project = *std::move(project);
  return parse_map(*format, *std::move(bytes), path, with_project);
} catch (const std::bad_alloc&) {
  return out_of_memory(path);
}

Result<Import> parse_map(MapFormat format, std::string bytes, const fs::path& path,
                         const ImportOptions& options) {
  const auto read =
      std::array{read_tiled, read_ldtk, read_sokoban, read_world}[static_cast<std::size_t>(format)];
  const fs::path real = real_path(path);
  auto imported = bytes.size() > max_file_bytes ? Error{"the file is over the limit of 256 MiB"}
                                                : read(std::move(bytes), {real, path.string()}, options);
  if (!imported) return Error{path.string() + ": " + imported.error().message};
  MapContents& contents = imported->contents;
  contents.sources.insert(contents.sources.begin(), real);
  if (contents.level + 1 < contents.levels.size())
    imported->scene.about.next = fmt::format("{}#{}", real.string(), contents.level + 2);
  return imported;
}

}  // namespace shadowbox
