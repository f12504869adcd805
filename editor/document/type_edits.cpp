#include "editor/document/type_edits.hpp"

#include <algorithm>

#include "core/formats/tiled/patch/differences.hpp"
#include "core/scene/models.hpp"
#include "core/scene/route.hpp"
#include "core/scene/tiles/tile_bodies.hpp"
#include "editor/document/sprites.hpp"

namespace shadowbox {
namespace {

/// Where a body belongs once its hitbox is another. If it has the same picture, that stays where it is.
/// Otherwise its feet do when it is seen from the side, and its middle when it is seen from above.
Body settled(Body now, const Body& old, const Rules& rules) {
  now.position = old.position;
  if (now.shape.unturned() == old.shape.unturned() || !is_shaped(old.kind) || !is_shaped(now.kind))
    return now;
  const bool keeps_picture = !now.art.image.empty() && now.art.image == old.art.image &&
                             picture_box(now, {}).size() == picture_box(old, {}).size();
  const Box from = keeps_picture ? picture_box(now, {}) : now.shape.unturned().bounds();
  const Box to = keeps_picture ? picture_box(old, {}) : old.shape.unturned().bounds();
  const Vec2 spare = to.size() - from.size();
  const Vec2 within{spare.x / 2, traits_of(rules.model).jumps ? spare.y : spare.y / 2};
  now.position = within_limits(old.position + to.min + within - from.min);
  return now;
}

void copy_override(const Override& each, const Body& from, Body& to) {
  if (each.property == nullptr) {
    to = as_kind(to, from.kind);
  } else if (each.value_name.empty()) {
    each.property->copy(from, to);
    if (each.property->key == "path" && (to.path.empty() || to.speed == Body{}.speed)) to.speed = from.speed;
  } else if (const auto value = std::ranges::find(from.properties, each.value_name, &UnknownKey::key);
             value != from.properties.end()) {
    to.properties = merged_values(to.properties, {*value});
  } else {
    std::erase_if(to.properties, [&](const UnknownKey& own) { return own.key == each.value_name; });
  }
}

/// Less what its kind cannot have.
Body fit_for_its_kind(Body body) {
  for (const BodyProperty& property : body_properties()) {
    if (!property.check_owner(body)) property.copy({}, body);
  }
  return body;
}

/// The body as its type's kind, with the type's values for whatever its own kind could not have.
Body with_kind_of(const BodyType& type, const Body& body) {
  const Body base = instance_of(type);
  Body result = as_kind(body, base.kind);
  for (const BodyProperty& property : body_properties()) {
    if (can_be_shared(property) && !property.belongs_to(body.kind)) property.copy(base, result);
  }
  return result;
}

std::string free_type_name(const Scene& scene, std::string_view wanted) {
  const TypeIndex types(scene.types);
  std::string name(wanted);
  for (int number = 2; types.find(name) != nullptr; ++number)
    name = std::string(wanted) + std::to_string(number);
  return name;
}

}  // namespace

bool can_be_shared(const BodyProperty& property) {
  return is_inheritable(property) && !property.required && property.key != "hidden" &&
         property.key != "locked";
}

bool is_made_of_tiles(const Body* body) { return is_of_tiles(*body) && !is_worn(role_of(*body)); }

Body stand_in_for(const BodyType& type) {
  Body body = instance_of(type);
  body.name = type.name;
  return body;
}

Edit change_type(const Scene& scene, const std::string& name, const std::function<void(Body&)>& change) {
  Edit edit{.types = scene.types};
  BodyType& now = *std::ranges::find(*edit.types, name, &BodyType::name);
  const BodyType old = now;
  const Body before = stand_in_for(old);
  Body after = before;
  change(after);
  after = fit_for_its_kind(std::move(after));
  for (const BodyProperty& property : body_properties()) {
    if (can_be_shared(property) && !property.same(before, after)) property.copy(after, now.body);
  }
  now.has_shape = now.has_shape || after.shape.unturned() != before.shape.unturned();
  if (after.kind != before.kind) {
    now.body.kind = after.kind;
    now.body = fit_for_its_kind(now.body);
    now.has_kind = true;
  }
  if (!is_shaped(after.kind)) {
    now.body.shape = {};
    now.has_shape = false;
  }
  for (const Body& body : scene.bodies) {
    if (body.type == name) edit.changed.push_back(settled(following(body, old, now), body, scene.rules));
  }
  return edit;
}

Edit add_type_like(const Scene& scene, const Body& body, std::string_view wanted) {
  BodyType type{free_type_name(scene, wanted), {.kind = body.kind}, true, is_shaped(body.kind)};
  for (const BodyProperty& property : body_properties()) {
    if (can_be_shared(property) && property.belongs_to(body.kind)) property.copy(body, type.body);
  }
  // Which pickups it needs is each body's own.
  type.body.needs = {body.needs.all || role_of(body) == Role::door};
  Edit edit;
  if (scene.types.size() == max_types) return edit;
  edit.types = scene.types;
  edit.types->push_back(std::move(type));
  return edit;
}

Edit make_type(const Scene& scene, const Selection& selection) {
  const std::vector<const Body*> bodies = selection.bodies(scene);
  if (bodies.empty()) return {};
  std::string name(trimmed(without_number(bodies[0]->name)));
  if (name.empty()) name = name_of(bodies[0]->kind);
  if (name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  Edit edit = add_type_like(scene, *bodies[0], name);
  if (!edit.types) return edit;
  const BodyType& type = edit.types->back();
  for (const Body* body : bodies) {
    Body& typed = edit.changed.emplace_back(*body);
    typed.type = type.name;
    typed.properties = merged_values(type.body.properties, body->properties);
  }
  return edit;
}

Edit rename_type(const Scene& scene, const std::string& name, const std::string& wanted) {
  Edit edit{.types = scene.types};
  std::ranges::find(*edit.types, name, &BodyType::name)->name = wanted;
  for (const Body& body : scene.bodies) {
    if (body.type == name) edit.changed.emplace_back(body).type = wanted;
  }
  return edit;
}

Edit delete_type(const Scene& scene, const std::string& name) {
  Edit edit = rename_type(scene, name, "");
  std::erase_if(*edit.types, [](const BodyType& type) { return type.name.empty(); });
  return edit;
}

Body retyped(const Scene& scene, const Body& body, const BodyType* type) {
  Body result = body;
  result.type.clear();
  if (type == nullptr) return result;
  if (const BodyType* old = body.type.empty() ? nullptr : find_type(scene, body.type))
    return settled(following(body, *old, *type), body, scene.rules);
  // With no type, it is as if it had one that was just like it, but for what ties it to the level.
  BodyType own{"", body};
  own.body.needs.names.clear();
  own.body.properties.clear();
  own.body.hidden = own.body.locked = false;
  if (type->body.path.empty()) set_path(own.body, {});
  return settled(following(body, own, *type), body, scene.rules);
}

void bring_types(const Scene& scene, std::span<const BodyType> theirs, Edit& edit) {
  const TypeIndex here(scene.types);
  const TypeIndex there(theirs);
  std::vector<BodyType> all = scene.types;
  std::unordered_set<std::string> brought;
  for (Insertion& insertion : edit.inserted) {
    Body& body = insertion.body;
    if (body.type.empty()) continue;
    const BodyType* ours = here.find(body.type);
    const BodyType* own = there.find(body.type);
    if (ours != nullptr) {
      if (own != nullptr && *own != *ours) body = settled(following(body, *own, *ours), body, scene.rules);
    } else if (own == nullptr || (all.size() == max_types && !brought.contains(body.type))) {
      body.type.clear();
    } else if (brought.insert(body.type).second) {
      all.push_back(*own);
    }
  }
  if (!brought.empty()) edit.types = std::move(all);
}

std::string Override::label() const {
  return property == nullptr ? "Kind" : (value_name.empty() ? std::string(property->label) : value_name);
}

std::vector<Override> overrides_of(const Body& body, const BodyType& type) {
  std::vector<Override> found;
  if (type.has_kind && body.kind != type.body.kind) found.emplace_back();
  const Body base = inherited_by(body, type);
  for (const BodyProperty& property : body_properties()) {
    if (!can_be_shared(property) || !property.belongs_to(body.kind) || property.same(body, base)) continue;
    if (!std::holds_alternative<Properties Body::*>(property.member)) {
      found.push_back({&property});
      continue;
    }
    for (const UnknownKey& value : overriding_values(base.properties, body.properties)) {
      if (!value.key.empty()) found.push_back({&property, value.key});
    }
  }
  return found;
}

std::vector<Override> overrides_among(const std::vector<const Body*>& bodies, const BodyType& type) {
  constexpr std::size_t most = 100;
  std::vector<Override> all;
  for (std::size_t i = 0; i < bodies.size() && all.size() < most; ++i) {
    for (Override& each : overrides_of(*bodies[i], type)) {
      if (all.size() < most && std::ranges::count(all, each) == 0) all.push_back(std::move(each));
    }
  }
  // The kind goes first, since it settles what else a body can have.
  std::stable_partition(all.begin(), all.end(),
                        [](const Override& each) { return each.property == nullptr; });
  return all;
}

Body put_back(const Scene& scene, const Body& body, std::span<const Override> overrides) {
  const BodyType* type = body.type.empty() ? nullptr : find_type(scene, body.type);
  if (type == nullptr) return body;
  Body result = body;
  for (const Override& each : overrides) {
    if (each.property == nullptr) {
      if (type->has_kind) result = with_kind_of(*type, result);
      continue;
    }
    const Body base = instance_of(*type, result.kind);
    if (each.property->key != "size") {
      copy_override(each, base, result);
    } else if (type->has_shape && is_shaped(result.kind)) {
      // Art that was only scaled along with the box goes back with it.
      if (result.art == reshaped(base, result.shape.unturned()).art) result.art = base.art;
      set_outline(result, base.shape);
    }
  }
  return settled(fit_for_its_kind(std::move(result)), body, scene.rules);
}

Edit give_to_type(const Scene& scene, const Body& body, std::span<const Override> overrides) {
  return change_type(scene, body.type, [&](Body& stand_in) {
    for (const Override& each : overrides) copy_override(each, body, stand_in);
  });
}

}  // namespace shadowbox
