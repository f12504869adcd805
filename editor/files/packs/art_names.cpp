#include "editor/files/packs/art_names.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

using NameWords = std::vector<std::string>;

struct GaitWord {
  std::string_view word;
  Gait gait;
  std::size_t doubt = 0;
};

constexpr std::array gait_words{
    GaitWord{"idle", Gait::idle},     GaitWord{"stand", Gait::idle, 1}, GaitWord{"standing", Gait::idle, 1},
    GaitWord{"spin", Gait::idle, 2},  GaitWord{"on", Gait::idle, 2},    GaitWord{"run", Gait::run},
    GaitWord{"running", Gait::run},   GaitWord{"walk", Gait::run, 1},   GaitWord{"walking", Gait::run, 1},
    GaitWord{"move", Gait::run, 2},   GaitWord{"moving", Gait::run, 2}, GaitWord{"fly", Gait::run, 2},
    GaitWord{"flying", Gait::run, 2}, GaitWord{"jump", Gait::jump},     GaitWord{"jumping", Gait::jump},
    GaitWord{"fall", Gait::fall},     GaitWord{"falling", Gait::fall},  GaitWord{"climb", Gait::climb},
    GaitWord{"climbing", Gait::climb}};

constexpr std::array<std::string_view, 6> tileset_words{"tiles",     "tileset", "tilemap",
                                                        "tilesheet", "terrain", "atlas"};

bool is_name_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_name_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_name_letter(char letter) {
  return is_name_capital(letter) || (letter >= 'a' && letter <= 'z') ||
         static_cast<unsigned char>(letter) >= 0x80;
}

/// In lower case. `heroRun_02` is hero, run and 02.
NameWords words_in_name(const std::string& name) {
  NameWords words;
  char last = ' ';
  for (const char letter : name) {
    const bool goes_on = is_name_digit(letter)
                             ? is_name_digit(last)
                             : is_name_letter(last) && (!is_name_capital(letter) || is_name_capital(last));
    last = letter;
    if (!is_name_digit(letter) && !is_name_letter(letter)) continue;
    if (!goes_on) words.emplace_back();
    words.back() += lower_case({&letter, 1});
  }
  return words;
}

/// Takes a size such as `32x32` out of the words.
std::optional<Vec2> take_frame_size(NameWords& words) {
  for (auto at = words.begin(); words.end() - at >= 3; ++at) {
    const auto width = parse_whole(at[0], 1, max_image_side);
    const auto height = parse_whole(at[2], 1, max_image_side);
    if (at[1] != "x" || !width || !height) continue;
    words.erase(at, at + 3);
    return Vec2{*width, *height};
  }
  return std::nullopt;
}

const GaitWord* find_gait_word(std::string_view word) {
  const auto found = std::ranges::find(gait_words, word, &GaitWord::word);
  return found == gait_words.end() ? nullptr : &*found;
}

/// Finds the surest word for a gait. What comes before it is the owner.
void read_gait(const NameWords& words, ArtName& name) {
  const auto doubt_of = [](const std::string& word) {
    const GaitWord* known = find_gait_word(word);
    return known != nullptr ? known->doubt : SIZE_MAX;
  };
  const auto surest = std::ranges::min_element(words, {}, doubt_of);
  if (surest == words.end() || find_gait_word(*surest) == nullptr) return;
  const auto qualifies = [&](const std::string& word) { return !is_name_digit(word[0]) && word != "right"; };
  name.gait = find_gait_word(*surest)->gait;
  name.doubt = doubt_of(*surest) + 3 * static_cast<std::size_t>(std::ranges::count_if(words, qualifies));
  name.owner = std::accumulate(words.begin(), surest, std::string());
}

}  // namespace

bool is_image_file(const fs::path& path) {
  return std::ranges::count(image_extensions, lower_case(path.extension().string())) > 0;
}

ArtName read_art_name(const fs::path& path) {
  const std::string stem = path.stem().string();
  NameWords words = words_in_name(stem);
  ArtName name;
  name.hints.frame_size = take_frame_size(words);
  fs::path folder = path.parent_path();
  if (!name.hints.frame_size && !words.empty() && is_name_digit(words.back()[0]))
    name.series = (folder / stem.substr(0, stem.rfind(words.back()))).string() + '#';
  if (lower_case(folder.filename().string()) == "png") folder = folder.parent_path();
  const bool is_in_gait = is_gait_folder(folder);
  name.home = is_in_gait ? folder.parent_path() : folder;
  read_gait(words, name);
  if (!name.gait && is_in_gait && !name.series.empty()) {
    read_gait(words_in_name(folder.filename().string()), name);
    if (name.owner == "") name.owner.reset();
  }
  name.hints.is_animation = name.gait.has_value();
  name.hints.is_tileset = !name.gait && std::ranges::find_first_of(words, tileset_words) != words.end();
  return name;
}

bool is_gait_folder(const fs::path& folder) {
  const NameWords words = words_in_name(folder.filename().string());
  return !words.empty() && find_gait_word(words.back()) != nullptr;
}

}  // namespace shadowbox
