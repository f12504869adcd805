#pragma once

#include <shadowbox/scene.hpp>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/edit.hpp"

namespace shadowbox {

/// What a tick may change about the player or a pushable.
struct Mover {
  Vec2 position;
  /// These two are in Speed units.
  Vec2 velocity;
  Vec2 carry;
  std::uint8_t frame = 0;

  bool operator==(const Mover&) const = default;
};

/// All that a tick changes.
struct State {
  /// In file order.
  std::vector<Mover> movers;
  Facing facing = Facing::right;
  bool walking = false;
  /// Above 0 while a platformer's player may jump.
  std::int32_t ground = 0;

  bool operator==(const State&) const = default;
};

/// A scene, indexed for ticking. Ticks never change it, so threads and timelines may share it.
class World {
 public:
  explicit World(Scene scene);
  /// For its only owner. The edit may not add, remove or re-kind a body, and the cost follows its size.
  void change(const Edit& edit);

  const Scene& scene() const { return scene_; }
  const Rules& rules() const { return scene_.rules; }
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
  bool is_one_way(BodyIndex index) const { return briefs_[index].one_way && rules().model != Model::classic; }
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

  Scene scene_;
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

}  // namespace shadowbox
