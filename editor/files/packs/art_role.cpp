#include "editor/files/packs/art_role.hpp"

#include <algorithm>

#include "core/formats/guess/guesses.hpp"
#include "core/formats/level/map_types.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/models.hpp"
#include "editor/files/packs/art_names.hpp"

namespace shadowbox {
namespace {

/// Less a frame's size in brackets, and a frame's number.
std::string plain_stem(const std::filesystem::path& path) {
  std::string stem = is_image_file(path) ? path.stem().string() : path.filename().string();
  stem.erase(std::min(stem.find('('), stem.size()));
  return stem.substr(0, stem.find_last_not_of("0123456789 _-") + 1);
}

/// Of a file that says only what state its subject is in, as `Idle.png` and `On.png` do, the folder has the
/// name.
std::filesystem::path named_part(const std::vector<std::filesystem::path>& paths) {
  const std::filesystem::path first = real_path(paths[0]);
  if (!is_image_file(first)) return paths.size() > 1 || is_gait_folder(first) ? first.parent_path() : first;
  const ArtName name = read_art_name(first);
  const std::string stem = lower_case(plain_stem(first));
  const bool is_of_a_state =
      stem.empty() || stem == "on" || stem == "off" || (name.gait && name.owner.value_or("").empty());
  return is_of_a_state || (paths.size() > 1 && name.gait) ? name.home : first;
}

}  // namespace

Body body_for_art(const std::vector<std::filesystem::path>& paths, const Outfit& outfit, const Scene& scene) {
  const std::filesystem::path named = named_part(paths);
  const bool side_view = traits_of(scene.rules.model).jumps;
  Vocabulary words;
  Role role = Role::ignore;
  // Packs sort their art into folders such as Enemies and Items.
  for (const std::filesystem::path& part : {named, named.parent_path(), named.parent_path().parent_path()}) {
    if (role == Role::ignore) role = usual_role(words(plain_stem(part)).sign, side_view);
  }
  const auto has = [&](Gait gait) {
    return std::ranges::count(outfit.animations, gait, &Animation::gait) > 0;
  };
  const bool has_player_type =
      std::ranges::any_of(scene.types, [](const BodyType& type) { return type.body.kind == Kind::player; });
  if (role == Role::ignore && (has(Gait::run) || has(Gait::jump)))
    role = has_player_type ? Role::hazard : Role::player;
  if (role == Role::ignore || role == Role::label) role = Role::pickup;
  Body body = body_in_role(role, row_of(kind_of(role)).usual_size, scene.rules);
  body.name = trimmed(as_utf8(plain_stem(named)));
  if (body.name.empty()) body.name = name_of(role);
  return body;
}

}  // namespace shadowbox
