#include "core/sim/world.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/scene/script_code.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

World::World(Scene scene, const Ruleset* ruleset)
    : World(std::move(scene), ruleset != nullptr ? ruleset : ruleset_of(scene.rules.model),
            &traits_of(scene.rules.model)) {}

World::World(Scene&& scene, const Ruleset* ruleset, const ModelTraits* traits)
    : scene_(std::move(scene)), ruleset_(ruleset), traits_(traits), briefs_(scene_.bodies.size()) {
  read_rules();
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
      wall_boxes.push_back(envelope_of(body(i)));
    }
  }
  list_drifters();
  if (std::ranges::any_of(briefs_, [](const Brief& each) { return each.part; })) index_parts();
  wall_index_.assign(wall_boxes);
}

void World::read_rules() {
  has_one_way_walls_ = traits_->has_one_way_walls;
  has_ball_rules_ = traits_->has_momentum && (rules().kick || rules().friction || rules().bounce);
}

void World::brief(BodyIndex index) {
  const Body& whole = body(index);
  briefs_[index] = {.bounds = moves(index) ? whole.shape.bounds() : at_start(whole).bounds(),
                    .slot = slot(index),
                    .pushable = is_pushable(whole.kind),
                    .box = whole.shape.is_box(),
                    .one_way = whole.one_way || whole.kind == Kind::ladder,
                    .drifts = velocity_of(whole) != Velocity{},
                    .restless = !whole.path.empty() || whole.needs.any(),
                    .part = is_level_part(whole)};
}

void World::index_parts() {
  parts_ = LevelParts(scene_, traits_->follows_paths);
  for (BodyIndex index = 0; index < briefs_.size(); ++index) {
    if (!briefs_[index].restless) continue;
    briefs_[index].team = no_body;
    briefs_[index].needs = parts_.has_needs(body(index));
  }
  for (std::uint32_t number = 0; number < parts_.teams().size(); ++number) {
    for (const BodyIndex member : parts_.teams()[number].members) briefs_[member].team = number;
  }
}

void World::list_drifters() {
  drifters_.clear();
  std::ranges::copy_if(pushables_, std::back_inserter(drifters_), [this](BodyIndex index) {
    return briefs_[index].drifts || (has_ball_rules_ && body(index).kind == Kind::ball);
  });
}

void World::let_all_drift() { drifters_ = pushables_; }

Edit World::change(const Edit& edit) {
  const Model model = rules().model;
  const bool had_ball_rules = has_ball_rules_;
  Edit inverse = apply(edit, scene_);
  ++revision_;
  if (rules().model != model) {
    ruleset_ = ruleset_of(rules().model);
    traits_ = &traits_of(rules().model);
  }
  read_rules();
  bool drifters_differ = has_ball_rules_ != had_ball_rules;
  bool parts_differ = rules().model != model;
  for (const BodyIndex index : find_bodies(scene_, edit.changed)) {
    const Brief old = briefs_[index];
    brief(index);
    drifters_differ = drifters_differ || briefs_[index].drifts != old.drifts;
    parts_differ = parts_differ || old.part || briefs_[index].part;
    if (body(index).kind != Kind::wall) continue;
    wall_index_.move(static_cast<std::uint32_t>(std::ranges::lower_bound(walls_, index) - walls_.begin()),
                     envelope_of(body(index)));
  }
  if (drifters_differ) list_drifters();
  if (parts_differ) index_parts();
  wall_index_.tighten();
  return inverse;
}

bool World::can_be_lost() const {
  return rules().pit || parts_.has_hazards() || !parts_.teams().empty() || script_mentions(rules(), "lose");
}

bool World::has_goal() const { return !goals_.empty() || script_mentions(rules(), "win"); }

bool World::is_gone(BodyIndex index, const State& state) const {
  if (moves(index)) return state.movers[slot(index)].gone;
  if (!briefs_[index].part) return false;
  if (body(index).kind == Kind::pickup) return state.is_taken(parts_.pickup_number(index));
  return briefs_[index].needs && body(index).kind == Kind::wall && parts_.needs_are_met(index, state);
}

Result<void> World::check_player() const {
  if (players_ == 1) return {};
  return Error{fmt::format("playing needs exactly one player, and the scene has {}", players_)};
}

State World::start() const {
  State state;
  state.movers.reserve(movers_.size());
  for (const BodyIndex index : movers_)
    state.movers.push_back({body(index).position, velocity_of(body(index))});
  if (player_ != no_body) state.facing = body(player_).facing;
  parts_.set_clock(state, 0);
  state.taken.resize((parts_.pickups().size() + 63) / 64);
  return state;
}

}  // namespace shadowbox
