#include "core/sim/tick_context.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/scene/words.hpp"

namespace shadowbox {

void TickContext::take_positions(const World& world, const State& state) {
  world_ = &world;
  const std::vector<BodyIndex>& movers = world.movers();
  const bool same_count = movers.size() == boxes_.size();
  if (!same_count) {
    boxes_.resize(movers.size());
    origins_.assign(movers.size(), std::nullopt);
    disturbed_slots_.clear();
  }
  for (std::uint32_t slot = 0; slot < movers.size(); ++slot) {
    const Box box = shifted(world.bounds(movers[slot]), state.movers[slot].position);
    if (same_count && boxes_[slot] != box) mover_index_.move(slot, box);
    boxes_[slot] = box;
  }
  if (!same_count) mover_index_.assign(boxes_);
}

void TickContext::begin(const World& world, State& state, TickLog* log) {
  world_ = &world;
  state_ = &state;
  log_ = log;
  work_ = 0;
  if (log != nullptr) {
    log->phases.clear();
    log->events.clear();
    log->candidates = 0;
  }
  for (const std::uint32_t slot : disturbed_slots_) origins_[slot].reset();
  disturbed_slots_.clear();
  disturbed_.clear();
  mover_index_.tighten();
}

const std::vector<BodyIndex>& TickContext::disturbed() {
  if (disturbed_.size() > 1 && !std::ranges::is_sorted(disturbed_)) std::ranges::sort(disturbed_);
  return disturbed_;
}

void TickContext::place(BodyIndex body, Vec2 position) {
  const std::uint32_t slot = world_->slot(body);
  Vec2& current = state_->movers[slot].position;
  if (current == position) return;
  if (keeps_phases()) unnoted_.push_back({body, current, position});
  if (!origins_[slot]) {
    origins_[slot] = current;
    disturbed_.push_back(body);
    disturbed_slots_.push_back(slot);
  }
  current = position;
  boxes_[slot] = shifted(world_->bounds(body), position);
  mover_index_.move(slot, boxes_[slot]);
}

void TickContext::add_phase(Phase phase) {
  phase.moves = std::exchange(unnoted_, {});
  log_->phases.push_back(std::move(phase));
}

void TickContext::refuse_crowd(BodyIndex body) const {
  const Vec2 at = placed(body).position;
  throw CrowdedTick(
      fmt::format("too many bodies are piled round {} at ({}, {}): the tick is over the limit of 50,000,000 "
                  "looks at a neighbour",
                  in_quotes(world_->body(body).name), at.x, at.y));
}

}  // namespace shadowbox
