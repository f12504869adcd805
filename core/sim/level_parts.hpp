#pragma once

#include <algorithm>
#include <span>
#include <unordered_map>

#include "core/geometry/broad_phase/box_index.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/route.hpp"
#include "core/sim/state.hpp"

namespace shadowbox {

/// Bodies with the same route and speed, which move as one.
struct Team {
  Route route;
  FineSpeed speed = 0;
  /// In file order.
  std::vector<BodyIndex> members;
};

/// All that a body covers on its path, if it has one.
Box envelope_of(const Body& body);

/// Whether a body is any concern of `LevelParts`.
bool is_level_part(const Body& body);

/// A scene's hazards, pickups, ladders, springs, needs and paths, indexed for ticking. What travels is
/// indexed by its envelope, so that no index changes in play.
class LevelParts {
 public:
  LevelParts() = default;
  /// Without `follows_paths` there are no teams.
  LevelParts(const Scene& scene, bool follows_paths);

  /// In the order of their first members.
  const std::vector<Team>& teams() const { return teams_; }
  /// The ticks after which every team is back at its start, or else more than any run has.
  std::int64_t period() const { return period_; }
  /// Sets the clock, and puts each team where it then is.
  void set_clock(State& state, std::int64_t ticks) const;

  /// In file order, which numbers them.
  const std::vector<BodyIndex>& pickups() const { return pickups_; }
  std::uint32_t pickup_number(BodyIndex pickup) const;
  /// The numbers of those that a wall or a goal needs, in rising order.
  const std::vector<std::uint32_t>& needed_pickups() const { return needed_pickups_; }
  /// The walls that need something.
  const std::vector<BodyIndex>& doors() const { return doors_; }
  /// Those of them that need all pickups, and those that name one, by its number.
  const std::vector<BodyIndex>& doors_needing_all() const { return doors_needing_all_; }
  std::span<const BodyIndex> doors_naming(std::uint32_t pickup) const;
  /// Whether a wall or a goal needs anything. "all" does not, where there are no pickups.
  bool has_needs(const Body& body) const { return body.needs.all ? !pickups_.empty() : body.needs.any(); }
  /// A need that names no pickup is never met.
  bool needs_are_met(BodyIndex body, const State& state) const;
  /// The same, given how many pickups are taken, and `is_taken(number)`.
  template <class IsTaken>
  bool needs_are_met(BodyIndex body, std::size_t taken, IsTaken is_taken) const {
    if (taken == 0) return false;
    const auto found = needed_.find(body);
    if (found == needed_.end()) return taken == pickups_.size();
    return std::ranges::all_of(found->second,
                               [&](std::uint32_t pickup) { return pickup != no_body && is_taken(pickup); });
  }

  bool has_hazards() const { return touchables_.size() > pickups_.size(); }
  bool has_touchables() const { return !touchables_.empty(); }
  bool has_ladders() const { return !ladders_.empty(); }
  /// Every spring's speed is a multiple of `grain`. Both are 0 with none.
  struct Springs {
    FineSpeed greatest = 0;
    FineSpeed grain = 0;
  };
  Springs springs() const { return springs_; }

  /// Calls `visit(index)` for each hazard and pickup whose envelope overlaps the area.
  template <class Visit>
  void touchables_near(const Box& area, Visit&& visit) const {
    touchable_index_.search(area, [&](std::uint32_t number) { visit(touchables_[number]); });
  }
  template <class Visit>
  void ladders_near(const Box& area, Visit&& visit) const {
    ladder_index_.search(area, [&](std::uint32_t number) { visit(ladders_[number]); });
  }

 private:
  void form_teams(const Scene& scene);
  void resolve_needs(const Scene& scene);

  std::vector<Team> teams_;
  std::int64_t period_ = 1;
  std::vector<BodyIndex> pickups_;
  std::vector<std::uint32_t> needed_pickups_;
  std::vector<BodyIndex> doors_;
  std::vector<BodyIndex> doors_needing_all_;
  /// For each body with a list of needs, their pickups' numbers, or `no_body`.
  std::unordered_map<BodyIndex, std::vector<std::uint32_t>> needed_;
  std::unordered_map<std::uint32_t, std::vector<BodyIndex>> named_by_;
  std::vector<BodyIndex> touchables_;
  std::vector<BodyIndex> ladders_;
  BoxIndex touchable_index_;
  BoxIndex ladder_index_;
  Springs springs_;
};

}  // namespace shadowbox
