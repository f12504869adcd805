#include "editor/files/preferences.hpp"

#include "core/io/json/json_reader.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

constexpr const char* preferences_file = "preferences.json";

struct Number {
  std::string_view key;
  std::int32_t Preferences::*member;
  std::int32_t min;
  std::int32_t max;
};

constexpr std::array numbers{
    Number{"ui_scale", &Preferences::ui_scale, 50, 400},
    Number{"left_width", &Preferences::left_width, 0, 10'000},
    Number{"right_width", &Preferences::right_width, 0, 10'000},
    Number{"bottom_height", &Preferences::bottom_height, 0, 10'000},
    Number{"palette_width", &Preferences::palette_width, 0, 10'000},
    Number{"inspector_width", &Preferences::inspector_width, 0, 10'000},
    Number{"edit_panel_height", &Preferences::edit_panel_height, 0, 10'000},
    Number{"plots_height", &Preferences::plots_height, 0, 10'000},
    Number{"sprite_height", &Preferences::sprite_height, 0, 10'000},
    Number{"search_height", &Preferences::search_height, 0, 10'000},
    Number{"search_megabytes", &Preferences::search_megabytes, 1, max_search_megabytes},

    Number{"right_split", &Preferences::right_split, 0, 100},
    Number{"source_width", &Preferences::source_width, 0, 10'000},
    Number{"source_split", &Preferences::source_split, 0, 100},
    Number{"hunt_seconds", &Preferences::hunt_seconds, 1, max_hunt_seconds},
    Number{"lessons_done", &Preferences::lessons_done, 0, 0xFFFF},
    Number{"grid", &Preferences::grid, 1, max_grid}};

constexpr std::array<std::pair<std::string_view, bool Preferences::*>, 12> flags{
    {{"snap_to_grid", &Preferences::snap_to_grid},
     {"snap_to_bodies", &Preferences::snap_to_bodies},
     {"show_grid", &Preferences::show_grid},
     {"show_projections", &Preferences::show_projections},
     {"projects_while_editing", &Preferences::projects_while_editing},
     {"show_outlines", &Preferences::show_outlines},
     {"show_jump", &Preferences::show_jump},
     {"live_check", &Preferences::live_check},
     {"check_details", &Preferences::check_details},
     {"show_welcome", &Preferences::show_welcome},
     {"smooth_play", &Preferences::smooth_play},
     {"speeds_by_the_second", &Preferences::speeds_by_the_second}}};

constexpr std::array<std::pair<std::string_view, std::string Preferences::*>, 4> text_preferences{
    {{"game_command", &Preferences::game_command},
     {"game_folder", &Preferences::game_folder},
     {"own_overlap", &Preferences::own_overlap},
     {"image_folder", &Preferences::image_folder}}};

template <class T>
void keep_if_valid(T& target, const Result<T>& value) {
  if (value) target = *value;
}

}  // namespace

Preferences Preferences::load(const fs::path& folder) {
  Preferences loaded;
  if (folder.empty()) return loaded;
  const auto bytes = read_file(folder / preferences_file);
  const auto parsed = parse_json(bytes ? *bytes : "");
  if (!parsed) return loaded;
  Reading reading;
  Object root({parsed->root, "", reading});
  for (const auto& [key, member, min, max] : numbers) {
    if (const auto value = root.optional(key))
      keep_if_valid(loaded.*member, parse_whole(value->spelling(), min, max));
  }
  for (const auto& [key, member] : flags) {
    if (const auto value = root.optional(key)) keep_if_valid(loaded.*member, parse_flag(value->spelling()));
  }
  for (const auto& [key, member] : text_preferences) {
    if (const auto value = root.optional(key)) loaded.*member = value->text();
  }
  if (const auto paths = root.optional("recent")) {
    for (const Value& path : paths->items()) loaded.recent.push_back(path.text());
  }
  return loaded;
}

Result<void> Preferences::save(const fs::path& folder) const {
  if (folder.empty()) return {};
  JsonList root = JsonList::object().on_lines(0);
  for (const Number& number : numbers) root.add(number.key, std::to_string(this->*number.member));
  for (const auto& [key, member] : flags) root.add(key, json_flag(this->*member));
  for (const auto& [key, member] : text_preferences) root.add(key, json_string(as_utf8(this->*member)));
  JsonList paths = JsonList::array().on_lines(1);
  for (const std::string& path : recent) paths.add(json_string(path));
  if (auto made = make_private_folder(folder); !made) return made;
  return write_file(folder / preferences_file, root.add("recent", paths.text()).text() + '\n');
}

void Preferences::take_changes(const Preferences& before, const Preferences& after) {
  const std::int32_t done = lessons_done | after.lessons_done;
  const auto take = [&](auto member) {
    if (before.*member != after.*member) this->*member = after.*member;
  };
  for (const Number& number : numbers) take(number.member);
  for (const auto& [key, member] : flags) take(member);
  for (const auto& [key, member] : text_preferences) take(member);
  lessons_done = done;
  if (before.recent != after.recent)
    std::for_each(after.recent.rbegin(), after.recent.rend(),
                  [this](const std::string& path) { add_recent(path); });
}

void Preferences::add_recent(const std::string& path) {
  constexpr std::size_t most = 10;
  if (!is_utf8(path)) return;  // The file could not hold it.
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  recent.resize(std::min(recent.size(), most));
}

}  // namespace shadowbox
