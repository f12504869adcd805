#include "core/formats/open_scene.hpp"

#include <fmt/core.h>

#include "assets/assets.hpp"
#include "core/formats/stress_scene.hpp"
#include "core/sources/script/load_script.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

std::string preset_text(std::string_view name) {
  for (const char* folder : {"presets", "levels", "lessons"}) {
    if (const std::string_view text = asset(fmt::format("{}/{}.json", folder, name)); !text.empty())
      return std::string(text);
  }
  return "";
}

std::optional<SceneFile> preset_file(std::string_view name) {
  if (name == stress_name) return SceneFile{stress_scene(usual_stress_bodies)};
  if (name.starts_with(std::string(stress_name) + '-')) {
    const auto bodies = parse_whole(name.substr(stress_name.size() + 1), 1, max_bodies);
    if (bodies) return SceneFile{stress_scene(*bodies)};
  }
  const std::string text = preset_text(name);
  return text.empty() ? std::nullopt : std::optional{*parse_scene(text)};
}

std::vector<Preset> read_presets() {
  std::vector<Preset> all;
  const auto add = [&](std::string_view group, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
      all.push_back({name, group, parse_scene(preset_text(name))->scene.about});
  };
  add(preset_groups[0], {"classic", "tunnelling", "pinned"});
  add(preset_groups[1], {"tile-seams", "crate-row", "corner-nudge", "slopes"});
  all.push_back({stress_name, preset_groups[1], stress_scene(1).about});
  add(preset_groups[2], {"speeding-up", "jump-cut", "coyote", "jump-buffer", "double-jump", "wall-jump",
                         "ladder", "drop-through"});
  add(preset_groups[3], {"spikes", "door", "spring", "lift", "crush", "kick", "bounce"});
  add(own_code_group, {"lua-football", "lua-seams", "lua-corners", "lua-bullet"});
  add(preset_groups.back(),
      {"meadow", "cup-final", "coin-run", "the-works", "chimney", "night-watch", "kick-off", "slalom",
       "traffic", "first-shift", "two-bays", "warehouse", "first-steps", "leg-up", "long-way"});
  return all;
}

Result<OpenedScene> open_map(const fs::path& path, const ImportOptions& options) {
  auto imported = import_map(path, options);
  if (!imported) return imported.error();
  std::error_code error;
  std::vector<std::string> warnings;
  for (const std::string& note : imported->notes)
    warnings.push_back(fmt::format("{}: {}", path.string(), note));
  return OpenedScene{{std::move(imported->scene), {}, std::move(warnings)},
                     {},
                     path.filename().string(),
                     MapOrigin{fs::absolute(path, error).lexically_normal(), options,
                               std::move(imported->contents), std::move(imported->notes)}};
}

/// The map and the level in `FILE#LEVEL`. Either may have a # of its own.
std::optional<std::pair<std::string, std::string>> map_and_level(const std::string& source) {
  std::error_code error;
  for (std::size_t mark = source.find('#'); mark != std::string::npos; mark = source.find('#', mark + 1)) {
    if (fs::is_regular_file(source.substr(0, mark), error))
      return std::pair{source.substr(0, mark), source.substr(mark + 1)};
  }
  return std::nullopt;
}

Result<OpenedScene> for_scene_files(OpenedScene opened, const std::string& source,
                                    const ImportOptions& options) {
  if (options.level.empty() && !options.roles && !options.guess) return opened;
  return Error{source + ": levels and roles are for Tiled, LDtk and Sokoban files, and this is a scene"};
}

Error not_found(const std::string& source) {
  std::vector<std::string_view> names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  return {fmt::format("{}: no such file or preset; the nearest preset is {}", source,
                      nearest_word(source, names))};
}

Result<OpenedScene> open_source(const std::string& source, const ImportOptions& options) {
  const bool builtin = source.starts_with(builtin_prefix);
  const std::string name = lower_case(source.substr(builtin ? builtin_prefix.size() : 0));
  std::error_code error;
  const fs::file_status status = fs::status(source, error);
  if (builtin || !fs::exists(status) || fs::is_directory(status)) {
    if (auto preset = preset_file(name))
      return for_scene_files({*std::move(preset), {}, name}, source, options);
  }
  if (const auto parts = fs::exists(status) ? std::nullopt : map_and_level(source)) {
    ImportOptions with_level = options;
    if (options.level.empty()) with_level.level = parts->second;
    return open_map(parts->first, with_level);
  }
  if (builtin || (!fs::exists(status) && source.find_first_of("./") == std::string::npos))
    return not_found(source);
  const FileStamp stamp = FileStamp::of(source);
  const bool named_as_map = has_map_extension(source);
  auto map = named_as_map ? open_map(source, options) : Error{};
  if (map || (named_as_map && !stamp.exists)) return map;
  auto file = load_scene(source);
  if (!file && named_as_map) return map;
  if (!file) return looks_like_map(source) ? open_map(source, options) : file.error();
  return for_scene_files(
      {*std::move(file), fs::absolute(source, error), fs::path(source).filename().string(), {}, stamp},
      source, options);
}

}  // namespace

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = read_presets();
  return all;
}

void attach_scripts(SceneFile& file, const std::string& source) {
  Rules& rules = file.scene.rules;
  attach_script(rules);
  if (!is_scripted(rules) || !rules.script.code || rules.script.code->failure) return;
  for (const UnknownKey& given : rules.parameters) {
    if (rules.script.code->find(given.key) == nullptr)
      file.warnings.push_back(
          fmt::format("{}: rules.parameters: the script declares no {}", source, in_quotes(given.key)));
  }
}

Result<OpenedScene> open_scene(const std::string& source, const ImportOptions& options) {
  auto opened = open_source(source, options);
  if (opened) attach_scripts(opened->file, source);
  return opened;
}

}  // namespace shadowbox
