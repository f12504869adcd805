#pragma once

// The rules written as plainly as they can be: every body against every other, one pixel at a time.

#include <set>
#include <tuple>

#include "core/scene/speeds.hpp"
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
  Velocity velocity(BodyIndex body) const { return velocity_[body]; }
  bool gone(BodyIndex body) const { return gone_.contains(body); }
  bool lost() const { return lost_; }
  bool won() const;

 private:
  enum class Aside : std::uint8_t { no, both_sides, upward };

  bool overlaps(BodyIndex a, Vec2 at, BodyIndex b) const;
  bool hits(BodyIndex a, BodyIndex b) const {
    return a != b && is_solid(bodies_[b].kind) && !gone(a) && !gone(b) && overlaps(a, position(a), b);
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
  bool above_an_edge(BodyIndex body, BodyIndex polygon) const;
  bool at_edge(BodyIndex body, Vec2 direction) const;
  /// Only tries: it touches and kicks nothing.
  bool pixel(BodyIndex body, Vec2 direction, std::int32_t limit);
  bool real_pixel(BodyIndex body, Vec2 direction, std::int32_t limit);
  bool nudge(BodyIndex body, Axis axis, Vec2 direction, std::int32_t limit, Aside aside);
  bool move(BodyIndex body, Axis axis, FineSpeed speed, std::int32_t limit, Aside aside, bool climbs = false);
  void steer(Axis axis, std::int32_t wish, bool in_air);
  void drift(BodyIndex body, Axis axis);
  void swept(Keys keys);

  // In reference_platformer.cpp.
  bool standing(BodyIndex body);
  bool on_ladder(Vec2 at) const;
  bool beside(std::int32_t side) const;
  void launch(FineSpeed speed, bool by_spring);
  void choose_vertical_speed();
  void fall(BodyIndex body);
  void platformer(Keys keys);

  // In reference_parts.cpp.
  void touch();
  bool needs_met(const Body& body) const;
  void remove_touched();
  bool follow_paths();
  bool team_pixel(const std::set<BodyIndex>& team, Vec2 direction);
  std::set<BodyIndex> pushed_by(const std::set<BodyIndex>& team, Vec2 direction) const;
  bool stuck(BodyIndex body, const std::set<BodyIndex>& team, Vec2 direction) const;
  bool slip(const std::set<BodyIndex>& team, Vec2 direction);
  std::set<BodyIndex> riders_of(const std::set<BodyIndex>& team) const;

  // In reference_balls.cpp.
  bool bouncy(BodyIndex body) const { return bodies_[body].kind == Kind::ball && rules_.bounce; }
  void kick(Vec2 direction);
  bool bounce(BodyIndex ball, Vec2 direction);
  void roll(BodyIndex body);

  Rules rules_;
  Vec2 field_;
  std::vector<Body> bodies_;
  std::vector<Vec2> starts_;
  std::vector<Velocity> velocity_;
  std::vector<Velocity> carry_;
  std::vector<BodyIndex> movers_;
  std::vector<BodyIndex> all_;
  std::vector<BodyIndex> pushables_;
  BodyIndex player_ = 0;
  std::int32_t push_limit_ = 0;
  Keys keys_;
  std::int64_t ticks_ = 0;
  std::set<BodyIndex> gone_;
  std::set<BodyIndex> touched_;
  bool lost_ = false;
  std::int32_t counter_ = 0;
  std::int32_t asked_ = 0;
  std::int32_t lock_ = 0;
  std::int32_t air_jumps_ = 0;
  bool held_ = false;
  bool climbing_ = false;
  bool sprung_ = false;
  FaultSet faults_;
};

}  // namespace shadowbox
