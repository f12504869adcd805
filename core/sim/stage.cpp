#include "core/sim/stage.hpp"

namespace shadowbox {

void Stage::begin(const World& world, State& state, TickLog* log) {
  world_ = &world;
  state_ = &state;
  log_ = log;
  if (log != nullptr) {
    log->phases.clear();
    log->events.clear();
  }
  const std::vector<BodyIndex>& movers = world.movers();
  if (movers.size() != mover_index_.size()) {
    std::vector<Box> boxes;
    boxes.reserve(movers.size());
    for (const BodyIndex body : movers) boxes.push_back(placed(body).bounds());
    mover_index_.assign(boxes);
    origins_.resize(movers.size());
  }
  for (std::uint32_t slot = 0; slot < movers.size(); ++slot) {
    const Placed now = placed(movers[slot]);
    origins_[slot] = now.position;
    if (mover_index_.box(slot) != now.bounds()) mover_index_.move(slot, now.bounds());
  }
  mover_index_.tighten();
}

void Stage::place(BodyIndex body, Vec2 position) {
  Vec2& current = mover(body).position;
  if (current == position) return;
  if (keeps_phases()) unnoted_.push_back({body, current, position});
  current = position;
  mover_index_.move(world_->slot(body), placed(body).bounds());
}

void Stage::add_phase(Phase phase) {
  phase.moves = std::exchange(unnoted_, {});
  log_->phases.push_back(std::move(phase));
}

}  // namespace shadowbox
