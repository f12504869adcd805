#include "core/scene/edit.hpp"

#include "core/scene/properties.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {
namespace {

template <class T>
void replace_part(const std::optional<T>& wanted, T& part, std::optional<T>& old) {
  if (wanted && *wanted != part) old = std::exchange(part, *wanted);
}

void set_rules(const std::vector<RuleValue>& values, Rules& rules, Edit& inverse) {
  for (const auto& [parameter, value] : values) {
    const std::int64_t old = parameter->get(rules);
    if (old != value) inverse.rules.insert(inverse.rules.begin(), {parameter, old});
    parameter->set(rules, value);
  }
}

void change_bodies(const std::vector<Body>& changed, Scene& scene, Edit& inverse) {
  const std::vector<BodyIndex> places = find_bodies(scene, changed);
  inverse.changed.reserve(changed.size());
  for (std::size_t i = 0; i < changed.size(); ++i) {
    if (places[i] != no_body && scene.bodies[places[i]] != changed[i])
      inverse.changed.push_back(std::exchange(scene.bodies[places[i]], changed[i]));
  }
  // Taken back last first, in case a body was changed twice.
  if (std::ranges::adjacent_find(places, std::greater_equal{}) != places.end())
    std::ranges::reverse(inverse.changed);
  if (inverse.changed.size() < changed.size() / 2) inverse.changed.shrink_to_fit();
}

void remove_bodies(const std::vector<BodyId>& removed, std::vector<Body>& bodies, Edit& inverse) {
  if (removed.empty()) return;
  const std::unordered_set<BodyId> ids(removed.begin(), removed.end());
  for (BodyIndex i = 0; i < bodies.size(); ++i) {
    if (ids.contains(bodies[i].id)) inverse.inserted.push_back({i, bodies[i]});
  }
  std::erase_if(bodies, [&](const Body& body) { return ids.contains(body.id); });
}

/// Fills from the back, so that each old body moves once however many are inserted.
void insert_bodies(const std::vector<Insertion>& inserted, std::vector<Body>& bodies, Edit& inverse) {
  std::size_t unmoved = bodies.size();
  bodies.resize(bodies.size() + inserted.size());
  std::size_t free = bodies.size();
  for (auto insertion = inserted.rbegin(); insertion != inserted.rend(); ++insertion) {
    while (unmoved > 0 && free - 1 > insertion->index) bodies[--free] = std::move(bodies[--unmoved]);
    bodies[--free] = insertion->body;
    inverse.removed.push_back(insertion->body.id);
  }
}

Painting paint(const Painting& painting, Field& field) {
  Painting inverse{.dropped_tiles = painting.added_tiles.size()};
  if (painting == Painting{}) return inverse;
  Backdrop::Content content = *field.backdrop.content;
  content.tiles.insert(content.tiles.end(), painting.added_tiles.begin(), painting.added_tiles.end());
  inverse.cells.reserve(painting.cells.size());
  for (const auto& [layer, index, value] : painting.cells) {
    TileCells& cells = content.layers[layer].cells;
    if (cells[index] != value) inverse.cells.push_back({layer, index, cells[index]});
    cells.set(index, value);
  }
  inverse.added_tiles.assign(content.tiles.end() - static_cast<std::ptrdiff_t>(painting.dropped_tiles),
                             content.tiles.end());
  content.tiles.resize(content.tiles.size() - painting.dropped_tiles);
  field = with_layers(field, std::move(content));
  return inverse;
}

template <class T, class Key>
void merge_by(std::vector<T>& earlier, const std::vector<T>& later, Key T::*key) {
  if (earlier.empty()) return earlier.assign(later.begin(), later.end());
  std::unordered_set<Key> replaced;
  for (const T& item : later) replaced.insert(item.*key);
  std::erase_if(earlier, [&](const T& item) { return replaced.contains(item.*key); });
  earlier.insert(earlier.end(), later.begin(), later.end());
}

}  // namespace

Edit apply(const Edit& edit, Scene& scene) {
  Edit inverse;
  replace_part(edit.about, scene.about, inverse.about);
  replace_part(edit.field, scene.field, inverse.field);
  Painting unpainting = paint(edit.painting, scene.field);
  if (!inverse.field) inverse.painting = std::move(unpainting);
  replace_part(edit.unknown_rules, scene.rules.unknown, inverse.unknown_rules);
  replace_part(edit.types, scene.types, inverse.types);
  replace_part(edit.script, scene.rules.script, inverse.script);
  replace_part(edit.script_parameters, scene.rules.parameters, inverse.script_parameters);
  set_rules(edit.rules, scene.rules, inverse);
  remove_bodies(edit.removed, scene.bodies, inverse);
  change_bodies(edit.changed, scene, inverse);
  insert_bodies(edit.inserted, scene.bodies, inverse);
  return inverse;
}

Edit without_repeats(Edit edit, const Scene& scene) {
  if (edit.about == scene.about) edit.about.reset();
  if (edit.field == scene.field) edit.field.reset();
  if (edit.unknown_rules == scene.rules.unknown) edit.unknown_rules.reset();
  if (edit.types == scene.types) edit.types.reset();
  if (edit.script == scene.rules.script) edit.script.reset();
  if (edit.script_parameters == scene.rules.parameters) edit.script_parameters.reset();
  std::erase_if(edit.rules,
                [&](const RuleValue& rule) { return rule.parameter->get(scene.rules) == rule.value; });
  const std::vector<BodyIndex> places = find_bodies(scene, edit.changed);
  std::erase_if(edit.changed, [&](const Body& body) {
    return body == scene.bodies[places[static_cast<std::size_t>(&body - edit.changed.data())]];
  });
  return edit;
}

std::vector<RuleValue> values_of(const Rules& rules) {
  std::vector<RuleValue> values;
  for (const Parameter& parameter : parameters()) values.push_back({&parameter, parameter.get(rules)});
  return values;
}

void merge(Edit& earlier, const Edit& later) {
  assert(earlier.removed.empty() && earlier.inserted.empty() && later.removed.empty() &&
         later.inserted.empty());
  if (later.about) earlier.about = later.about;
  if (later.field) earlier.field = later.field;
  if (later.unknown_rules) earlier.unknown_rules = later.unknown_rules;
  if (later.types) earlier.types = later.types;
  if (later.script) earlier.script = later.script;
  if (later.script_parameters) earlier.script_parameters = later.script_parameters;
  merge_by(earlier.rules, later.rules, &RuleValue::parameter);
  merge_by(earlier.changed, later.changed, &Body::id);
}

bool play_alike(const Scene& a, const Scene& b) {
  // A script can read every rule, name and property.
  const bool scripted = is_scripted(a.rules);
  if (scripted && (a.rules != b.rules || a.rules.script.code != b.rules.script.code)) return false;
  const auto same_rule = [&](const Parameter& rule) {
    return !rule.affects_tick || !rule.applies_to(a.rules.model) || rule.get(a.rules) == rule.get(b.rules);
  };
  const bool names_count =
      std::ranges::any_of(a.bodies, [](const Body& body) { return !body.needs.names.empty(); });
  const auto same_body = [&](const Body& x, const Body& y) {
    if (scripted && (x.name != y.name || x.properties != y.properties || x.position != y.position))
      return false;
    return play_alike(x, y) && (!names_count || x.kind != Kind::pickup || x.name == y.name);
  };
  return a.field.size == b.field.size && std::ranges::all_of(parameters(), same_rule) &&
         std::ranges::equal(a.bodies, b.bodies, same_body);
}

}  // namespace shadowbox
