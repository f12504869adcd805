#include "core/sim/world.hpp"

#include <fmt/core.h>

namespace shadowbox {

World::World(Scene scene) : scene_(std::move(scene)), slots_(scene_.bodies.size(), no_body) {
  std::vector<Box> wall_boxes;
  for (BodyIndex i = 0; i < scene_.bodies.size(); ++i) {
    const Kind kind = body(i).kind;
    if (is_mover(kind)) {
      slots_[i] = static_cast<std::uint32_t>(movers_.size());
      movers_.push_back(i);
    }
    if (is_pushable(kind)) pushables_.push_back(i);
    if (kind == Kind::goal) goals_.push_back(i);
    if (kind == Kind::player && players_++ == 0) player_ = i;
    if (kind == Kind::wall) {
      walls_.push_back(i);
      wall_boxes.push_back(at_start(body(i)).bounds());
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
