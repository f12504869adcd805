#include "core/sim/world.hpp"

#include <fmt/core.h>

namespace shadowbox {

World::World(Scene scene) : scene_(std::move(scene)) {
  briefs_.reserve(scene_.bodies.size());
  std::vector<Box> wall_boxes;
  for (BodyIndex i = 0; i < scene_.bodies.size(); ++i) {
    const Kind kind = body(i).kind;
    const Shape& shape = body(i).shape;
    briefs_.push_back({is_mover(kind) ? shape.bounds() : at_start(body(i)).bounds(),
                       is_mover(kind) ? static_cast<std::uint32_t>(movers_.size()) : no_body,
                       is_pushable(kind), shape.is_polygon(),
                       body(i).one_way && rules().model != Model::classic});
    if (is_mover(kind)) movers_.push_back(i);
    if (is_pushable(kind)) pushables_.push_back(i);
    if (is_pushable(kind) && body(i).velocity != Vec2{}) drifters_.push_back(i);
    if (kind == Kind::goal) goals_.push_back(i);
    if (kind == Kind::player && players_++ == 0) player_ = i;
    if (kind == Kind::wall) {
      walls_.push_back(i);
      wall_boxes.push_back(bounds(i));
    }
  }
  wall_index_.assign(wall_boxes);
}

Result<void> World::check_playable() const {
  if (players_ == 1) return {};
  return Error{fmt::format("playing needs exactly one player, and the scene has {}", players_)};
}

State World::start() const {
  State state;
  state.movers.reserve(movers_.size());
  for (const BodyIndex index : movers_) state.movers.push_back({body(index).position, body(index).velocity});
  if (player_ != no_body) state.facing = body(player_).facing;
  return state;
}

}  // namespace shadowbox
