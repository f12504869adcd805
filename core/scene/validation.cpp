#include "core/scene/validation.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

Result<void> check_pair(std::string_view key, Vec2 pair, std::int32_t min, std::int32_t max) {
  if (std::min(pair.x, pair.y) >= min && std::max(pair.x, pair.y) <= max) return {};
  return Error{fmt::format("{}: found [{}, {}], expected each from {} to {}", key, pair.x, pair.y, min, max)};
}

template <class Enum>
Result<void> check_word(std::string_view key, Enum value, Words names) {
  if (static_cast<std::size_t>(value) < names.size()) return {};
  return Error{fmt::format("{}: found the value {}, expected {} to {}", key, static_cast<int>(value),
                           names.front(), names.back())};
}

Result<void> check_body(const Body& body) {
  // A polygon was checked when it was made.
  const bool needs_size = !body.shape.is_polygon() && (body.kind != Kind::label || body.shape != Shape{});
  for (const Result<void>& valid :
       {check_word("kind", body.kind, kind_names), check_word("facing", body.facing, facing_names),
        check_word("accepts", body.accepts, mover_kind_names),
        check_pair("position", body.position, -max_coordinate, max_coordinate),
        check_pair("size", needs_size ? body.shape.bounds().max : Vec2{1, 1}, 1, max_coordinate),
        check_pair("velocity", body.velocity, -max_coordinate * 100, max_coordinate * 100)}) {
    if (!valid) return valid;
  }
  if (const auto misplaced = misplaced_key(body))
    return Error{fmt::format("{}: {}", misplaced->first, misplaced->second)};
  return {};
}

Result<void> check_rules(const Rules& rules) {
  if (auto valid = check_word("model", rules.model, model_names); !valid) return valid;
  if (rules.push_limit.value_or(0) < 0)
    return Error{fmt::format("push_limit: found {}, expected 0 or more", *rules.push_limit)};
  return validate(rules);
}

}  // namespace

std::optional<std::pair<std::string_view, std::string>> misplaced_key(const Body& body) {
  const auto only = [&](std::string_view key, std::string_view kinds) {
    return std::pair{key, fmt::format("found it on a {}, expected it only on {}", name_of(body.kind), kinds)};
  };
  if (body.velocity != Vec2{} && !is_pushable(body.kind)) return only("velocity", "a ball or a crate");
  if (body.one_way && body.kind != Kind::wall) return only("one_way", "a wall");
  if (body.accepts != Kind::ball && body.kind != Kind::goal) return only("accepts", "a goal");
  return std::nullopt;
}

Result<void> validate(const Scene& scene) {
  if (auto valid = check_pair("field.size", scene.field.size, 1, max_coordinate); !valid) return valid;
  if (const auto valid = check_rules(scene.rules); !valid) return Error{"rules." + valid.error().message};
  if (scene.bodies.size() > max_bodies) return Error{"bodies: over the limit of 1,000,000 bodies"};
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (const auto valid = check_body(scene.bodies[i]); !valid)
      return Error{fmt::format("bodies[{}].{}", i, valid.error().message)};
  }
  return {};
}

}  // namespace shadowbox
