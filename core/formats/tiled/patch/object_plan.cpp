#include "core/formats/tiled/patch/object_plan.hpp"

#include <algorithm>
#include "core/formats/tiled/patch/element_patch.hpp"
#include "core/scene/body_types.hpp"
#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

namespace {

/// The bodies that wear a tile, and are not exactly in a cell of its layer.
std::set<const Body*> loose_tiles(const Scene& scene) {
  std::set<const Body*> loose;
  for (const Body& body : scene.bodies) {
    if (is_of_tiles(body) && is_worn(role_of(body))) loose.insert(&body);
  }
  const Backdrop::Content& content = layers_of(scene.field);
  for (const Layer& layer : content.layers) {
    if (loose.empty()) break;
    for (const auto& [index, worn] : worn_tiles(scene, content, layer)) loose.erase(worn.body);
  }
  return loose;
}

std::size_t count_overrides(const Body& body, const BodyType& type) {
  const Body base = inherited_by(body, type);
  const auto differs = [&](const BodyProperty& property) {
    return is_inheritable(property) && !property.required && !property.same(body, base);
  };
  return static_cast<std::size_t>(std::ranges::count_if(body_properties(), differs));
}

/// By a type's name: the object of the map that new bodies of the type are copies of. It is the plainest that
/// the type had there, or for a type that was made here, one that a body of it stems from.
std::map<std::string, std::int32_t> models_of_types(const MapDraft& draft,
                                                    const std::map<std::int32_t, ImportedObject>& objects) {
  const TypeIndex types(draft.imported.types);
  std::map<std::string, std::int32_t> models;
  std::map<std::string, std::size_t> fewest;
  for (const auto& [number, object] : objects) {
    const BodyType* type = object.bodies.size() == 1 ? types.find(object.bodies[0]->type) : nullptr;
    if (type == nullptr) continue;
    const std::size_t overrides = count_overrides(*object.bodies[0], *type);
    const auto [least, is_first] = fewest.try_emplace(type->name, overrides);
    if (!is_first && overrides >= least->second) continue;
    least->second = overrides;
    models[type->name] = number;
  }
  for (const Body& body : draft.edited.bodies) {
    const auto object = objects.find(body.from_object);
    if (!body.type.empty() && object != objects.end() && object->second.bodies.size() == 1 &&
        types.find(body.type) == nullptr)
      models.emplace(body.type, body.from_object);
  }
  return models;
}

bool either_needs(const Body& a, const Body& b) {
  return std::ranges::count(a.needs.names, b.name) > 0 || std::ranges::count(b.needs.names, a.name) > 0;
}

}  // namespace

ObjectPlan::ObjectPlan(MapDraft& draft, Scene& scene) : objects(imported_objects(draft)) {
  const auto has_bodies = [this](std::int32_t number) {
    return objects.contains(number) && !objects.at(number).bodies.empty();
  };
  std::map<std::int32_t, std::vector<Body*>> copied;
  std::vector<Body*> others;
  const std::map<std::string, std::int32_t> models = models_of_types(draft, objects);
  const auto is_of_another_type = [&](const Body& body) {
    const std::int32_t number = has_bodies(body.from_object) ? body.from_object : body.copy_of;
    if (!has_bodies(number)) return true;
    const std::string& model_type = objects.at(models.at(body.type)).bodies[0]->type;
    return model_type == body.type && objects.at(number).bodies[0]->type != body.type;
  };
  for (Body& body : scene.bodies) {
    if (models.contains(body.type) && is_of_another_type(body)) {
      body.from_object = body.from_layer = 0;
      copied[models.at(body.type)].push_back(&body);
    } else if (has_bodies(body.from_object)) {
      staying[body.from_object].push_back(&body);
    } else if (has_bodies(body.copy_of)) {
      copied[body.copy_of].push_back(&body);
    } else {
      others.push_back(&body);
    }
  }
  // A body that has been cut up stays as one piece, and the other pieces are copies.
  for (auto& [number, bodies] : staying) {
    const std::vector<const Body*>& old = objects.at(number).bodies;
    if (old.size() > 1 || bodies.size() == 1) continue;
    std::stable_partition(bodies.begin(), bodies.end(),
                          [&](const Body* body) { return body->name == old[0]->name; });
    for (Body* piece : std::span(bodies).subspan(1)) {
      piece->from_object = piece->from_layer = 0;
      copied[number].push_back(piece);
    }
    bodies.resize(1);
  }
  for (const auto& [number, bodies] : copied) plan_copies(number, bodies, draft);
  plan_additions(draft, others, scene);
  if (copies.empty()) return;
  for (const auto& [number, bodies] : staying) follow_references(objects.at(number), bodies, nullptr);
  for (const ObjectCopy& copy : copies) follow_references(objects.at(copy.source), copy.bodies, &copy);
}

/// The pieces of an object that were copied together make one copy.
void ObjectPlan::plan_copies(std::int32_t source, std::span<Body* const> bodies, MapDraft& draft) {
  const ImportedObject& object = objects.at(source);
  while (!bodies.empty()) {
    std::span<Body* const> pieces = bodies.first(std::min(object.bodies.size(), bodies.size()));
    if (!common_move(object.bodies, pieces)) pieces = bodies.first(1);
    bodies = bodies.subspan(pieces.size());
    copies_by_source_[source].push_back(copies.size());
    copies.push_back({source, {pieces.begin(), pieces.end()}, draft.id_for(*pieces[0])});
    if (object.line != 0 && !pieces[0]->path.empty())
      copies.back().line_id = draft.id_for(*pieces[0], "path");
  }
}

void ObjectPlan::plan_additions(const MapDraft& draft, const std::vector<Body*>& others, Scene& scene) {
  // The map has these in cells that the scene cannot change, so an object would be a second one.
  std::set<std::string_view> fixed;
  const Body* made_up_player = nullptr;
  for (const Body* body : loose_tiles(draft.imported)) fixed.insert(body->name);
  for (const Body& body : draft.imported.bodies) {
    if (body.from_layer == 0 && body.kind == Kind::player) made_up_player = &body;
    if (body.from_layer == 0 && body.kind != Kind::player) fixed.insert(body.name);
  }
  const std::set<const Body*> loose = loose_tiles(scene);
  for (Body* body : others) {
    const bool is_still_made_up = made_up_player != nullptr && body->kind == Kind::player &&
                                  (draft.has_start || body->position == made_up_player->position) &&
                                  body->shape == made_up_player->shape;
    if ((!is_of_tiles(*body) || loose.contains(body)) && !fixed.contains(body->name) && !is_still_made_up)
      additions.push_back(body);
  }
}

std::int64_t ObjectPlan::heir_of(std::int32_t gone) const {
  if (const auto places = copies_by_source_.find(gone); places != copies_by_source_.end())
    return copies[places->second[0]].id;
  if (!objects.at(gone).bodies.empty()) return 0;
  for (const ObjectCopy& copy : copies) {
    if (copy.line_id != 0 && objects.at(copy.source).line == gone) return copy.line_id;
  }
  return 0;
}

Vec2 ObjectPlan::offset_of(const ObjectCopy& copy) const {
  return copy.bodies[0]->position - objects.at(copy.source).bodies[0]->position;
}

/// What a reference to the object `old` should name, from this body, which may be null, of this copy, which
/// may be too.
std::int64_t ObjectPlan::target_for(std::int32_t old, const Body* holder, const ObjectCopy* copy) const {
  if (copy != nullptr && old == copy->source) return copy->id;
  if (copy != nullptr && copy->line_id != 0 && old == objects.at(copy->source).line) return copy->line_id;
  const auto places = copies_by_source_.find(old);
  if (places == copies_by_source_.end()) return old;
  const auto original = staying.find(old);
  if (holder != nullptr && original != staying.end() && either_needs(*holder, *original->second[0]))
    return old;
  for (const std::size_t place : places->second) {
    if (holder != nullptr && either_needs(*holder, *copies[place].bodies[0])) return copies[place].id;
  }
  for (const std::size_t place : places->second) {
    const bool were_copied_together = copy != nullptr && offset_of(*copy) == offset_of(copies[place]);
    if (were_copied_together) return copies[place].id;
  }
  // An object that was cut and pasted lives on as its first copy.
  return original == staying.end() ? copies[places->second[0]].id : old;
}

void ObjectPlan::follow_references(const ImportedObject& object, const std::vector<Body*>& bodies,
                                   const ObjectCopy* copy) {
  for (const UnknownKey& reference : object.references()) {
    const auto old = parse_whole(reference.json, 1, max_coordinate);
    if (!old) continue;
    const UnknownKey followed{reference.key, std::to_string(target_for(*old, bodies[0], copy))};
    for (Body* body : bodies) std::ranges::replace(body->properties, reference, followed);
  }
}

Properties ObjectPlan::references_for(const ImportedObject& object, const ObjectCopy* copy) const {
  Properties references = object.references();
  for (UnknownKey& reference : references) {
    if (const auto old = parse_whole(reference.json, 1, max_coordinate))
      reference.json = std::to_string(target_for(*old, nullptr, copy));
  }
  return references;
}

}  // namespace shadowbox
