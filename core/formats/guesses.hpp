#pragma once

// What a level's names suggest, since the formats say nothing of how it is played.

#include "core/formats/level.hpp"

namespace shadowbox {

/// The role that a custom property such as `solid:true` or `bodyType:static` stands for.
std::optional<Role> role_of_property(std::string_view name, std::string_view value);

/// `platformer` or `swept`.
Model guess_model(const Level& level, const std::vector<Subject>& subjects);

Roles guess_roles(const Level& level, Model model);

/// Speeds and distances in proportion to the player.
Rules scaled_rules(Model model, Vec2 player_size);

}  // namespace shadowbox
