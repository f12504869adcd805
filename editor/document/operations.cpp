#include "editor/document/operations.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/geometry/pieces.hpp"
#include "core/geometry/shape.hpp"
#include "core/io/scene_file.hpp"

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

}  // namespace

Scene new_scene(Model model) {
  Scene scene{.field = {{640, 480}, "builtin:pitch"}};
  if (model == Model::swept) scene.rules = {.model = model, .step = 300, .tick_rate = 60, .nudge = 6};
  if (model == Model::platformer) {
    scene.field.background = "builtin:sky";
    scene.rules = {.model = model, .step = 300, .tick_rate = 60, .nudge = 4, .jump = 900, .coyote = 5};
  }
  return scene;
}

Body new_body(Kind kind, Vec2 position) {
  constexpr std::array<Vec2, 5> sizes{{{20, 30}, {16, 16}, {32, 32}, {32, 32}, {32, 64}}};
  if (kind == Kind::label)
    return {.kind = kind, .position = position, .text = "Text", .font_size = 20, .color = {255, 255, 255}};
  return {.kind = kind, .position = position, .shape = Shape::box(sizes[static_cast<std::size_t>(kind)])};
}

Edit add_bodies(const Scene& scene, std::vector<Body> bodies) {
  Edit edit;
  if (bodies.empty()) return edit;
  NameSource names(scene);
  BodyId id = next_body_id(scene);
  for (Body& body : bodies) {
    body.id = id++;
    body.name = names.take(body.name.empty() ? name_of(body.kind) : body.name);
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

Edit move_bodies(const Scene& scene, const Selection& selection, Vec2 by) {
  return change_bodies(scene, selection, [by](Body& body) {
    if (!body.locked) body.position = within_limits(body.position + by);
  });
}

Edit delete_bodies(const Scene& scene, const Selection& selection) {
  Edit edit;
  for (const Body* body : selection.bodies(scene)) {
    if (!body->locked) edit.removed.push_back(body->id);
  }
  return edit;
}

Edit add_copies(const Scene& scene, std::vector<Body> bodies, Vec2 offset) {
  for (Body& body : bodies) {
    body.position = body.position + offset;
    body.locked = body.hidden = false;
  }
  return add_bodies(scene, std::move(bodies));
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

}  // namespace shadowbox
