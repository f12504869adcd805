#include "core/formats/guess/guessed.hpp"

#include <algorithm>

#include "core/scene/parameters.hpp"
#include "core/scene/settings.hpp"

namespace shadowbox {

void OpenGuesses::settle(std::span<const std::string> settings, const Scene& scene) {
  for (const std::string_view setting : settings) {
    const std::string_view given = trimmed(setting.substr(0, setting.find('=')));
    const auto is_given = [&](const std::string& key) { return settings_clash(key, given, scene); };
    std::erase_if(rules, is_given);
    std::erase_if(player, is_given);
    std::erase_if(needs, is_given);
    if (settings_clash("script", given, scene)) std::erase(rules, "model");
  }
}

std::vector<std::string_view> OpenGuesses::rules_in_use(const Scene& scene) const {
  std::vector<std::string_view> keys;
  for (const std::string& key : rules) {
    if (find_parameter(key)->applies_to(scene.rules.model)) keys.emplace_back(key);
  }
  return keys;
}

std::vector<std::string> OpenGuesses::parts(const Scene& scene) const {
  std::vector<std::string> names;
  if (!rules_in_use(scene).empty()) names.emplace_back("rules");
  if (walls) names.emplace_back("walls");
  if (!player.empty()) names.emplace_back("player");
  if (goal || !needs.empty()) names.emplace_back("goal");
  return names;
}

std::vector<std::string> rules_chosen_for(const Scene& scene, bool side_view) {
  std::vector<std::string> keys{"model", "step", "nudge", "gravity", "jump", "max_fall", "coyote"};
  if (!side_view) return keys;
  keys.insert(keys.end(), {"acceleration", "deceleration", "jump_cut", "jump_buffer"});
  if (std::ranges::count(scene.bodies, Kind::ladder, &Body::kind) > 0) keys.emplace_back("climb");
  if (std::ranges::any_of(scene.bodies, &Body::one_way)) keys.emplace_back("drop_through");
  if (std::ranges::any_of(scene.bodies,
                          [](const Body& body) { return body.one_way && !body.shape.is_box(); }))
    keys.emplace_back("one_way_slopes");
  return keys;
}

}  // namespace shadowbox
