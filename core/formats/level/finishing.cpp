#include "core/formats/level/finishing.hpp"

#include <unordered_map>
#include <unordered_set>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/geometry/pieces.hpp"
#include "core/geometry/projection.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/free_spot.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

/// How far a shape can fall before it meets a wall, if it does.
std::optional<std::int32_t> drop_of(const Scene& scene, const Placed& shape) {
  std::optional<std::int32_t> least;
  const Box way = swept(shape.bounds(), {0, scene.field.size.y});
  for (const Body& body : scene.bodies) {
    if ((body.kind != Kind::wall && body.kind != Kind::ladder) || !overlap(way, at_start(body).bounds()))
      continue;
    const Passage inside = passage(shape, at_start(body), {0, 1});
    if (!inside.empty() && inside.first > 0)
      least = std::min(least.value_or(max_coordinate), static_cast<std::int32_t>(inside.first - 1));
  }
  return least;
}

}  // namespace

void settle_goals(Scene& scene, bool were_guessed, Notes& notes) {
  const auto count = [&](Kind kind) { return std::ranges::count(scene.bodies, kind, &Body::kind); };
  const Body player = *std::ranges::find(scene.bodies, Kind::player, &Body::kind);
  const auto is_way_in = [&](const Body& body) {
    return body.kind == Kind::goal && body.accepts == Kind::player && !body.needs.any() &&
           overlap(at_start(body), at_start(player));
  };
  if (were_guessed && std::erase_if(scene.bodies, is_way_in) > 0)
    notes.add("The player starts in a goal, so that goal was treated as the entrance and left out");
  const auto first = std::ranges::find(scene.bodies, Kind::goal, &Body::kind);
  if (count(Kind::goal) > 1 && first->accepts == Kind::player) scene.rules.win = Winning::any;
}

Box fitted_in(const Box& spot, Vec2 size, bool side_view) {
  const Vec2 spare = spot.size() - size;
  return box_at(within_limits(spot.min + Vec2{spare.x / 2, side_view ? spare.y : spare.y / 2}), size);
}

void free_player(Scene& scene, bool lands, Notes& notes) {
  Body& player = *std::ranges::find(scene.bodies, Kind::player, &Body::kind);
  // Only what is near is looked at first, since a large map takes long to index.
  const Box near =
      grown(at_start(player).bounds(), 4 * std::min(player.shape.bounds().size().y, max_coordinate / 4));
  const auto walls_in = [&](const Box& area) {
    Scene walls{.field = {scene.field.size}};
    for (const Body& body : scene.bodies) {
      if (is_solid(body.kind) && &body != &player && !body.one_way && overlap(area, at_start(body).bounds()))
        walls.bodies.push_back({.position = body.position, .shape = body.shape});
    }
    return walls;
  };
  auto spot = free_spot(walls_in(near), player.shape, player.position);
  if (spot && !contains(near, Placed{&player.shape, *spot}.bounds()))
    spot = free_spot(walls_in({{}, scene.field.size}), player.shape, player.position);
  if (!spot) return notes.add("There is no free spot for a player, so it starts inside a solid");
  if (*spot != player.position && !lands)
    notes.add(
        fmt::format("The player is in a solid or outside the field, so it starts in a free spot at ({}, {})",
                    spot->x, spot->y));
  player.position = *spot;
  if (lands) player.position.y += drop_of(scene, at_start(player)).value_or(0);
  player.position = within_limits(player.position);
}

void lift_sunk_bodies(Scene& scene, std::int32_t most, Notes& notes) {
  if (std::ranges::none_of(scene.bodies, [](const Body& body) { return is_pushable(body.kind); })) return;
  std::vector<const Body*> walls;
  std::vector<Box> boxes;
  for (const Body& body : scene.bodies) {
    if (body.kind == Kind::wall) boxes.push_back(at_start(*walls.emplace_back(&body)).bounds());
  }
  BoxIndex index;
  index.assign(boxes);
  std::size_t tests = 0;
  for (Body& body : scene.bodies) {
    if (!is_pushable(body.kind) || tests > 10'000'000) continue;
    std::int64_t depth = 0;
    index.search(at_start(body).bounds(), [&](std::uint32_t wall) {
      tests += 1 + walls[wall]->shape.points().size();
      if (overlap(at_start(body), at_start(*walls[wall])))
        depth = std::max(depth, passage(at_start(body), at_start(*walls[wall]), {0, -1}).last + 1);
    });
    if (depth == 0 || depth > most) continue;
    body.position = within_limits(body.position - Vec2{0, static_cast<std::int32_t>(depth)});
    notes.add("These were a little way into a floor, and were lifted onto it", in_quotes(body.name));
  }
}

bool has_floor(const Scene& scene) {
  return drop_of(scene, at_start(*std::ranges::find(scene.bodies, Kind::player, &Body::kind))).has_value();
}

void name_bodies(Scene& scene) {
  // The map's own names are taken first, so that none is lost to a numbered one. Only those are looked up.
  std::unordered_set<std::string> own;
  std::vector<bool> keeps;
  for (const Body& body : scene.bodies) keeps.push_back(!body.name.empty() && own.insert(body.name).second);
  std::unordered_map<std::string, std::size_t> last_numbers;
  for (BodyId id = 1; id <= scene.bodies.size(); ++id) {
    Body& body = scene.bodies[id - 1];
    body.id = id;
    if (keeps[id - 1]) continue;
    if (body.name.empty() && own.emplace(name_of(body.kind)).second) {
      body.name = name_of(body.kind);
      continue;
    }
    const std::string stem = body.name.empty()
                                 ? std::string(name_of(body.kind))
                                 : body.name.substr(0, body.name.find_last_not_of("0123456789") + 1);
    std::size_t& number = last_numbers.try_emplace(stem, 1).first->second;
    do body.name = stem + std::to_string(++number);
    while (own.contains(body.name));
  }
}

std::map<std::int32_t, Box> bounds_by_object(const Scene& scene) {
  std::map<std::int32_t, Box> found;
  for (const Body& body : scene.bodies) {
    if (body.from_object == 0) continue;
    Box& all = found.try_emplace(body.from_object, at_start(body).bounds()).first->second;
    all = united(all, at_start(body).bounds());
  }
  return found;
}

void note_kept_bodies(Scene& scene) {
  const std::map<std::int32_t, Box> bounds = bounds_by_object(scene);
  if (bounds.empty()) return;
  Backdrop::Content content = layers_of(scene.field);
  for (Layer& layer : content.layers) {
    for (KeptObject& object : layer.objects) {
      if (const auto found = bounds.find(object.number); found != bounds.end()) object.bodies = found->second;
    }
  }
  scene.field = with_layers(scene.field, std::move(content));
}

}  // namespace shadowbox
