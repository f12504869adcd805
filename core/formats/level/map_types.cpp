#include "core/formats/level/map_types.hpp"

#include <algorithm>

#include "core/formats/guess/guesses.hpp"
#include "core/formats/guess/scaled_rules.hpp"
#include "core/formats/level/hitboxes.hpp"
#include "core/formats/level/patrols.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/body_types.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {
namespace {

using Siblings = std::vector<const Body*>;

/// One that is alike with more than half of them if there is any such, by Boyer and Moore's vote, and
/// otherwise null.
template <class Item, class Alike>
const Item* majority_of(const std::vector<const Item*>& items, Alike alike) {
  const Item* leader = nullptr;
  std::size_t lead = 0;
  for (const Item* item : items) {
    if (lead == 0) leader = item;
    lead = alike(*leader, *item) ? lead + 1 : lead - 1;
  }
  const auto votes = std::ranges::count_if(items, [&](const Item* item) { return alike(*leader, *item); });
  return 2 * votes > std::ssize(items) ? leader : nullptr;
}

/// Those that all of them have, since a body cannot do without one of its type's.
Properties shared_values(const Siblings& bodies) {
  std::unordered_map<std::string_view, std::vector<const UnknownKey*>> by_key;
  for (const Body* body : bodies) {
    for (const UnknownKey& value : body->properties) by_key[value.key].push_back(&value);
  }
  Properties shared;
  for (const UnknownKey& value : bodies[0]->properties) {
    const std::vector<const UnknownKey*>& all = by_key[value.key];
    if (all.size() != bodies.size()) continue;
    const UnknownKey* usual = majority_of(all, std::equal_to{});
    shared.push_back(usual != nullptr ? *usual : value);
  }
  return shared;
}

BodyType type_of_siblings(const Siblings& bodies) {
  const auto look_alike = [](const Body& a, const Body& b) {
    return a.kind == b.kind && a.shape.unturned() == b.shape.unturned() && a.art == b.art;
  };
  const Body* usual = majority_of(bodies, look_alike);
  const Body& model = usual != nullptr ? *usual : *bodies[0];
  BodyType type{model.type, {.kind = model.kind}, true, model.shape != Shape{}};
  for (const BodyProperty& property : body_properties()) {
    if (!is_inheritable(property) || property.required || !property.belongs_to(model.kind)) continue;
    const Body* most = majority_of(bodies, [&](const Body& a, const Body& b) { return property.same(a, b); });
    if (most != nullptr) property.copy(*most, type.body);
  }
  set_outline(type.body, model.shape);
  type.body.art = model.art;
  type.body.properties = shared_values(bodies);
  // Which key opens a door is each door's own.
  if (role_of(model) == Role::door) type.body.needs = {true};
  type.body.needs.names.clear();
  return type;
}

void take_class_values(Body& body, const ClassType& of_class) {
  const Body given = instance_of(of_class.type, body.kind);
  const Properties own = body.properties;
  for (const BodyProperty& property : body_properties()) {
    const bool has_its_own = property.key == "path" && !body.path.empty();
    if (!has_its_own && of_class.stated.contains(property.key)) property.copy(given, body);
  }
  body.properties = merged_values(given.properties, own);
}

}  // namespace

Body body_in_role(Role role, Vec2 size, const Rules& rules) {
  Body body{.kind = kind_of(role), .one_way = role == Role::one_way};
  if (is_shaped(body.kind)) body.shape = Shape::box(size);
  if (role == Role::goal) body.accepts = Kind::player;
  if (role == Role::spring) body.spring = spring_speed(rules);
  if (role == Role::door) body.needs = {true};
  return body;
}

void name_types(Level& level, const ClassTypes& classes) {
  std::map<std::string_view, std::set<std::string_view>> templates;
  for (const MapLayer& layer : level.layers) {
    for (const MapObject& object : layer.objects) {
      if (!object.template_name.empty()) templates[object.type].insert(object.template_name);
    }
  }
  for (MapLayer& layer : level.layers) {
    for (MapObject& object : layer.objects) {
      if (!object.template_name.empty() && find_class(classes, object.template_name) != nullptr &&
          lower_case(object.template_name) != lower_case(object.type)) {
        object.type_name = object.template_name;
        // So that the type's role finds it.
        object.tags.push_back(object.template_name);
      } else if (find_class(classes, object.type) != nullptr) {
        object.type_name = object.type;
      } else if (find_class(classes, object.name) != nullptr) {
        object.type_name = object.name;
      } else {
        const bool is_by_template =
            !object.template_name.empty() && (object.type.empty() || templates[object.type].size() > 1);
        object.type_name = is_by_template ? object.template_name : object.type;
      }
      if (trimmed(object.type_name).empty() || object.type_name.size() > max_layer_name)
        object.type_name.clear();
    }
  }
}

void follow_classes(Scene& scene, const ClassTypes& classes, Notes& notes) {
  if (classes.empty()) return;
  ClassPaths paths(scene, classes);
  for (Body& body : scene.bodies) {
    const ClassType* of_class = body.type.empty() ? nullptr : find_class(classes, body.type);
    if (of_class == nullptr) continue;
    take_class_values(body, *of_class);
    if (!paths.complete(body))
      notes.add("These have no floor or no room to patrol, so they stand still", in_quotes(body.name));
  }
}

void gather_types(Scene& scene) {
  std::unordered_map<std::string, std::size_t> places;
  std::vector<Siblings> groups;
  for (Body& body : scene.bodies) {
    if (groups.size() == max_types && !places.contains(body.type)) body.type.clear();
    if (body.type.empty()) continue;
    const auto [place, is_new] = places.try_emplace(body.type, groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(&body);
  }
  for (const Siblings& group : groups) scene.types.push_back(type_of_siblings(group));
  for (Body& body : scene.bodies) {
    if (!body.type.empty())
      body.properties = merged_values(scene.types[places[body.type]].body.properties, body.properties);
  }
}

void add_unused_types(Scene& scene, const Level& level, const ClassTypes& classes, GivenRoles& given,
                      Vocabulary* guesses) {
  std::set<std::string> known;
  for (const BodyType& type : scene.types) known.insert(lower_case(trimmed(type.name)));
  // An object that is here and made no body has been judged already.
  for (const MapLayer& layer : level.layers) {
    for (const MapObject& object : layer.objects) known.insert(lower_case(trimmed(object.type)));
  }
  std::vector<MapObject> specimens = level.entities;
  for (const auto& [key, each] : classes)
    specimens.push_back({{"", each.type.name, {}, {box_outline(to_point(level.cell_size))}}});
  const MapLayer no_layer{{""}};
  for (const MapObject& object : specimens) {
    const std::string key = lower_case(trimmed(object.type));
    if (key.empty() || scene.types.size() == max_types || !known.insert(key).second) continue;
    Role role = Role::ignore;
    if (guesses != nullptr)
      role = usual_role(own_clue(object, *guesses).sign, traits_of(scene.rules.model).jumps);
    if (const auto found = given.find(subjects_of(no_layer, object, &object))) role = found->first;
    if (role == Role::ignore) continue;
    Body body = body_in_role(role, object.bounds().size(), scene.rules);
    body.properties = own_values_of(object);
    const ClassType* of_class = find_class(classes, object.type);
    if (of_class != nullptr && of_class->has_hitbox() && is_shaped(body.kind)) {
      const Piece hitbox = hitbox_piece(*of_class, object.bounds().size());
      body.position = hitbox.position;
      body.shape = hitbox.shape;
    }
    if (object.details && is_shaped(body.kind)) {
      body.art = object.details->art;
      body.art.offset = at_start(body).bounds().min * -1;
      if (at_start(body).bounds() != object.bounds()) body.art.size = object.bounds().size();
    }
    if (of_class != nullptr) take_class_values(body, *of_class);
    body.position = {};
    scene.types.push_back({object.type, body, true, is_shaped(body.kind)});
  }
}

}  // namespace shadowbox
