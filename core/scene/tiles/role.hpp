// What a tile, or a part of a map, becomes.
#pragma once

#include <array>
#include <shadowbox/scene.hpp>
#include <string_view>

namespace shadowbox {

/// The kinds of body in their own order, three varieties of wall, and none.
enum class Role : std::uint8_t {
  player,
  ball,
  crate,
  wall,
  goal,
  label,
  hazard,
  pickup,
  ladder,
  decoration,
  spring,
  door,
  one_way,
  ignore
};
inline constexpr std::array<std::string_view, 14> role_names{
    "player", "ball",   "crate",      "wall",   "goal", "label",   "hazard",
    "pickup", "ladder", "decoration", "spring", "door", "one_way", "ignore"};

constexpr std::string_view name_of(Role role) { return role_names[static_cast<std::size_t>(role)]; }
/// Not for `ignore`.
constexpr Kind kind_of(Role role) { return role > Role::decoration ? Kind::wall : static_cast<Kind>(role); }

inline Role role_of(const Body& body) {
  if (body.kind != Kind::wall) return static_cast<Role>(body.kind);
  return body.one_way ? Role::one_way
                      : (body.spring > 0 ? Role::spring : (body.needs.any() ? Role::door : Role::wall));
}

}  // namespace shadowbox
