#include "editor/model/catalogue.hpp"

#include <fmt/core.h>

#include "assets/assets.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

std::string preset_text(std::string_view name) {
  const std::string_view lesson = asset(fmt::format("presets/{}.json", name));
  return std::string(lesson.empty() ? asset(fmt::format("levels/{}.json", name)) : lesson);
}

std::vector<Preset> read_presets() {
  std::vector<Preset> all;
  const auto add = [&](std::string_view group, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
      all.push_back({name, group, parse_scene(preset_text(name))->scene.about});
  };
  add(preset_groups[0], {"classic", "touching", "tunnelling", "pinned"});
  add(preset_groups[1], {"thin-wall", "tile-seams", "crate-row", "corner-nudge", "polygons", "slopes"});
  add(preset_groups[2], {"kick-off", "slalom", "traffic", "first-shift", "two-bays", "warehouse",
                         "first-steps", "leg-up", "long-way"});
  return all;
}

Error not_found(const std::string& source) {
  std::vector<std::string_view> names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  return {fmt::format("{}: no such file or preset; the nearest preset is {}", source,
                      nearest_word(source, names))};
}

}  // namespace

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = read_presets();
  return all;
}

Result<OpenedScene> open_scene(const std::string& source) {
  const bool builtin = source.starts_with(builtin_prefix);
  const std::string name = lower_case(source.substr(builtin ? builtin_prefix.size() : 0));
  const std::string text = preset_text(name);
  std::error_code error;
  const fs::file_status status = fs::status(source, error);
  if (!text.empty() && (builtin || !fs::exists(status) || fs::is_directory(status))) {
    return OpenedScene{*parse_scene(text), {}, name};
  }
  if (builtin || (!fs::exists(status) && source.find_first_of("./") == std::string::npos))
    return not_found(source);
  auto file = load_scene(source);
  if (!file) return file.error();
  return OpenedScene{*std::move(file), fs::absolute(source, error), fs::path(source).filename().string()};
}

}  // namespace shadowbox
