#include "editor/files/shared_types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "core/formats/tiled/map_link.hpp"
#include "core/scene/bodies.hpp"
#include "editor/document/type_edits.hpp"

namespace shadowbox {
namespace {

/// With the map's own picture, the hitbox is where that is worn.
void set_hitbox(ClassType& shared, const MapOrigin& map, const BodyType* imported, const BodyType& type) {
  const Art& art = type.body.art;
  shared.type.has_shape = true;
  set_outline(shared.type.body, type.body.shape);
  shared.inset.reset();
  shared.offset.reset();
  if (imported == nullptr || art.image.empty() || art.image == no_art ||
      art.image != imported->body.art.image)
    return;
  const Vec2 old_size = imported->body.art.size.value_or(imported->body.shape.unturned().bounds().size());
  if (art.size.value_or(type.body.shape.unturned().bounds().size()) != old_size) return;
  const auto picture = map.contents.picture_offsets.find(type.name);
  shared.offset = (picture != map.contents.picture_offsets.end() ? picture->second : Vec2{}) - art.offset -
                  type.body.shape.unturned().bounds().min;
}

void take_values(ClassType& shared, const MapOrigin& map, const BodyType* imported, const BodyType& type) {
  const Body before = imported != nullptr ? imported->body : Body{};
  shared.type.name = type.name;
  shared.type.has_shape = shared.type.body.shape.unturned() != Shape{};
  shared.type.body.kind = type.body.kind;
  shared.role = role_of(type.body);
  const bool has_new_hitbox =
      type.body.shape.unturned() != before.shape.unturned() || type.body.art.offset != before.art.offset;
  if (type.has_shape && has_new_hitbox) set_hitbox(shared, map, imported, type);
  for (const BodyProperty& property : body_properties()) {
    if (!property.belongs_to(type.body.kind)) {
      property.copy({}, shared.type.body);
      shared.stated.erase(property.key);
    }
    const bool is_new =
        !property.same(type.body, before) || (property.is_of_path && type.body.path != before.path);
    if (!can_be_shared(property) || property.key == "size" || !property.belongs_to(type.body.kind) || !is_new)
      continue;
    // An import works out how the map's own picture lies on a hitbox.
    if (property.key == "art" && shared.offset && type.body.art.frames == before.art.frames &&
        type.body.art.animations == before.art.animations && !shared.stated.contains("art"))
      continue;
    property.copy(type.body, shared.type.body);
    shared.stated.insert(property.key);
  }
  if (!shared.type.body.path.empty() || !body_property("path").belongs_to(type.body.kind))
    shared.patrol.reset();
}

Result<Scene> import_with(const MapOrigin& map, const Project& project) {
  ImportOptions options = map.options;
  options.project = project;
  auto again = map.contents.link ? parse_tiled_map(map.contents.link->bytes, map.path, options)
                                 : import_map(map.path, options);
  if (!again) return again.error();
  return std::move(again->scene);
}

/// The bodies of one type, by what tells the same object in another import of the map.
class BodiesOfType {
 public:
  BodiesOfType(std::span<const Body> bodies, const std::string& type) {
    for (const Body& body : bodies) {
      if (body.type == type && !found_.emplace(key_of(body), &body).second) found_[key_of(body)] = nullptr;
    }
  }

  /// Null with none, and for an object that is in pieces.
  const Body* like(const Body& body) const {
    const auto found = found_.find(key_of(body));
    return found != found_.end() ? found->second : nullptr;
  }

 private:
  static std::int64_t key_of(const Body& body) {
    return body.from_object != 0 ? body.from_object : -std::int64_t{body.id};
  }

  std::unordered_map<std::int64_t, const Body*> found_;
};

/// Makes the project put the hitbox of one plain object where the editor shows it. An inset stays an inset.
void place_hitbox(Project& project, ClassType& shared, const ClassType& old, const MapOrigin& map,
                  const Body& before, const Body& shown) {
  if (old.inset && shown.shape.is_box() && before.shape.is_box()) {
    const Box from = upright_box(before);
    const Box to = upright_box(shown);
    shared.inset = {(*old.inset)[0] + to.min - from.min, (*old.inset)[1] + from.max - to.max};
    shared.offset.reset();
    shared.type.has_shape = false;
    shared.type.body.shape = {};
    return;
  }
  // The usual place is tried first, since that also suits objects of other sizes.
  for (int attempt = 0; attempt < 2 && shared.type.has_shape; ++attempt) {
    const auto again = import_with(map, project);
    const Body* now = again ? BodiesOfType(again->bodies, shown.type).like(shown) : nullptr;
    if (now == nullptr || now->position == shown.position) return;
    const bool is_measured = shared.offset.has_value();
    shared.offset = is_measured ? *shared.offset + shown.position - now->position : Vec2{};
    if (is_measured) return;
  }
}

/// `retyped` has the imported bodies with no edit but that of their type.
Edit follow_import(const Scene& scene, const BodiesOfType& retyped, const BodiesOfType& imported,
                   const Scene& again, const std::string& name) {
  Edit edit{.types = scene.types};
  if (const BodyType* type = find_type(again, name))
    *std::ranges::find(*edit.types, name, &BodyType::name) = *type;
  const BodiesOfType fresh(again.bodies, name);
  for (const Body& body : scene.bodies) {
    const Body* base = body.type == name && imported.like(body) != nullptr ? retyped.like(body) : nullptr;
    const Body* now = fresh.like(body);
    if (base == nullptr || now == nullptr || body.shape != base->shape) continue;
    Body& followed = edit.changed.emplace_back(body);
    followed.position = within_limits(now->position + body.position - base->position);
    followed.shape = now->shape;
    if (body.art == base->art) followed.art = now->art;
    if (body.path != base->path || body.speed != base->speed) continue;
    followed.path = now->path;
    followed.speed = now->speed;
  }
  return edit;
}

}  // namespace

Result<SharedType> share_type(const MapOrigin& map, const Scene& imported, const Scene& scene,
                              const BodyType& type) {
  const BodyType* old_type = find_type(imported, type.name);
  for (const Body& body : old_type == nullptr ? std::span(scene.bodies) : std::span<const Body>{}) {
    if (body.type != type.name) continue;
    const auto old = std::ranges::find(imported.bodies, body.id, &Body::id);
    if (old != imported.bodies.end() && !old->type.empty())
      return Error{
          fmt::format("The map calls {} a {}, so a type named {} would not apply to it. Give the type "
                      "that name, or change the class in the map's own editor.",
                      in_quotes(body.name), in_quotes(old->type), in_quotes(type.name))};
  }
  auto project = project_to_change(map.path);
  if (!project) return project.error();
  ClassType& shared = project->types[lower_case(trimmed(type.name))];
  const ClassType old = shared;
  take_values(shared, map, old_type, type);
  // A role would go before the type's kind.
  std::erase_if(project->roles,
                [&](const auto& role) { return lower_case(role.first) == lower_case(type.name); });

  std::vector<Body> retyped;
  if (old_type != nullptr)
    retyped = change_type(imported, type.name, [&](Body& body) { body = stand_in_for(type); }).changed;
  const BodiesOfType before(imported.bodies, type.name);
  const auto plain = std::ranges::find_if(retyped, [&](const Body& body) {
    return before.like(body) != nullptr && body.shape == type.body.shape.turned(0) && body.art.flips == 0;
  });
  if (plain != retyped.end() &&
      (plain->shape != before.like(*plain)->shape || plain->position != before.like(*plain)->position))
    place_hitbox(*project, shared, old, map, *before.like(*plain), *plain);

  auto again = import_with(map, *project);
  if (!again) return again.error();
  if (const auto saved = save_project(*project); !saved) return saved.error();
  again->rules = imported.rules;
  Edit edit = follow_import(scene, {retyped, type.name}, before, *again, type.name);
  return SharedType{project->path, *std::move(again), std::move(edit)};
}

}  // namespace shadowbox
