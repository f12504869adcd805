#include "core/sim/tick_context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// The box of a mover that is gone. It overlaps nothing.
constexpr Vec2 far_corner{std::numeric_limits<std::int32_t>::min() / 2,
                          std::numeric_limits<std::int32_t>::min() / 2};
constexpr Box box_of_the_gone{far_corner, far_corner};

}  // namespace

void TickContext::take_positions(const World& world, const State& state) {
  world_ = &world;
  const ModelTraits& traits = world.traits();

  toucher_ = traits.touches_on_the_way && world.minds_touching() ? world.player() : no_body;
  climber_ = traits.jumps && world.parts().has_ladders() ? world.player() : no_body;
  const std::vector<BodyIndex>& movers = world.movers();
  const bool same_count = movers.size() == boxes_.size();
  if (!same_count) {
    boxes_.resize(movers.size());
    origins_.assign(movers.size(), {});
  }
  for (std::uint32_t slot = 0; slot < movers.size(); ++slot) {
    const Mover& mover = state.movers[slot];
    const Box box = mover.gone ? box_of_the_gone : shifted(world.bounds(movers[slot]), mover.position);
    if (same_count && boxes_[slot] != box) mover_index_.move(slot, box);
    boxes_[slot] = box;
  }
  if (!same_count) mover_index_.assign(boxes_);
}

void TickContext::clear_log() {
  log_->clear();
  if (!state_->offsets.empty()) first_offsets_ = state_->offsets;
}

const std::vector<BodyIndex>& TickContext::disturbed() {
  if (disturbed_.size() > 1 && !std::ranges::is_sorted(disturbed_)) std::ranges::sort(disturbed_);
  return disturbed_;
}

bool TickContext::stands_in(BodyIndex wall, const Box& area) const {
  return overlap(bounds(wall), area) && !world_->is_gone(wall, *state_);
}

void TickContext::remove(BodyIndex pushable) {
  const std::uint32_t slot = world_->slot(pushable);
  state_->movers[slot] = {.position = state_->movers[slot].position, .gone = true};
  mover_index_.move(slot, boxes_[slot] = box_of_the_gone);
}

void TickContext::note_move(BodyIndex body, Vec2 to) {
  if (mover(body).position != to) unnoted_.push_back({body, mover(body).position, to});
}

void TickContext::place_quietly(BodyIndex body, Vec2 position) {
  const std::uint32_t slot = world_->slot(body);
  Vec2& current = state_->movers[slot].position;
  if (current == position) return;
  if (origins_[slot].tick != ticks_) {
    origins_[slot] = {current, ticks_};
    disturbed_.push_back(body);
  }
  current = position;
  boxes_[slot] = shifted(world_->bounds(body), position);
  if (looks_ != nullptr) look_at(body, boxes_[slot]);
  mover_index_.move(slot, boxes_[slot]);
}

void TickContext::add_phase(Phase phase) {
  phase.moves.insert(phase.moves.end(), unnoted_.begin(), unnoted_.end());
  unnoted_.clear();
  log_->phases.push_back(std::move(phase));
}

void TickContext::refuse_crowd(BodyIndex body) const {
  const Vec2 at = placed(body).position;
  throw RefusedTick(
      fmt::format("too many bodies are piled round {} at ({}, {}): the tick is over the limit of 50,000,000 "
                  "looks at a neighbour",
                  in_quotes(world_->body(body).name), at.x, at.y));
}

}  // namespace shadowbox
