#pragma once

// The project file's `types`: what each class means, in all of a game's maps.

#include <filesystem>
#include <map>
#include <set>

#include "core/io/json/json_reader.hpp"
#include "core/scene/tiles/role.hpp"

namespace shadowbox {

/// To and fro: along the `floor` that a body stands on, or from wall to wall on an axis.
enum class Patrol : std::uint8_t { floor, x, y };
inline constexpr std::array<std::string_view, 3> patrol_names{"floor", "x", "y"};

struct ClassType {
  /// Its name is the class, and its shape the hitbox.
  BodyType type;
  std::optional<Role> role;
  /// From an object's top left to its hitbox's. Without it the hitbox stands in the middle of the bottom
  /// edge.
  std::optional<Vec2> offset;
  /// In place of a shape, for objects of any size: how far the hitbox is within their left and top, and their
  /// right and bottom.
  std::optional<std::array<Vec2, 2>> inset;
  std::optional<Patrol> patrol;
  /// The keys that it gives. Even at its default, such a value goes before what the importer would choose.
  std::set<std::string_view> stated;

  bool has_hitbox() const { return type.has_shape || inset.has_value(); }
  bool operator==(const ClassType&) const = default;
};

/// By the class, in lower case.
using ClassTypes = std::map<std::string, ClassType>;

/// In any letter case. Null if there is none.
const ClassType* find_class(const ClassTypes& types, std::string_view name);

/// Whether a value can only be meant as types, and so cannot be its author's own key of that name.
bool is_meant_as_types(const Json& json);
ClassTypes read_class_types(const Value& value);
std::string class_types_json(const ClassTypes& types, const std::filesystem::path& folder);

}  // namespace shadowbox
