#pragma once

#include "core/formats/class_types.hpp"
#include "core/geometry/broad_phase/box_index.hpp"

namespace shadowbox {

/// Works out how far a body can patrol among a scene's walls, which must outlive it.
class PatrolRoutes {
 public:
  explicit PatrolRoutes(const Scene& scene);

  /// To the far end, back to the near one, and round again. Empty if it has no room, or no floor to walk on.
  std::vector<Vec2> path_of(const Body& body, Patrol patrol) const;

 private:
  /// The stretch that its box can be in, between walls and the field's edges.
  Interval room_for(const Body& body, Axis axis) const;
  /// The unbroken stretch of floor under it, if there is any.
  std::optional<Interval> floor_under(const Body& body) const;

  Box field_;
  std::vector<const Body*> walls_;
  BoxIndex index_;
};

}  // namespace shadowbox
