#include "core/sim/world.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/sim/ruleset.hpp"

namespace shadowbox {

World::World(Scene scene, const Ruleset* ruleset) : scene_(std::move(scene)), briefs_(scene_.bodies.size()) {
  use(ruleset != nullptr ? *ruleset : ruleset_of(rules().model));
  std::vector<Box> wall_boxes;
  for (BodyIndex i = 0; i < scene_.bodies.size(); ++i) {
    const Kind kind = body(i).kind;
    if (is_mover(kind)) {
      briefs_[i].slot = static_cast<std::uint32_t>(movers_.size());
      movers_.push_back(i);
    }
    brief(i);
    if (is_pushable(kind)) pushables_.push_back(i);
    if (kind == Kind::goal) goals_.push_back(i);
    if (kind == Kind::player && players_++ == 0) player_ = i;
    if (kind == Kind::wall) {
      walls_.push_back(i);
      wall_boxes.push_back(bounds(i));
    }
  }
  list_drifters();
  wall_index_.assign(wall_boxes);
}

void World::use(const Ruleset& ruleset) {
  ruleset_ = &ruleset;
  has_one_way_walls_ = ruleset.traits.has_one_way_walls;
}

void World::brief(BodyIndex index) {
  const Body& whole = body(index);
  briefs_[index] = {moves(index) ? whole.shape.bounds() : at_start(whole).bounds(),
                    slot(index),
                    is_pushable(whole.kind),
                    whole.shape.is_polygon(),
                    whole.one_way,
                    whole.velocity != Vec2{}};
}

void World::list_drifters() {
  drifters_.clear();
  std::ranges::copy_if(pushables_, std::back_inserter(drifters_),
                       [this](BodyIndex index) { return briefs_[index].drifts; });
}

Edit World::change(const Edit& edit) {
  const Model model = rules().model;
  Edit inverse = apply(edit, scene_);
  ++revision_;
  if (rules().model != model) use(ruleset_of(rules().model));
  bool drifters_differ = false;
  for (const BodyIndex index : find_bodies(scene_, edit.changed)) {
    const bool drifted = briefs_[index].drifts;
    brief(index);
    drifters_differ = drifters_differ || briefs_[index].drifts != drifted;
    if (body(index).kind != Kind::wall) continue;
    wall_index_.move(static_cast<std::uint32_t>(std::ranges::lower_bound(walls_, index) - walls_.begin()),
                     bounds(index));
  }
  if (drifters_differ) list_drifters();
  wall_index_.tighten();
  return inverse;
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
