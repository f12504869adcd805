#include "editor/files/shared_types.hpp"

#include "core/formats/tiled/map_link.hpp"
#include "core/scene/bodies.hpp"
#include "editor/document/type_edits.hpp"

namespace shadowbox {
namespace {

/// With the map's own picture, the hitbox is where that is worn. Any other stands where it does without an
/// offset.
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

}  // namespace

Result<std::filesystem::path> share_type(const MapOrigin& map, const BodyType* imported,
                                         const BodyType& type) {
  auto project = project_to_change(map.path);
  if (!project) return project.error();
  ClassType& shared = project->types[lower_case(trimmed(type.name))];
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
  // A role would go before the type's kind.
  std::erase_if(project->roles,
                [&](const auto& role) { return lower_case(role.first) == lower_case(type.name); });
  if (const auto saved = save_project(*project); !saved) return saved.error();
  return project->path;
}

Result<Scene> import_again(const MapOrigin& map) {
  ImportOptions options = map.options;
  const auto project = project_for(map.path);
  if (!project) return project.error();
  options.project = *project;
  auto again = map.contents.link ? parse_tiled_map(map.contents.link->bytes, map.path, options)
                                 : import_map(map.path, options);
  if (!again) return again.error();
  return std::move(again->scene);
}

}  // namespace shadowbox
