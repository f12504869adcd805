#pragma once

#include "core/formats/class_types.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/scene/edit.hpp"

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

/// Gives bodies the paths that their classes ask for. An import and the editor both use it, so that a map
/// opens again as the editor showed it. The scene must outlive it.
class ClassPaths {
 public:
  ClassPaths(const Scene& scene, const ClassTypes& classes) : scene_(scene), classes_(classes) {}

  /// Sends a body that has no path on its class's patrol, and suits its speed and art to the path that it
  /// then has. Returns false if it should patrol and has no floor or no room.
  bool complete(Body& body);
  /// Gives new patrols to the bodies that an edit of the scene adds, moves or resizes. A path that was drawn
  /// is kept, and so is every path if walls come too, as when an enemy goes with its floor.
  void follow(Edit& edit);

 private:
  /// Null unless the body's class sends it on patrol.
  const ClassType* patrolling_class(const Body& body) const;
  const PatrolRoutes& routes();
  /// Whether a body of the scene has the path that its class asks for.
  bool is_on_patrol(const Body& body);
  /// Whether a new body of a patrolling class has a path that is no patrol, or a copy of one that was drawn.
  bool has_drawn_path(const Body& copy);

  const Scene& scene_;
  const ClassTypes& classes_;
  std::optional<PatrolRoutes> routes_;
  std::optional<std::vector<const std::vector<Vec2>*>> drawn_;
};

}  // namespace shadowbox
