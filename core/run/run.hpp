#pragma once

#include <memory>

#include "core/geometry/pair_view.hpp"
#include "core/scene/edit.hpp"
#include "core/sim/records.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// Ticks are counted from 1. Tick 0 is the start.
using Tick = std::size_t;
inline constexpr Tick max_ticks = 10'000'000;

/// Puts a mover somewhere, without changing where the scene starts it.
struct Placement {
  BodyId body = 0;
  Vec2 position;

  bool operator==(const Placement&) const = default;
};

/// What was changed between one tick and the next. It never adds, removes or re-kinds a body.
struct RunEdit {
  Tick after = 0;
  Edit edit;
  std::vector<Placement> placed;

  bool operator==(const RunEdit&) const = default;
};

/// With a starting scene, all that it takes to play a run again.
struct RunLog {
  /// keys[0] is held in tick 1.
  std::vector<Keys> keys;
  /// In rising order of tick, at most one for each.
  std::vector<RunEdit> edits;

  bool operator==(const RunLog&) const = default;
};

/// As a scene would give it, with any fractions.
inline Point position_of(const World& world, BodyIndex body, const State& state) {
  return world.is_fractional()
             ? world.figure(body, state).position - to_point(world.body(body).shape.bounds().min)
             : to_point(world.placed(body, state).position);
}

/// A run as it stands between two ticks.
struct Moment {
  Tick tick = 0;
  std::shared_ptr<const World> world;
  State state;

  Placed placed(BodyIndex body) const { return world->placed(body, state); }
  bool is_gone(BodyIndex body) const { return world->is_gone(body, state); }
  // These have any fractions.
  Point position(BodyIndex body) const { return position_of(*world, body, state); }
  Rect bounds(BodyIndex body) const {
    return world->is_fractional() ? world->figure(body, state).bounds() : to_rect(placed(body).bounds());
  }
  Silhouette silhouette(BodyIndex body) const {
    return world->is_fractional() ? Silhouette(world->figure(body, state)) : Silhouette(placed(body));
  }
  PairView view(BodyIndex a, BodyIndex b) const {
    return world->is_fractional() ? PairView(world->figure(a, state), world->figure(b, state))
                                  : PairView(placed(a), placed(b));
  }
};

/// One tick, with all its phases.
struct TickRecord {
  Moment before;
  Keys keys;
  State after;
  TickLog log;

  Tick tick() const { return before.tick + 1; }
  /// The state once this phase is over. For a touch in mid-move, the player is where it touched.
  State state_at(std::size_t phase) const;
};

/// Whether an edit can be made in mid-run, given the scene as it is before it.
bool keeps_cast(const Edit& edit, const Scene& scene);

/// Checks that the rules keep to their limits through every edit of a run that starts with these.
Result<void> check_edits(Rules rules, const RunLog& log);

/// Carries a moment over a logged edit, into the world that the edit makes.
void cross_edit(Moment& moment, const RunEdit& edit, std::shared_ptr<const World> edited);

/// A hash of where every body is, what is gone and whether the run is lost. It is the same on every machine.
std::uint64_t digest(const State& state);
/// The same, and any fractions and sizes.
std::uint64_t digest(const World& world, const State& state);

/// In file order.
std::vector<BodyIndex> gone_bodies(const World& world, const State& state);

}  // namespace shadowbox
