#pragma once

// What the parts of a map become.

#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include "core/scene/tiles/role.hpp"

namespace shadowbox {

/// By the name of a subject.
using Roles = std::map<std::string, Role, std::less<>>;
/// Likewise, to lay over others. An empty one takes a role away, be it given or guessed.
using RoleChanges = std::map<std::string, std::optional<Role>>;

/// Something in a level that can be given a role.
struct Subject {
  enum class Type : std::uint8_t { layer, value, property, object_class, name, tag, tile };

  /// As `--role` takes it.
  std::string what;
  Type type = Type::layer;
  /// What the map's author calls an IntGrid value.
  std::string alias;
  /// How many groups and layers are round it where it first comes.
  std::size_t depth = 0;
  std::size_t cells = 0;
  std::size_t objects = 0;
  /// For a layer: whether anything in it became a body, by whichever role.
  bool made_bodies = false;

  /// "12 cells, 3 objects".
  std::string amount() const;
};

/// `WHAT=KIND`.
Result<std::pair<std::string, Role>> parse_role(std::string_view text);

}  // namespace shadowbox
