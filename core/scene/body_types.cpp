#include "core/scene/body_types.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

using ValuesByName = std::unordered_map<std::string_view, const UnknownKey*>;

ValuesByName by_name(const Properties& values) {
  ValuesByName found;
  for (const UnknownKey& value : values) found.emplace(value.key, &value);
  return found;
}

void drop_speed_without_path(Body& body) {
  if (body.path.empty()) body.speed = Body{}.speed;
}

}  // namespace

TypeIndex::TypeIndex(std::span<const BodyType> types) : types_(types) {
  for (const BodyType& type : types) by_name_.emplace(type.name, &type);
}

const BodyType* TypeIndex::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

Result<const BodyType*> TypeIndex::require(std::string_view name) const {
  if (const BodyType* type = find(name)) return type;
  if (types_.empty()) return Error{fmt::format("no type is named {}: there are none", in_quotes(name))};
  std::vector<std::string_view> names;
  for (const BodyType& type : types_) names.emplace_back(type.name);
  return Error{fmt::format("no type is named {}; the nearest is {}", in_quotes(name),
                           in_quotes(nearest_word(name, names)))};
}

const BodyType* find_type(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find(scene.types, name, &BodyType::name);
  return found == scene.types.end() ? nullptr : &*found;
}

Body instance_of(const BodyType& type, Kind kind) {
  Body body{.kind = kind, .type = type.name};
  for (const BodyProperty& property : body_properties()) {
    const bool can_have = property.belongs_to(kind) || property.elsewhere != BodyProperty::Elsewhere::refused;
    if (is_inheritable(property) && can_have) property.copy(type.body, body);
  }
  if (!is_shaped(kind)) body.shape = {};
  return body;
}

Body instance_of(const BodyType& type) {
  Body body = instance_of(type, type.body.kind);
  if (is_shaped(body.kind) && !type.has_shape) set_outline(body, Shape::box(row_of(body.kind).usual_size));
  drop_speed_without_path(body);
  return body;
}

Body inherited_by(const Body& body, const BodyType& type) {
  Body base = instance_of(type, body.kind);
  if (body.path.empty()) base.speed = body.speed;
  if (!type.has_shape) set_outline(base, body.shape);
  return base;
}

Properties merged_values(const Properties& of_type, const Properties& own) {
  if (of_type.empty() || own.empty()) return own.empty() ? of_type : own;
  const ValuesByName stated = by_name(own);
  const ValuesByName inherited = by_name(of_type);
  Properties all;
  for (const UnknownKey& value : of_type) {
    const auto found = stated.find(value.key);
    all.push_back(found != stated.end() ? *found->second : value);
  }
  for (const UnknownKey& value : own) {
    if (!inherited.contains(value.key)) all.push_back(value);
  }
  return all;
}

Properties overriding_values(const Properties& of_type, const Properties& all) {
  if (of_type == all) return {};
  const ValuesByName inherited = by_name(of_type);
  Properties own = all;
  std::erase_if(own, [&](const UnknownKey& value) {
    const auto found = inherited.find(value.key);
    return found != inherited.end() && *found->second == value;
  });
  return own;
}

Body following(const Body& body, const BodyType& old, const BodyType& now) {
  const bool follows_kind = now.has_kind && (!old.has_kind || body.kind == old.body.kind);
  const Kind kind = follows_kind ? now.body.kind : body.kind;
  const Body before = inherited_by(body, old);
  const Body after = instance_of(now, kind);
  Body result = kind == body.kind ? body : as_kind(body, kind);
  const Shape own_shape = result.shape;
  for (const BodyProperty& property : body_properties()) {
    if (is_inheritable(property) && property.same(body, before)) property.copy(after, result);
  }
  // Art that was only scaled along with a box of the body's own is still the type's.
  const bool has_own_shape =
      is_shaped(body.kind) && is_shaped(kind) && body.shape.unturned() != before.shape.unturned();
  if (has_own_shape && now.has_shape && body.art == reshaped(before, body.shape.unturned()).art)
    result.art = reshaped(after, body.shape.unturned()).art;
  if (is_shaped(kind) && (!now.has_shape || (!old.has_shape && is_shaped(body.kind))))
    set_outline(result, own_shape);
  result.position = body.position;
  result.type = now.name;
  result.properties = merged_values(after.properties, overriding_values(before.properties, body.properties));
  drop_speed_without_path(result);
  return result;
}

}  // namespace shadowbox
