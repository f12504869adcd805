#pragma once

// What a tick leaves behind for whoever listens.

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <shadowbox/scene.hpp>
#include <string>

#include "core/scene/bodies.hpp"
#include "core/scene/script_code.hpp"
#include "core/sim/keys.hpp"
#include "core/sim/state.hpp"

namespace shadowbox {

enum class PhaseKind : std::uint8_t {
  input,
  // classic
  move,
  border,
  project,
  push,
  back_off,
  obstacles,
  drift,
  // swept
  want,
  travel,
  meet,
  blocked,
  nudge,
  rebound,
  // platformer
  climb,
  follow,
  ground,
  jump,
  pull,
  halt,
  // parts of a level
  path,
  carry,
  shove,
  slip,
  crush,
  touch,
  pit,
  take,
  open,
  // the controller
  steer,
  lock,
  ladder,
  buffer,
  no_jump,
  spring,
  wall_jump,
  air_jump,
  cut,
  wall_slide,
  // balls
  kick,
  bounce,
  hand_on,
  friction,
  /// Of the user's own game or script, which brings its own words.
  reported,
};

struct Edges {
  bool left = false;
  bool right = false;
  bool top = false;
  bool bottom = false;

  bool any() const { return left || right || top || bottom; }
};

/// What ends a move early.
enum class Stop : std::uint8_t { nothing, solid, edge, push_limit };

/// Of a mover, or of a whole team under the name of its first member.
struct Displacement {
  BodyIndex body = no_body;
  Vec2 from;
  Vec2 to;
};

struct PhaseReport;

/// One step of a tick's logic. A kind fills in only the fields that it needs.
struct Phase {
  PhaseKind kind = PhaseKind::input;
  BodyIndex body = no_body;
  /// The body that it was tested against, met, pushed or stood on.
  BodyIndex other = no_body;
  /// One pixel in the way that the body was going.
  Vec2 direction;
  /// Pixels wanted, travelled or looked aside; otherwise a counter, or a number of ticks.
  std::int32_t amount = 0;
  /// The speed of a wanted move, or the one that the phase set.
  FineSpeed speed = 0;
  /// For `want`, the carry before the move; otherwise the speed before the phase.
  FineSpeed earlier = 0;
  Stop stop = Stop::nothing;
  Edges edges;
  Projection projection;
  std::vector<Displacement> moves;
  /// For `crush`, what the body was crushed against. `no_body` is the field's edge.
  BodyIndex against = no_body;
  /// For `touch`, where the player then was.
  Vec2 at;
  /// For a ball's phases: from the body toward the other, and the ball's velocities.
  Vec2 normal;
  Velocity before;
  Velocity after;
  /// For `no_jump`.
  Flight::Cause cause = Flight::Cause::start;
  /// For `reported`.
  std::shared_ptr<const PhaseReport> report;
};

enum class EventKind : std::uint8_t {
  contact,
  push,
  blocked,
  edge,
  // The three faults.
  overlap,
  escape,
  tunnel,
  // These compare two ticks, so the timeline adds them.
  contact_begins,
  contact_ends,
  win,
  // The other body is the hazard, the pickup, the wall that crushes, the ground or the ball.
  loss,
  pickup,
  crush,
  landing,
  kick,
  bounce,
  /// The body is the door.
  opening,
  /// With the spring or the wall, if it is from one.
  jump,
  // More faults: two of recordings, and a script's own.
  teleport,
  not_a_number,
  script,
  /// A recording or a script has something to say.
  note,
  /// A fault: a body sinks through the one-way wall that it stood on.
  fall_through,
};

/// A set of event kinds.
using EventMask = unsigned;
constexpr EventMask mask_of(EventKind kind) { return 1U << static_cast<unsigned>(kind); }
inline constexpr EventMask fault_mask = mask_of(EventKind::overlap) | mask_of(EventKind::escape) |
                                        mask_of(EventKind::tunnel) | mask_of(EventKind::teleport) |
                                        mask_of(EventKind::not_a_number) | mask_of(EventKind::script) |
                                        mask_of(EventKind::fall_through);
constexpr bool is_fault(EventKind kind) { return (mask_of(kind) & fault_mask) != 0; }

struct Event {
  EventKind kind = EventKind::contact;
  BodyIndex body = no_body;
  BodyIndex other = no_body;
  /// The phase in which it happened, if phases are kept.
  std::size_t phase = 0;
  /// Where a fault happened.
  Box where;
  /// What happened, where its kind alone does not say. It lasts as long as the run's world.
  const std::string* text = nullptr;
};

struct TickLog {
  /// Events alone are much cheaper.
  bool keeps_phases = false;
  std::vector<Phase> phases;
  std::vector<Event> events;
  /// How many times the index offered one body as another's neighbour.
  std::size_t candidates = 0;
  /// Of a script: lines that are to have a phase whatever they do. It may be null.
  const std::set<SourceLine>* marked_lines = nullptr;

  void clear() {
    phases.clear();
    events.clear();
    candidates = 0;
  }
  /// Notes something that happened in the last phase so far.
  Event& add_event(EventKind kind, BodyIndex body, BodyIndex other = no_body) {
    return events.emplace_back(Event{kind, body, other, std::max<std::size_t>(phases.size(), 1) - 1});
  }
};

/// The first phase of a kind. Of several in a row, such as projections, it is the last, which decides.
inline std::optional<std::size_t> find_phase(const TickLog& log, PhaseKind kind) {
  for (std::size_t i = 0; i < log.phases.size(); ++i) {
    if (log.phases[i].kind == kind && (i + 1 == log.phases.size() || log.phases[i + 1].kind != kind))
      return i;
  }
  return std::nullopt;
}

/// The last phase so far that moved this body, or else the last of all.
inline std::size_t last_phase_moving(const TickLog& log, BodyIndex body) {
  for (std::size_t i = log.phases.size(); i-- > 0;) {
    const auto& moves = log.phases[i].moves;
    if (std::ranges::find(moves, body, &Displacement::body) != moves.end()) return i;
  }
  return log.phases.empty() ? 0 : log.phases.size() - 1;
}

}  // namespace shadowbox
