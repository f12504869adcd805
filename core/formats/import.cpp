#include "core/formats/import.hpp"

#include <fmt/core.h>

#include "core/formats/format_table.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace fs = std::filesystem;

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

bool has_map_extension(const fs::path& path) { return format_named(path) != nullptr; }

bool looks_like_map(const fs::path& path) {
  std::error_code error;
  auto bytes = fs::is_regular_file(path, error) ? read_file(path) : Error{};
  return bytes && format_of_content(path, *std::move(bytes)) != nullptr;
}

Result<Import> import_map(const fs::path& path, const ImportOptions& options) try {
  auto bytes = read_file(path);
  if (!bytes) return bytes.error();
  const MapFormat* format = format_of(path, *bytes);
  if (format == nullptr) {
    std::vector<std::string_view> makers;
    for (const MapFormat& each : map_formats()) {
      if (std::ranges::count(makers, each.maker) == 0) makers.push_back(each.maker);
    }
    return Error{fmt::format("{}: this is not a file of {}", path.string(), listed(makers))};
  }
  if (!format->has_project) return parse_map(*format, *std::move(bytes), path, options);
  auto project = project_for(path);
  if (!project) return project.error();
  ImportOptions with_project = options;
  with_project.project = *std::move(project);
  return parse_map(*format, *std::move(bytes), path, with_project);
} catch (const std::bad_alloc&) {
  return out_of_memory(path);
}

Result<Import> parse_map(const MapFormat& format, std::string bytes, const fs::path& path,
                         const ImportOptions& options) {
  const fs::path real = real_path(path);
  auto imported = bytes.size() > max_file_bytes
                      ? Error{"the file is over the limit of 256 MiB"}
                      : format.read(std::move(bytes), {real, path.string()}, options);
  if (!imported) return Error{path.string() + ": " + imported.error().message};
  MapContents& contents = imported->contents;
  contents.sources.insert(contents.sources.begin(), real);
  if (contents.level + 1 < contents.levels.size())
    imported->scene.about.next = fmt::format("{}#{}", real.string(), contents.level + 2);
  return imported;
}

Result<Import> parse_tiled_map(std::string bytes, const fs::path& path, const ImportOptions& options) {
  return parse_map(*format_named("map.tmx"), std::move(bytes), path, options);
}

}  // namespace shadowbox
