#include "core/formats/finishing.hpp"

#include <unordered_set>

#include "core/geometry/boxes.hpp"
#include "core/geometry/pieces.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/free_spot.hpp"

namespace shadowbox {
namespace {

/// Otherwise a goal that is painted over several cells would want a body on each.
void merge_goal_cells(Scene& scene, const std::vector<std::size_t>& cells) {
  std::vector<Box> boxes;
  boxes.reserve(cells.size());
  for (const std::size_t index : cells) boxes.push_back(at_start(scene.bodies[index]).bounds());
  boxes = fewer_boxes(std::move(boxes));
  if (std::ranges::any_of(boxes, [](const Box& box) { return within_limits(box.size()) != box.size(); }))
    return;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    Body& body = scene.bodies[cells[i]];
    if (i < boxes.size()) body.position = within_limits(boxes[i].min);
    body.shape = i < boxes.size() ? Shape::box(boxes[i].size()) : Shape{};
  }
  std::erase_if(scene.bodies,
                [](const Body& body) { return body.kind == Kind::goal && body.shape == Shape{}; });
}

}  // namespace

void settle_goals(Scene& scene, const std::vector<std::size_t>& cells, Notes& notes) {
  // A ball is for scoring with, and crates are for filling several goals. Otherwise a goal is the way out.
  const auto count = [&](Kind kind) { return std::ranges::count(scene.bodies, kind, &Body::kind); };
  const bool puzzle = (count(Kind::goal) > 1 || !cells.empty()) && count(Kind::crate) >= count(Kind::goal);
  const Kind accepts = count(Kind::ball) > 0 ? Kind::ball : (puzzle ? Kind::crate : Kind::player);
  if (accepts != Kind::crate) merge_goal_cells(scene, cells);
  for (Body& body : scene.bodies) {
    if (body.kind == Kind::goal) body.accepts = accepts;
  }
  if (accepts == Kind::player && count(Kind::goal) > 1)
    notes.add("There are several goals, and winning takes the player on all of them at once");
}

Vec2 settle_player(Scene& scene, bool was_point, Vec2 cell_size, Notes& notes) {
  const auto found = std::ranges::find(scene.bodies, Kind::player, &Body::kind);
  const bool missing = found == scene.bodies.end();
  if (!missing && !was_point) return found->shape.bounds().size();
  const Vec2 room = scene.field.size - cell_size;
  Body& player = missing ? scene.bodies.emplace_back() : *found;
  if (missing) player = {.position = {room.x / 2, room.y / 2}, .shape = Shape::box(cell_size)};

  player.kind = Kind::label;  // Out of its own way.
  auto spot = free_spot(scene, player.shape, player.position);
  if (!spot) {
    player.shape = Shape::box({std::max(cell_size.x / 4, 1), std::max(cell_size.y / 4, 1)});
    spot = free_spot(scene, player.shape, player.position);
  }
  player.kind = Kind::player;
  if (!spot) {
    notes.add("There is no free spot for a player, so it starts inside a solid");
  } else if (missing || *spot != player.position) {
    notes.add(fmt::format("{}, so it starts in a free spot at ({}, {})",
                          missing ? "The map has no player" : "The player's point is too near a solid",
                          spot->x, spot->y));
  }
  player.position = spot.value_or(player.position);
  return player.shape.bounds().size();
}

void name_bodies(Scene& scene) {
  NameSource names(scene);  // The map's own names are taken first, so that none is lost to a numbered one.
  std::unordered_set<std::string> seen;
  BodyId id = 0;
  for (Body& body : scene.bodies) {
    body.id = ++id;
    if (body.name.empty() || !seen.insert(body.name).second)
      body.name = names.take(body.name.empty() ? name_of(body.kind) : body.name);
  }
}

}  // namespace shadowbox
