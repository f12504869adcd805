#include "core/search/quick/terrain.hpp"

#include <numeric>

namespace shadowbox {
namespace {

Box frame_of(const World& world) {
  const Box& player = world.bounds(world.player());
  return {Vec2{} - player.min, world.field().max - player.max + Vec2{1, 1}};
}

/// From left to right, so that a row grows at its end.
std::vector<BodyIndex> bodies_across(const World& world) {
  std::vector<BodyIndex> order(world.scene().bodies.size());
  std::iota(order.begin(), order.end(), BodyIndex{0});
  std::ranges::stable_sort(order, {}, [&](BodyIndex body) { return world.bounds(body).min.x; });
  return order;
}

}  // namespace

Box positions_touching(const World& world, const Box& box) {
  const Box& player = world.bounds(world.player());
  return {box.min - player.max + Vec2{1, 1}, box.max - player.min};
}

Terrain::Terrain(const World& world, const std::vector<BodyIndex>& soft)
    : world_(&world), frame_(frame_of(world)), open_(frame_), floors_(frame_) {
  Positions barred(frame_);
  for (const BodyIndex index : bodies_across(world)) {
    const Kind kind = world.body(index).kind;
    const bool is_solid =
        kind == Kind::wall && !world.is_one_way(index) && !std::ranges::binary_search(soft, index);
    if (world.team(index) == no_body && (is_solid || kind == Kind::hazard))
      each_overlapping(world, index, frame_,
                       [&](std::int32_t y, Stretch stretch) { barred.add(y, stretch); });
    add_zones(index);
  }
  const std::int32_t lowest = frame_.max.y - (world.rules().pit ? 2 : 1);
  for (std::int32_t y = frame_.min.y; y <= lowest; ++y)
    barred.each_gap(y, columns_of(frame_), [&](Stretch stretch) { open_.add(y, stretch); });
  if (world.rules().pit) footholds_.push_back({Foothold::Kind::danger, {{frame_.min.x, lowest}, frame_.max}});
  if (world.traits().jumps) add_ground();

  std::vector<Box> zones;
  zones.reserve(footholds_.size());
  for (const Foothold& foothold : footholds_) zones.push_back(foothold.zone);
  index_.assign(zones);
}

/// The player stands where one more pixel down would first put it in a wall or a ladder.
void Terrain::add_ground() {
  const World& world = *world_;
  const bool can_drop = world.rules().drop_through || world.parts().has_ladders();
  Positions tops(frame_);
  Positions spring_tops(frame_);
  tops.add(frame_.max.y - 1, columns_of(frame_));
  for (const BodyIndex index : bodies_across(world)) {
    const Body& body = world.body(index);
    if ((body.kind != Kind::wall && body.kind != Kind::ladder) || world.team(index) != no_body) continue;
    Positions& added = body.spring > 0 ? spring_tops : tops;
    const bool is_floor = world.is_one_way(index) && !can_drop && !world.is_restless(index);
    const std::int32_t top = positions_touching(world, world.bounds(index)).min.y;
    Stretch above;
    each_overlapping(world, index, {frame_.min, frame_.max + Vec2{0, 1}},
                     [&](std::int32_t y, Stretch stretch) {
                       if (above.empty()) above = {stretch.from, stretch.from};
                       added.add(y - 1, stretch.within({stretch.from, above.from}));
                       added.add(y - 1, stretch.within({above.to, stretch.to}));
                       if (is_floor && y == top) floors_.add(y - 1, stretch);
                       above = stretch;
                     });
    if (body.spring == 0) continue;
    add_ground(spring_tops, body.spring);
    spring_tops.clear();
  }
  add_ground(tops, 0);
}

void Terrain::add_ground(const Positions& tops, FineSpeed spring) {
  const std::int32_t nudge = world_->rules().nudge;
  const std::int32_t beside = sign(nudge);
  tops.each([&](std::int32_t y, Stretch top) {
    for (const Stretch run : open_.row(y, top)) {
      const Stretch room = run.within(top);
      footholds_.push_back({Foothold::Kind::ground,
                            {{room.from - beside, y}, {room.to + beside, y + nudge + 1}},
                            std::max(spring, world_->rules().jump.fine()),
                            spring > 0});
    }
  });
}

Stretch Terrain::standing_room(const Foothold& ground) const {
  const std::int32_t beside = sign(world_->rules().nudge);
  return {ground.zone.min.x + beside, ground.zone.max.x - beside};
}

/// A tick cuts a path's corner by less than the speed, and the player slips aside by at most the nudge.
void Terrain::add_path(BodyIndex index) {
  const World& world = *world_;
  const Team& team = world.parts().teams()[world.team(index)];
  const auto margin = static_cast<std::int32_t>(team.speed / fine_pixel) + world.rules().nudge + 3;
  const Box start = grown(positions_touching(world, world.bounds(index)), margin);
  const Body& body = world.body(index);
  const std::vector<Vec2>& points = team.route.points();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Box zone = united(shifted(start, points[i]), shifted(start, points[i == 0 ? 0 : i - 1]));
    if (body.kind != Kind::hazard)
      footholds_.push_back(
          {Foothold::Kind::lift, zone, std::max(body.spring, world.rules().jump.fine()), body.spring > 0});
    // A wall may crush the player, or carry it into a hazard.
    footholds_.push_back({Foothold::Kind::danger, zone});
  }
}

void Terrain::add_zones(BodyIndex index) {
  const World& world = *world_;
  const Rules& rules = world.rules();
  const Body& body = world.body(index);
  const bool travels = world.team(index) != no_body;
  const Box touching = positions_touching(world, travels ? envelope_of(body) : world.bounds(index));
  const Box near = grown(touching, rules.nudge + 2);
  if (body.kind == Kind::goal && body.accepts == Kind::player)
    footholds_.push_back({Foothold::Kind::goal, touching});
  if (body.kind != Kind::wall && body.kind != Kind::ladder && body.kind != Kind::hazard) return;
  if (travels) return add_path(index);
  if (body.kind == Kind::hazard) footholds_.push_back({Foothold::Kind::danger, near});
  if (!world.traits().jumps) return;
  if (body.kind == Kind::ladder) footholds_.push_back({Foothold::Kind::ladder, near, rules.jump.fine()});
  if (body.kind != Kind::wall || body.one_way || (!rules.wall_jump && !rules.wall_slide)) return;
  const auto add_side = [&](const Box& zone) {
    footholds_.push_back({Foothold::Kind::side, zone, rules.wall_jump ? rules.jump.fine() : 0});
  };
  if (!world.is_box(index) || !world.is_box(world.player())) return add_side(grown(touching, 1));
  for (const std::int32_t x : {touching.min.x - 1, touching.max.x})
    add_side({{x, touching.min.y}, {x + 1, touching.max.y}});
}

Terrains::Terrains(const World& world) : world_(&world), cost_(std::int64_t{10} * world.field().max.y) {
  constexpr std::int64_t cost_of_a_slope = 10;
  const bool is_box = world.is_box(world.player());
  for (BodyIndex index = 0; index < world.scene().bodies.size(); ++index) {
    const std::int32_t rows = positions_touching(world, world.bounds(index)).size().y;
    cost_ += std::min(rows, world.field().max.y) * (is_box && world.is_box(index) ? 1 : cost_of_a_slope) +
             std::ssize(world.body(index).path);
  }
}

std::shared_ptr<const Terrain> Terrains::with_soft(const std::vector<BodyIndex>& walls) {
  constexpr std::int64_t most_rows = 8'000'000;
  constexpr std::size_t most_kept = 8;
  if (const auto found = made_.find(walls); found != made_.end()) return found->second;
  if (!world_->traits().is_built_in || !world_->traits().touches_on_the_way || spent_ + cost_ > most_rows)
    return nullptr;
  spent_ += cost_;
  if (made_.size() == most_kept) made_.erase(std::prev(made_.end()));
  return made_[walls] = std::make_shared<const Terrain>(*world_, walls);
}

}  // namespace shadowbox
