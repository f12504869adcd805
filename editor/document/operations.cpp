#include "editor/document/operations.hpp"

#include "core/geometry/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include "core/scene/models.hpp"
#include "core/scene/script_code.hpp"
#include "core/scene/words.hpp"
#include "editor/document/level_moves.hpp"
#include "editor/document/tile_moves.hpp"

namespace shadowbox {
namespace {

/// Gives a body a new outline whose position is its bounding box's top left.
Body with_outline(Body body, const Shape& piece) {
  std::vector<Vec2> points = piece.points();
  body.position = piece.bounds().min;
  for (Vec2& point : points) point = point - body.position;
  auto moved = Shape::polygon(std::move(points));
  if (!moved) body.position = {};  // Offsets from a corner would pass the limit.
  body.shape = moved ? *std::move(moved) : Shape(piece);
  return body;
}

Edit all_but_bodies(const Scene& scene) {
  return {.about = scene.about,
          .field = scene.field,
          .unknown_rules = scene.rules.unknown,
          .script = scene.rules.script,
          .script_parameters = scene.rules.parameters,
          .rules = values_of(scene.rules),
          .types = scene.types};
}

}  // namespace

Scene new_scene(Model model) {
  return {.field = {{640, 480}, traits_of(model).jumps ? "builtin:sky" : "builtin:pitch"},
          .rules = usual_rules(model)};
}

Body new_body(Kind kind, Vec2 position) {
  if (kind == Kind::label)
    return {.kind = kind, .position = position, .text = "Text", .font_size = 20, .color = {255, 255, 255}};
  return {.kind = kind, .position = position, .shape = Shape::box(row_of(kind).usual_size)};
}

Edit recast_as(const Scene& scene, const Scene& wanted) {
  Edit edit = all_but_bodies(wanted);
  for (const Body& body : scene.bodies) edit.removed.push_back(body.id);
  for (const Body& body : wanted.bodies) edit.inserted.push_back({no_body, body});
  return edit;
}

Edit become(const Scene& scene, const Scene& wanted) {
  const auto same_part = [](const Body& a, const Body& b) { return a.id == b.id && a.kind == b.kind; };
  if (!std::ranges::equal(scene.bodies, wanted.bodies, same_part)) return recast_as(scene, wanted);
  Edit edit = all_but_bodies(wanted);
  edit.changed = wanted.bodies;
  return without_repeats(std::move(edit), scene);
}

Edit add_bodies(const Scene& scene, std::vector<Body> bodies) {
  Edit edit;
  if (bodies.empty()) return edit;
  NameSource names(scene);
  BodyId id = next_body_id(scene);
  std::unordered_map<std::string, std::string> new_names;
  for (Body& body : bodies) {
    const std::string old =
        std::exchange(body.name, names.take(body.name.empty() ? name_of(body.kind) : body.name));
    if (body.kind == Kind::pickup) new_names.emplace(old, body.name);
  }
  for (Body& body : bodies) {
    body.id = id++;
    // A door that is copied with its key needs the copy.
    for (std::string& need : body.needs.names) {
      if (const auto renamed = new_names.find(need); renamed != new_names.end()) need = renamed->second;
    }
    body.position = within_limits(body.position);
    edit.inserted.push_back({no_body, std::move(body)});
  }
  return edit;
}

Selection touched_by(const Edit& edit) {
  Selection touched;
  for (const Body& body : edit.changed) touched.add(body.id);
  for (const Insertion& insertion : edit.inserted) touched.add(insertion.body.id);
  return touched;
}

Edit change_bodies(const Scene& scene, const Selection& selection, const std::function<void(Body&)>& change) {
  Edit edit;
  for (const Body* body : selection.bodies(scene)) change(edit.changed.emplace_back(*body));
  return edit;
}

Edit rename_body(const Scene& scene, BodyId id, const std::string& name) {
  const Body& renamed = scene.bodies[find_body(scene, id)];
  Edit edit{.changed = {renamed}};
  edit.changed[0].name = name;
  edit.changed[0].renamed_copy = renamed.copy_of != 0;
  for (const Body& body : scene.bodies) {
    if (renamed.kind == Kind::pickup && std::ranges::count(body.needs.names, renamed.name) > 0)
      std::ranges::replace(edit.changed.emplace_back(body).needs.names, renamed.name, name);
  }
  return edit;
}

Edit move_bodies(const Scene& scene, const Selection& selection, Vec2 by) {
  if (const auto step = step_for_moving(scene, selection)) by = whole_steps(by, *step);
  if (is_whole_level(scene, selection)) {
    auto edit = move_level(scene, by);
    if (!edit) return {};
    std::erase_if(edit->changed, [](const Body& body) { return body.locked; });
    return *std::move(edit);
  }
  return with_tiles_following(scene, change_bodies(scene, selection, [by](Body& body) {
                                if (!body.locked) body.position = within_limits(body.position + by);
                              }));
}

Edit delete_bodies(const Scene& scene, const Selection& selection) {
  Edit edit;
  for (const Body* body : selection.bodies(scene)) {
    if (!body->locked) edit.removed.push_back(body->id);
  }
  return with_tiles_following(scene, std::move(edit));
}

std::vector<Body> copies_of(const Scene& scene, const Selection& selection) {
  std::vector<Body> copies;
  for (const Body* body : selection.bodies(scene)) copies.push_back(*body);
  return copies;
}

Edit reorder_bodies(const Scene& scene, const Selection& selection, Order order) {
  const std::vector<const Body*> chosen = selection.bodies(scene);
  Edit edit;
  bool moves = false;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const auto from = static_cast<std::size_t>(chosen[i] - scene.bodies.data());
    const std::size_t last = scene.bodies.size() - chosen.size() + i;
    const std::array targets{i, std::max(from, i + 1) - 1, std::min(from + 1, last), last};
    const std::size_t to = targets[static_cast<std::size_t>(order)];
    moves = moves || to != from;
    edit.removed.push_back(chosen[i]->id);
    edit.inserted.push_back({static_cast<BodyIndex>(to), *chosen[i]});
  }
  return moves ? edit : Edit{};
}

Result<Edit> shape_body(const Scene& scene, const Body& body, const std::vector<Vec2>& outline) {
  const auto pieces = convex_pieces(outline);
  if (!pieces) return pieces.error();
  if (pieces->size() > 1 && body.kind != Kind::wall) {
    return Error{fmt::format("a {} must stay convex; only walls are split into pieces", name_of(body.kind))};
  }
  std::vector<Body> bodies;
  for (const Shape& piece : *pieces) bodies.push_back(with_outline(body, piece));
  if (body.id == 0) return add_bodies(scene, std::move(bodies));
  Edit edit = add_bodies(scene, {bodies.begin() + 1, bodies.end()});
  edit.changed.push_back(bodies.front());
  return edit;
}

std::string subject(const Scene& scene, const Selection& selection) {
  if (selection.size() > 100) return counted(selection.size(), "body", "bodies");  // Not worth looking up.
  const std::vector<const Body*> chosen = selection.bodies(scene);
  return chosen.size() == 1 ? chosen[0]->name : counted(chosen.size(), "body", "bodies");
}

std::string changes_text(const Edit& edit, const Scene& scene) {
  std::vector<std::string> parts;
  for (const auto& [parameter, value] : edit.rules) {
    const std::int64_t old = parameter->get(scene.rules);
    if (old != value)
      parts.push_back(
          fmt::format("{} {} → {}", parameter->key, parameter->text(old), parameter->text(value)));
  }
  if (edit.script && edit.script != scene.rules.script) parts.emplace_back("another script");
  if (const auto& code = scene.rules.script.code; code && edit.script_parameters) {
    const Rules changed{.parameters = *edit.script_parameters};
    for (const ScriptParameter& parameter : code->parameters) {
      const Result<double> old = parameter.value_in(scene.rules);
      const Result<double> value = parameter.value_in(changed);
      if (old && value && *old != *value)
        parts.push_back(
            fmt::format("{} {} → {}", parameter.name, parameter.text(*old), parameter.text(*value)));
    }
  }
  if (edit.field && edit.field != scene.field) parts.emplace_back("the field changed");
  if (!edit.changed.empty())
    parts.push_back(
        (edit.changed.size() == 1 ? edit.changed[0].name : fmt::format("{} bodies", edit.changed.size())) +
        " changed");
  if (!edit.removed.empty() || !edit.inserted.empty()) parts.emplace_back("bodies added or removed");
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace shadowbox
