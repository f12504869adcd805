#include "editor/document/operations.hpp"

#include "core/formats/tiled/patch/differences.hpp"
#include "core/geometry/pieces.hpp"
#include "core/io/scene_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include "core/scene/models.hpp"
#include "core/scene/script_code.hpp"
#include "editor/document/layer_edits.hpp"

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
          .rules = values_of(scene.rules)};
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
  if (const auto cell = cell_size_for(scene, selection)) {
    for (const Axis axis : both_axes)
      by[axis] = static_cast<std::int32_t>(floor_divide(by[axis] + (*cell)[axis] / 2, (*cell)[axis])) *
                 (*cell)[axis];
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

Edit add_copies(const Scene& scene, std::vector<Body> bodies, Vec2 offset) {
  for (Body& body : bodies) {
    body.position = body.position + offset;
    body.locked = body.hidden = false;
    // The tiles stay with the original.
    if (is_of_tiles(body) && body.art.image == no_art) body.art = {};
    if (body.from_object != 0) body.copy_of = body.from_object;
    // A tile that a body wears is a tile of its layer again wherever it lands exactly in a cell.
    if (!is_of_tiles(body) || !is_worn(role_of(body))) body.from_layer = 0;
    body.from_object = 0;
  }
  return add_bodies(scene, std::move(bodies));
}

void relate_pasted(std::vector<Body>& bodies, const Backdrop::Content& source, const Scene& scene) {
  const auto objects_of = [](const Backdrop::Content& content) {
    std::unordered_map<std::int32_t, std::string_view> objects;
    for (const Layer& layer : content.layers) {
      for (const KeptObject& object : layer.objects) objects.emplace(object.number, object.tiled);
    }
    return objects;
  };
  const Backdrop::Content& here = layers_of(scene.field);
  const auto their_objects = objects_of(source);
  const auto our_objects = objects_of(here);
  std::map<std::pair<Role, std::string_view>, std::int32_t> namesakes;
  for (const Body& body : scene.bodies) {
    if (body.from_object != 0 && !has_made_up_name(body))
      namesakes.emplace(std::pair{role_of(body), without_number(body.name)}, body.from_object);
  }
  for (Body& body : bodies) {
    const std::int32_t number = body.from_object != 0 ? body.from_object : body.copy_of;
    const auto theirs = their_objects.find(number);
    const auto ours = our_objects.find(number);
    if (theirs != their_objects.end() && ours != our_objects.end() && theirs->second == ours->second)
      continue;
    const auto their_layer = source.find_layer(body.from_layer);
    const auto our_layer = here.find_layer(body.from_layer);
    if (number == 0 && their_layer && our_layer &&
        source.layers[*their_layer].name == here.layers[*our_layer].name)
      continue;
    if (is_of_tiles(body) && body.art.image == no_art) body.art = {};
    const auto namesake = namesakes.find({role_of(body), without_number(body.name)});
    body.copy_of = number != 0 && namesake != namesakes.end() ? namesake->second : 0;
    body.renamed_copy = body.renamed_copy && body.copy_of != 0;
    body.from_layer = body.from_object = 0;
  }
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

std::string clipboard_text(const Scene& scene, const Selection& selection) {
  return scene_json(
      {.field = {scene.field.size}, .rules = scene.rules, .bodies = copies_of(scene, selection)});
}

Result<std::vector<Body>> bodies_in_clipboard(std::string_view text, const std::string& folder) {
  auto whole = parse_scene(std::string(text), folder);
  if (whole) return std::move(whole->scene.bodies);
  if (text.find("\"bodies\"") != std::string_view::npos) return whole.error();
  const bool listed_already = trimmed(text).starts_with('[');
  auto wrapped = parse_scene(
      fmt::format(
          R"({{"field": {{"size": [1, 1]}}, "rules": {{"model": "swept", "step": 1}}, "bodies": {}{}{}}})",
          listed_already ? "" : "[", text, listed_already ? "" : "\n]"),
      folder);
  if (wrapped) return std::move(wrapped->scene.bodies);
  return wrapped.error().message.starts_with("bodies") ? wrapped.error()
                                                       : Error{"it holds no scene or bodies as JSON"};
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
