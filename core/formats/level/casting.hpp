#pragma once

#include <algorithm>
#include <span>

#include "core/formats/guess/workings.hpp"
#include "core/formats/level/level.hpp"
#include "core/formats/level/subjects.hpp"

namespace shadowbox {

/// What was made of a member whose behaviour is in the game's code, and not in its map.
enum class Doubt : std::uint8_t { none, does_nothing, stays_shut, stands_open };

/// An object, or all the cells of one kind in one layer, and what it becomes.
struct Member {
  const MapLayer* layer = nullptr;
  const Traits* traits = nullptr;
  /// Null for cells.
  const MapObject* object = nullptr;
  /// What the cells hold, and how many they are.
  std::uint32_t cell = 0;
  std::size_t count = 1;

  Clue clue;
  Role role = Role::ignore;
  /// The subject whose role the user gave it. Empty if it is guessed, or has none.
  std::string given_by;
  /// For each outline, if any has a role of its own.
  std::vector<Role> shape_roles;
  /// From where it is.
  std::vector<Vec2> path;
  /// It makes no body, and is another's path.
  bool is_used = false;
  Workings workings;
  Doubt doubt = Doubt::none;

  Role role_of_shape(std::size_t outline) const { return shape_roles.empty() ? role : shape_roles[outline]; }
  /// By itself or by any of its shapes.
  bool becomes(Role wanted) const {
    return shape_roles.empty() ? role == wanted : std::ranges::count(shape_roles, wanted) > 0;
  }
};

/// Every member of a level, layer by layer from the lowest, and in each the cells first.
class Casting {
 public:
  /// None has a role yet.
  Casting(const Level& level, Vocabulary& words);

  std::span<Member> of_layer(std::size_t layer) {
    return std::span(members).subspan(starts_[layer], starts_[layer + 1] - starts_[layer]);
  }
  std::span<const Member> of_layer(std::size_t layer) const {
    return std::span(members).subspan(starts_[layer], starts_[layer + 1] - starts_[layer]);
  }
  bool has(Role role) const {
    return std::ranges::any_of(members, [role](const Member& member) { return member.becomes(role); });
  }

  /// A role outranks any guess. One that is given only to a layer leaves alone what is known by its own name,
  /// class, property or picture, unless it is `ignore`.
  void give(GivenRoles& given, bool guesses);
  /// For the collision shapes that have a class or properties of their own, once the members have their
  /// roles.
  void cast_shapes(GivenRoles& given, bool guesses, Vocabulary& words);

  std::vector<Member> members;

 private:
  std::vector<std::size_t> starts_{0};
};

}  // namespace shadowbox
