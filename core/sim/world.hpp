#pragma once

#include <shadowbox/scene.hpp>

#include <memory>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/edit.hpp"
#include "core/sim/state.hpp"

namespace shadowbox {

class Ruleset;

/// A scene, indexed for ticking. Ticks never change it, so threads and timelines may share it.
class World {
 public:
  /// It plays by its model's ruleset, unless it is given one, which must outlive it.
  explicit World(Scene scene, const Ruleset* ruleset = nullptr);
  /// For its only owner. The edit may not add, remove or re-kind a body, and the cost follows its size.
  /// Returns the edit that takes it back.
  Edit change(const Edit& edit);
  /// Counts those changes.
  unsigned revision() const { return revision_; }

  const Scene& scene() const { return scene_; }
  const Rules& rules() const { return scene_.rules; }
  const Ruleset& ruleset() const { return *ruleset_; }
  const Body& body(BodyIndex index) const { return scene_.bodies[index]; }
  Box field() const { return {{}, scene_.field.size}; }

  /// `no_body` unless there is exactly one.
  BodyIndex player() const { return players_ == 1 ? player_ : no_body; }
  /// A tick needs this to hold.
  Result<void> check_playable() const;

  const std::vector<BodyIndex>& movers() const { return movers_; }
  const std::vector<BodyIndex>& pushables() const { return pushables_; }
  /// The pushables that were given a velocity. Only under `platformer` can any other come by one.
  const std::vector<BodyIndex>& drifters() const { return drifters_; }
  const std::vector<BodyIndex>& goals() const { return goals_; }
  const std::vector<BodyIndex>& walls() const { return walls_; }

  /// A mover's place in `movers()` and in a state. `no_body` for any other body.
  std::uint32_t slot(BodyIndex index) const { return briefs_[index].slot; }
  bool moves(BodyIndex index) const { return slot(index) != no_body; }
  bool can_be_pushed(BodyIndex index) const { return briefs_[index].pushable; }
  bool is_polygon(BodyIndex index) const { return briefs_[index].polygon; }
  /// Whether the model lets bodies through this wall from below and from the sides.
  bool is_one_way(BodyIndex index) const { return briefs_[index].one_way && has_one_way_walls_; }
  /// Where a body that does not move is. For a mover, its bounding box when its position is (0, 0).
  const Box& bounds(BodyIndex index) const { return briefs_[index].bounds; }

  State start() const;
  Placed placed(BodyIndex index, const State& state) const {
    return {&body(index).shape, moves(index) ? state.movers[slot(index)].position : body(index).position};
  }

  /// Calls `visit(index)` for each wall whose bounding box overlaps the area.
  template <class Visit>
  void walls_near(const Box& area, Visit&& visit) const {
    wall_index_.search(area, [&](std::uint32_t number) { visit(walls_[number]); });
  }

 private:
  /// What a tick asks about a body, in a fifteenth of the body's own memory.
  struct Brief {
    Box bounds;
    std::uint32_t slot = no_body;
    bool pushable = false;
    bool polygon = false;
    bool one_way = false;
    bool drifts = false;
  };

  void brief(BodyIndex index);
  void list_drifters();
  void use(const Ruleset& ruleset);

  Scene scene_;
  const Ruleset* ruleset_ = nullptr;
  bool has_one_way_walls_ = false;
  unsigned revision_ = 0;
  std::vector<BodyIndex> movers_;
  std::vector<BodyIndex> pushables_;
  std::vector<BodyIndex> drifters_;
  std::vector<BodyIndex> goals_;
  std::vector<BodyIndex> walls_;
  std::vector<Brief> briefs_;
  BoxIndex wall_index_;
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
