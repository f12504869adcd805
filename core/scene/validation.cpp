#include "core/scene/validation.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/route.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

Result<void> check_pair(std::string_view key, Vec2 pair, std::int64_t min, std::int64_t max) {
  if (std::min(pair.x, pair.y) >= min && std::max(pair.x, pair.y) <= max) return {};
  return Error{fmt::format("{}: found [{}, {}], expected each from {} to {}", key, pair.x, pair.y, min, max)};
}

template <class Enum>
Result<void> check_word(std::string_view key, Enum value, Words names) {
  if (static_cast<std::size_t>(value) < names.size()) return {};
  return Error{fmt::format("{}: found the value {}, expected {} to {}", key, static_cast<int>(value),
                           names.front(), names.back())};
}

Result<void> check_property(const BodyProperty& property, const Body& body) {
  const auto in_range = [&](Vec2 pair) { return check_pair(property.key, pair, property.min, property.max); };
  const auto placed = [&](const auto& checked) -> Result<void> {
    if (checked) return {};
    return Error{fmt::format("{}: {}", property.key, checked.error().message)};
  };
  const auto check_speed = [&](FineSpeed speed) {
    return speed >= property.min && speed <= property.max ? Result<void>{}
                                                          : placed(property.parse_number(fine_text(speed)));
  };
  if (auto fits = placed(property.check_owner(body)); !fits) return fits;
  return std::visit(
      ByType{[&](std::int32_t Body::*part) {
               return in_range({body.*part, body.*part});
             },
             [&](Vec2 Body::*part) { return in_range(body.*part); },
             [&]<WordValue T>(T Body::*part) { return check_word(property.key, body.*part, property.words); },
             [&](Shape Body::*) {
               // A polygon was checked when it was made.
               const Shape& plain = body.shape.unturned();
               const bool is_sized = !plain.is_polygon() && (is_shaped(body.kind) || plain != Shape{});
               return is_sized ? in_range(plain.bounds().max) : Result<void>{};
             },
             [&](AngleMember) { return check_speed(body.shape.angle()); },
             [&](FineSpeed Body::*part) { return check_speed(body.*part); },
             [&](VelocityMember) {
               const Result<void> on_x = check_speed(velocity_of(body).x);
               return on_x ? check_speed(velocity_of(body).y) : on_x;
             },
             [&](std::vector<Vec2> Body::*part) { return placed(check_path(body.*part)); },
             [](auto) { return Result<void>{}; }},
      property.member);
}

Result<void> check_body(const Body& body) {
  if (auto valid = check_word("kind", body.kind, kind_names); !valid) return valid;
  for (const BodyProperty& property : body_properties()) {
    if (!property.affects_tick) continue;
    if (auto valid = check_property(property, body); !valid) return valid;
  }
  return {};
}

}  // namespace

Result<void> validate(const Scene& scene) {
  if (auto valid = check_pair("field.size", scene.field.size, 1, max_coordinate); !valid) return valid;
  if (const auto valid = validate(scene.rules); !valid) return Error{"rules." + valid.error().message};
  if (scene.bodies.size() > max_bodies) return Error{"bodies: over the limit of 1,000,000 bodies"};
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (const auto valid = check_body(scene.bodies[i]); !valid)
      return Error{fmt::format("bodies[{}].{}", i, valid.error().message)};
  }
  return {};
}

}  // namespace shadowbox
