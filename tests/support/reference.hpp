#pragma once

// The rules written as plainly as they can be: every body against every other, one pixel at a time.

#include <set>
#include <tuple>

#include "core/sim/records.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// Overlap without projections: it clips one outline by the other, exactly, and sees whether area is left.
/// Coordinates must be within a few thousand.
bool overlap_by_clipping(const Placed& a, const Placed& b);

class Reference {
 public:
  /// A kind, a body and the other body. The two bodies of an overlap are in file order.
  using FaultSet = std::set<std::tuple<EventKind, BodyIndex, BodyIndex>>;

  explicit Reference(Scene scene);

  FaultSet tick(Keys keys);
  Vec2 position(BodyIndex body) const { return bodies_[body].position; }
  bool won() const;

 private:
  enum class Aside : std::uint8_t { no, both_sides, upward };

  bool overlaps(BodyIndex a, Vec2 at, BodyIndex b) const;
  bool hits(BodyIndex a, BodyIndex b) const {
    return a != b && is_solid(bodies_[b].kind) && overlaps(a, position(a), b);
  }
  bool inside(BodyIndex body) const;
  Box box(BodyIndex body) const { return at_start(bodies_[body]).bounds(); }
  bool one_way(BodyIndex body) const { return bodies_[body].one_way && rules_.model != Model::classic; }
  std::vector<Vec2> positions() const;
  void restore(const std::vector<Vec2>& saved);

  void classic(Keys keys);
  void classic_push(BodyIndex body, Keys keys);
  void classic_drift(BodyIndex body, Axis axis);
  bool ran_into_obstacle(const std::vector<Vec2>& start) const;
  Edges clamp(BodyIndex body);
  void leg(BodyIndex body, Axis axis, std::int32_t from);

  bool meets(BodyIndex member, BodyIndex other, Vec2 direction) const;
  bool pixel(BodyIndex body, Vec2 direction, std::int32_t limit);
  bool nudge(BodyIndex body, Axis axis, Vec2 direction, std::int32_t limit, Aside aside);
  bool move(BodyIndex body, Axis axis, Speed speed, std::int32_t limit, Aside aside);
  void drift(BodyIndex body, Axis axis);
  void swept(Keys keys);

  bool standing(BodyIndex body);
  void pull(BodyIndex body);
  void platformer(Keys keys);

  Rules rules_;
  Vec2 field_;
  std::vector<Body> bodies_;
  std::vector<Vec2> carry_;
  std::vector<BodyIndex> all_;
  std::vector<BodyIndex> pushables_;
  BodyIndex player_ = 0;
  std::int32_t push_limit_ = 0;
  std::int32_t counter_ = 0;
  FaultSet faults_;
};

}  // namespace shadowbox
