#pragma once

#include <shadowbox/scene.hpp>

#include <memory>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/edit.hpp"
#include "core/scene/models.hpp"
#include "core/sim/level_parts.hpp"
#include "core/sim/state.hpp"

namespace shadowbox {

class Ruleset;

/// A scene, indexed for ticking and for looking up. Ticks never change it, so threads and timelines may share
/// it.
class World {
 public:
  /// It plays by its model's ruleset, unless it is given one, which must outlive it.
  explicit World(Scene scene, const Ruleset* ruleset = nullptr);
  /// For bodies that another program moves. No model applies to them.
  static World without_model(Scene scene) { return {std::move(scene), nullptr, &foreign_traits}; }

  /// For its only owner. The edit may not add, remove or re-kind a body, and the cost follows its size
  /// unless it changes a level part.
  /// Returns the edit that takes it back.
  Edit change(const Edit& edit);
  /// Counts those changes.
  unsigned revision() const { return revision_; }

  const Scene& scene() const { return scene_; }
  const Rules& rules() const { return scene_.rules; }
  const ModelTraits& traits() const { return *traits_; }
  /// Only a model that `is_built_in` has one.
  const Ruleset& ruleset() const { return *ruleset_; }
  const Body& body(BodyIndex index) const { return scene_.bodies[index]; }
  Box field() const { return {{}, scene_.field.size}; }

  /// `no_body` unless there is exactly one.
  BodyIndex player() const { return players_ == 1 ? player_ : no_body; }
  /// Every tick needs exactly one.
  Result<void> check_player() const;

  const std::vector<BodyIndex>& movers() const { return movers_; }
  const std::vector<BodyIndex>& pushables() const { return pushables_; }
  /// The pushables that were given a velocity, and the balls that a rule can give one. Only under
  /// `platformer` can any other come by one.
  const std::vector<BodyIndex>& drifters() const { return drifters_; }
  /// For an owner who may give any pushable a velocity.
  void let_all_drift();
  const std::vector<BodyIndex>& goals() const { return goals_; }
  const std::vector<BodyIndex>& walls() const { return walls_; }

  const LevelParts& parts() const { return parts_; }
  /// Whether a kick, friction or a bounce applies to balls.
  bool has_ball_rules() const { return has_ball_rules_; }
  bool can_be_lost() const;
  /// Whether there is a goal, or a script that may declare a win.
  bool has_goal() const;
  /// Whether the player's place can lose the run or take a pickup.
  bool minds_touching() const { return rules().pit || parts_.has_touchables(); }

  /// A mover's place in `movers()` and in a state. `no_body` for any other body.
  std::uint32_t slot(BodyIndex index) const { return briefs_[index].slot; }
  bool moves(BodyIndex index) const { return slot(index) != no_body; }
  bool can_be_pushed(BodyIndex index) const { return briefs_[index].pushable; }
  bool is_box(BodyIndex index) const { return briefs_[index].box; }
  /// Its place in `parts().teams()`, or `no_body` if it does not travel.
  std::uint32_t team(BodyIndex index) const { return briefs_[index].team; }
  /// Whether it has needs that are not met.
  bool is_waiting(BodyIndex index, const State& state) const {
    return briefs_[index].needs && !parts_.needs_are_met(index, state);
  }
  /// Whether it has a path or needs, and so may not be where it is indexed.
  bool is_restless(BodyIndex index) const { return briefs_[index].restless; }
  /// A pickup that is taken, a door that is open or a pushable that is crushed.
  bool is_gone(BodyIndex index, const State& state) const;
  /// Whether the model lets bodies through this wall or ladder from below and from the sides.
  bool is_one_way(BodyIndex index) const { return briefs_[index].one_way && has_one_way_walls_; }
  /// Where a body that is no mover starts. For a mover, its bounding box when its position is (0, 0).
  const Box& bounds(BodyIndex index) const { return briefs_[index].bounds; }

  State start() const;
  Placed placed(BodyIndex index, const State& state) const {
    if (moves(index)) return {&body(index).shape, state.movers[slot(index)].position};
    return {&body(index).shape, body(index).position + offset(index, state)};
  }
  /// How far its path has taken a body.
  Vec2 offset(BodyIndex index, const State& state) const {
    return team(index) == no_body ? Vec2{} : state.offsets[team(index)];
  }

  /// Calls `visit(index)` for each wall whose envelope overlaps the area.
  template <class Visit>
  void walls_near(const Box& area, Visit&& visit) const {
    wall_index_.search(area, [&](std::uint32_t number) { visit(walls_[number]); });
  }

 private:
  /// What a tick asks about a body, in a small part of the body's own memory.
  struct Brief {
    Box bounds;
    std::uint32_t slot = no_body;
    std::uint32_t team = no_body;
    bool pushable : 1 = false;
    bool box : 1 = false;
    bool one_way : 1 = false;
    bool drifts : 1 = false;
    bool needs : 1 = false;
    bool restless : 1 = false;
    bool part : 1 = false;
  };

  static constexpr ModelTraits foreign_traits{.can_fault = true, .has_one_way_walls = true};

  World(Scene&& scene, const Ruleset* ruleset, const ModelTraits* traits);
  void brief(BodyIndex index);
  void list_drifters();
  void index_parts();
  void read_rules();

  Scene scene_;
  const Ruleset* ruleset_ = nullptr;
  const ModelTraits* traits_ = nullptr;
  bool has_one_way_walls_ = false;
  bool has_ball_rules_ = false;
  unsigned revision_ = 0;
  std::vector<BodyIndex> movers_;
  std::vector<BodyIndex> pushables_;
  std::vector<BodyIndex> drifters_;
  std::vector<BodyIndex> goals_;
  std::vector<BodyIndex> walls_;
  std::vector<Brief> briefs_;
  BoxIndex wall_index_;
  LevelParts parts_;
  BodyIndex player_ = no_body;
  std::size_t players_ = 0;
};

/// Tells whether a world is still the one that was last looked at, as it then was.
class WorldWatch {
 public:
  bool sees_change(const std::shared_ptr<const World>& world) {
    const bool same = world_.lock() == world && revision_ == world->revision();
    world_ = world;
    revision_ = world->revision();
    return !same;
  }

 private:
  std::weak_ptr<const World> world_;
  unsigned revision_ = 0;
};

}  // namespace shadowbox
