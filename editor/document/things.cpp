#include "editor/document/things.hpp"

#include <algorithm>

#include "core/formats/guess/vocabulary.hpp"
#include "core/formats/tiled/patch/differences.hpp"
#include "core/scene/body_types.hpp"
#include "editor/document/feels.hpp"
#include "editor/document/operations.hpp"

namespace shadowbox {
namespace {

template <Kind kind>
Body plain_thing(const Scene& /*scene*/) {
  return new_body(kind, {});
}

Body goal_thing(const Scene& scene) {
  const auto has = [&](Kind kind) { return std::ranges::count(scene.bodies, kind, &Body::kind) > 0; };
  Body goal = new_body(Kind::goal, {});
  if (has(Kind::ball)) return goal;
  goal.accepts = has(Kind::crate) && !traits_of(scene.rules.model).jumps ? Kind::crate : Kind::player;
  if (goal.accepts == Kind::crate) goal.shape = Shape::box({32, 32});
  return goal;
}

Body spring_thing(const Scene& scene) {
  return {.name = "spring",
          .shape = Shape::box({32, 16}),
          .spring = std::clamp(scene.rules.jump.fine() * 3 / 2, fine_pixel, max_nudged_speed)};
}

Body key_thing(const Scene& /*scene*/) {
  return {
      .name = "key", .kind = Kind::pickup, .shape = Shape::box({16, 16}), .art = {.image = "builtin:key"}};
}

constexpr std::array thing_table{
    BuiltInThing{"player", "Player", '1', "Click to place the player", plain_thing<Kind::player>},
    BuiltInThing{"goal", "Goal", '6', "Click to place a goal, or drag to size it", goal_thing},
    BuiltInThing{"wall", "Wall", '4', "Drag out a wall", plain_thing<Kind::wall>},
    BuiltInThing{"pickup", "Coin", '9', "Click to place a pickup, which the player collects",
                 plain_thing<Kind::pickup>},
    BuiltInThing{"key", "Key", 'Y', "Click to place a pickup that opens a door", key_thing},
    BuiltInThing{"door", "Door", 'D',
                 "Drag out a door. It opens once its key is collected, or every pickup if it has no key",
                 [](const Scene&) {
                   return Body{.name = "door", .shape = Shape::box({16, 64}), .needs = {true}};
                 }},
    BuiltInThing{"hazard", "Hazard", '8', "Drag out spikes. Touching them loses the run",
                 plain_thing<Kind::hazard>},
    BuiltInThing{"crate", "Crate", '3', "Click to place a crate, or drag to size it",
                 plain_thing<Kind::crate>},
    BuiltInThing{"ball", "Ball", '2', "Click to place a ball, or drag to size it", plain_thing<Kind::ball>,
                 nullptr, true},
    BuiltInThing{"football", "Football", 'K',
                 "Click to place a round ball. The first one also sets a kick, friction and a bounce",
                 [](const Scene&) { return Body{.kind = Kind::ball, .shape = Shape::circle(16)}; },
                 &ModelTraits::has_momentum},
    BuiltInThing{"lift", "Lift", 'T', "Drag out a wall that moves. The Path tool says where",
                 [](const Scene&) {
                   return Body{.name = "lift", .shape = Shape::box({64, 16}), .path = {{96, 0}}};
                 },
                 &ModelTraits::follows_paths},
    BuiltInThing{"one_way", "One-way", '5', "Drag out a platform that is solid only from above",
                 [](const Scene&) {
                   return Body{.shape = Shape::box({64, 8}), .one_way = true};
                 },
                 &ModelTraits::has_one_way_walls},
    BuiltInThing{"spring", "Spring", 'S', "Click to place a wall that launches the player", spring_thing,
                 &ModelTraits::jumps},
    BuiltInThing{"ladder", "Ladder", 'L', "Drag out a ladder", plain_thing<Kind::ladder>,
                 &ModelTraits::jumps},
    BuiltInThing{"label", "Label", '7', "Click to place text, then type it", plain_thing<Kind::label>},
    BuiltInThing{"decoration", "Decor", 'U', "Click to place a picture that nothing collides with",
                 plain_thing<Kind::decoration>},
};

/// What the type's bodies are all called, since a game may know them by that. Otherwise the type's own name.
std::string name_for(const BodyType& type, const Scene& scene) {
  std::optional<std::string_view> stem;
  for (const Body& body : scene.bodies) {
    if (body.type != type.name) continue;
    if (stem && stem != without_number(body.name)) return type.name;
    stem = without_number(body.name);
  }
  return stem && !stem->empty() && *stem != without_number(type.name) ? std::string(*stem) : type.name;
}

bool is_a_key(const Body& body, Vocabulary& words) {
  return body.kind == Kind::pickup &&
         (words(body.name).sign == Sign::key || words(body.type).sign == Sign::key);
}

bool waits_for_a_key(const Body& body) { return body.kind == Kind::wall && body.needs.all; }

/// The newest one. Null if there is none.
const Body* spare_key(const Scene& scene, Vocabulary& words) {
  std::unordered_set<std::string_view> needed;
  for (const Body& body : scene.bodies) needed.insert(body.needs.names.begin(), body.needs.names.end());
  const auto found = std::find_if(scene.bodies.rbegin(), scene.bodies.rend(), [&](const Body& body) {
    return is_a_key(body, words) && !needed.contains(body.name);
  });
  return found == scene.bodies.rend() ? nullptr : &*found;
}

}  // namespace

bool BuiltInThing::suits(Model model) const {
  const ModelTraits& traits = traits_of(model);
  return !traits.is_built_in || ((needs == nullptr || traits.*needs) && !(is_top_down_only && traits.jumps));
}

std::span<const BuiltInThing> built_in_things() { return thing_table; }

std::optional<Body> body_of(const Thing& thing, const Scene& scene) {
  if (thing.built_in != nullptr) return thing.built_in->make(scene);
  const BodyType* type = find_type(scene, thing.type);
  if (type == nullptr) return std::nullopt;
  Body body = instance_of(*type);
  body.name = name_for(*type, scene);
  body.position = {};
  return body;
}

Edit add_thing(const Scene& scene, Body body) {
  Vocabulary words;
  if (const Body* key = waits_for_a_key(body) ? spare_key(scene, words) : nullptr)
    body.needs = {false, {key->name}};
  Edit edit = add_bodies(scene, {std::move(body)});
  const Body& added = edit.inserted[0].body;
  if (is_a_key(added, words) && !scene.bodies.empty() && waits_for_a_key(scene.bodies.back()))
    edit.changed.emplace_back(scene.bodies.back()).needs = {false, {added.name}};
  const Rules& rules = scene.rules;
  if (added.kind == Kind::ball && added.shape.is_circle() && traits_of(rules.model).has_momentum &&
      !rules.kick && !rules.friction && !rules.bounce)
    edit.rules = without_repeats({.rules = values_of(with_football(rules))}, scene).rules;
  return edit;
}

}  // namespace shadowbox
