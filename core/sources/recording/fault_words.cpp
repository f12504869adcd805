#include "core/sources/recording/fault_words.hpp"

#include <fmt/format.h>

#include "core/run/pair_words.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

std::string distance_text(double distance) { return real_text(distance, distance < 100 ? 3 : 6); }

/// "moved 3 px", "turned 40°", or nothing. Turning about an end moves the middle too, so it is told alone.
std::string deed_of(const JudgedBody& body) {
  const Motion motion = body.motion();
  if (motion.turn() != 0) return fmt::format("turned {}°", distance_text(std::abs(motion.turn())));
  return motion.move() == Point{} ? "" : fmt::format("moved {} px", distance_text(length(motion.move())));
}

std::string overlap_text(const Tracker& tracker, const TrackedBody& body, const TrackedBody& other) {
  std::string text = fmt::format("{} ends the tick {} px inside {}", body.name,
                                 distance_text(depth_of(body.now, other.now)), other.name);
  if (const double before = depth_of(body.before, other.before); before > tracker.options().tolerance)
    return text + fmt::format(", deeper than the {} px that it started with", distance_text(before));
  if (body.motion().turn() != 0) {
    text += ", after it " + deed_of(body);
  } else if (body.motion().move() != Point{}) {
    text += fmt::format(", after moving {} px", distance_text(length(body.motion().move())));
  } else if (!deed_of(other).empty()) {
    text += ", which " + deed_of(other);
  }
  return text + growth_of(tracker, body);
}

std::string tunnel_text(const TrackedBody& body, const TrackedBody& other) {
  const bool other_does_it =
      std::abs(other.motion().turn()) > std::abs(body.motion().turn()) || body.before == body.now;
  const TrackedBody& doer = other_does_it ? other : body;
  const TrackedBody& crossed = other_does_it ? body : other;
  const Point move = body.motion().move() - other.motion().move();
  if (doer.motion().turn() != 0 && length(move) < length(doer.now.size))
    return fmt::format("{} {} right through {}: all in one tick", doer.name, deed_of(doer), crossed.name);
  if ((routes_into(body.motion(), other.motion(), 0) & straight_route) == 0)
    return fmt::format(
        "{} slipped between {} and the solid that it meets: {} px in one tick, where there is no gap",
        body.name, other.name, distance_text(length(move)));
  const Axis axis = std::abs(move.x) > std::abs(move.y) ? Axis::x : Axis::y;
  return fmt::format("{} passed right through {}: {} px in one tick, when it is {} px across and {} is {}",
                     doer.name, crossed.name, distance_text(length(move)),
                     distance_text(doer.now.bounds().size()[axis]), crossed.name,
                     distance_text(crossed.now.bounds().size()[axis]));
}

}  // namespace

std::string growth_of(const Tracker& tracker, const TrackedBody& body) {
  const Axis axis = body.now.size.y != body.before.size.y ? Axis::y : Axis::x;
  const double old = body.before.size[axis];
  if (body.now.size[axis] == old) return "";
  std::string text = fmt::format("; its {} had just {} from {} to {}", axis == Axis::x ? "width" : "height",
                                 body.now.size[axis] > old ? "grown" : "shrunk", real_text(old, 7),
                                 real_text(body.now.size[axis], 7));
  // It may have grown from either end.
  for (const double share : {1.0, 0.0}) {
    Figure grown = body.now;
    grown.position = body.before.position - (body.now.size - body.before.size) * share;
    for (const TrackedBody& other : tracker.bodies()) {
      const bool is_solid = &other != &body && other.solidity <= Solidity::wall && !other.now.gone;
      if (is_solid && grown.bounds().meets(other.now.bounds()) &&
          depth_of(grown, other.now) > tracker.options().tolerance &&
          depth_of(body.before, other.before) <= tracker.options().tolerance)
        return text + ", into " + other.name;
    }
  }
  return text;
}

std::string ruling_text(const Tracker& tracker, const Ruling& ruling) {
  const TrackedBody& body = tracker.bodies()[ruling.body->index];
  if (ruling.kind == EventKind::escape) return body.name + " has left the field";
  const TrackedBody& other = tracker.bodies()[ruling.other->index];
  if (ruling.kind == EventKind::overlap) return overlap_text(tracker, body, other);
  if (ruling.kind == EventKind::tunnel) return tunnel_text(body, other);
  if (ruling.kind != EventKind::fall_through) return "";
  return fmt::format("{} stood on {}, and sinks {} px through its top with no Down key{}", body.name,
                     other.name, distance_text(depth_below_top(body.now, other.now).value_or(0)),
                     deed_of(other).empty() ? "" : fmt::format("; {} {}", other.name, deed_of(other)));
}

std::string teleport_text(const Tracker& tracker, const TeleportWatch::Teleport& teleport) {
  return fmt::format(
      "{} moved {} px in one tick, after {}{}", tracker.bodies()[teleport.body->index].name,
      distance_text(teleport.distance),
      teleport.earlier > 0 ? "a move of " + distance_text(teleport.earlier) + " px" : "standing still",
      teleport.cause);
}

std::string_view advice_for(EventKind kind) {
  switch (kind) {
    case EventKind::teleport:
      return "If that is a respawn or a door, make `placed` true on its row, or give --allow teleport.";
    case EventKind::escape:
      return "If that is a fall into a pit, give --set pit=true. If bodies may leave the field, give --allow "
             "escape.";
    case EventKind::fall_through:
      return "If the player dropped through on purpose, log Down in `keys`, or give --allow fall_through.";
    default: return "";
  }
}

std::vector<std::string> unjudged_lines(const Tracker& tracker) {
  std::vector<std::string> lines;
  const Losses& losses = tracker.losses();
  if (losses.count > 0)
    lines.push_back(
        fmt::format("Lost on tick {}, where {}{}.", losses.first_tick, losses.first_cause,
                    losses.count > 1 ? ", and " + counted(losses.count - 1, "time") + " more" : ""));
  if (losses.unjudged_ticks > 0)
    lines.push_back(fmt::format(
        "Not checked for faults: {} between a loss and the respawn.{}",
        counted(losses.unjudged_ticks, "tick"),
        losses.since
            ? fmt::format(
                  " There was no respawn after tick {}: make `placed` true on the row where it starts again.",
                  *losses.since)
            : ""));
  if (tracker.has_recorded_bodies() && tracker.player() == no_body)
    lines.emplace_back(
        "Not checked for faults: every body is a wall or is not solid, so none can have a fault.");
  return lines;
}

}  // namespace shadowbox
