// The part of `Tracker` that finds faults.
#include <fmt/format.h>
#include <stdexcept>

#include "core/formats/recordings/tracker.hpp"
#include "core/geometry/boxes.hpp"
#include "core/run/pair_words.hpp"

namespace shadowbox {

namespace {

using Sort = TrackedBody::Sort;

std::string distance_text(double distance) { return real_text(distance, distance < 100 ? 3 : 6); }

}  // namespace

void Tracker::report(Event event, const std::function<std::string()>& text, std::int64_t tick) {
  if ((listener_.wanted & mask_of(event.kind)) == 0) return;
  const std::string words = text && listener_.wants_text ? text() : "";
  event.text = words.empty() ? nullptr : &words;
  if (event.where == Box{}) event.where = grown(box_round(bodies_[event.body].now.bounds()), -1);
  listener_.take_event({tick, event});
}

void Tracker::find_pairs() {
  constexpr std::size_t most_pairs = 5'000'000;
  const auto is_solid = [&](BodyIndex index) {
    return bodies_[index].sort != Sort::passable && !bodies_[index].now.gone;
  };
  // Indexing afresh costs by all the solids, so it waits until sweeping the still ones has cost as much.
  idle_work_ += loose_.size() - changed_.size();
  if (idle_work_ > 4 * (indexed_.size() + loose_.size()) || (ticks_ == 2 && idle_work_ > 0)) {
    std::erase_if(indexed_, [&](BodyIndex index) { return bodies_[index].is_loose; });
    for (const BodyIndex index : std::exchange(loose_, changed_)) {
      bodies_[index].is_loose = bodies_[index].changed == ticks_;
      if (!bodies_[index].is_loose && is_solid(index)) indexed_.push_back(index);
    }
    boxes_.clear();
    for (const BodyIndex index : indexed_) boxes_.push_back(box_round(bodies_[index].now.bounds()));
    index_ = BroadPhase(boxes_);
    idle_work_ = 0;
  }
  boxes_.clear();
  swept_.clear();
  for (const BodyIndex index : loose_) {
    const TrackedBody& body = bodies_[index];
    if (!is_solid(index) || body.is_fresh) continue;
    swept_.push_back(index);
    boxes_.push_back(box_round(Motion{body.before, body.now}.bounds()));
  }
  const BoxPairs& pairs = index_.find_pairs(boxes_, most_pairs);
  if (pairs.cut)
    throw std::length_error(fmt::format(
        "tick {}: the bodies are in a pile, over the limit of 5,000,000 pairs that are near each other",
        tick_));
  for (const auto [a, b] : pairs.moving) judge_pair(swept_[a], swept_[b]);
  for (const auto [a, b] : pairs.fixed) {
    if (!bodies_[indexed_[b]].is_loose) judge_pair(swept_[a], indexed_[b]);
  }
}

void Tracker::judge_pair(BodyIndex a, BodyIndex b) {
  // The one to speak of first is no wall, and then the one that went further.
  const auto rank = [&](BodyIndex index) {
    const Point move = bodies_[index].now.position - bodies_[index].before.position;
    return std::tuple{bodies_[index].sort != Sort::wall, bodies_[index].now != bodies_[index].before,
                      dot(move, move), no_body - index};
  };
  if ((bodies_[a].changed != ticks_ && bodies_[b].changed != ticks_) ||
      (bodies_[a].sort == Sort::wall && bodies_[b].sort == Sort::wall))
    return;
  if (rank(a) < rank(b)) std::swap(a, b);
  TrackedBody& body = bodies_[a];
  const TrackedBody& other = bodies_[b];
  const Motion first{body.before, body.now};
  const Motion second{other.before, other.now};
  const double tolerance = options_.tolerance;
  const double depth = depth_of(body.now, other.now);
  if (depth >= -tolerance && (listener_.wanted & mask_of(EventKind::contact_begins)) != 0 &&
      depth_of(body.before, other.before) < -tolerance)
    report({EventKind::contact_begins, a, b}, {}, tick_);
  if (depth > tolerance) {
    if (!comes_into(first, second, tolerance)) return;
    return report(
        {EventKind::overlap, a, b},
        [&] {
          const double stride = length(body.now.middle() - body.before.middle());
          return fmt::format(
              "{} ends the tick {} px inside {}{}{}", body.name, distance_text(depth), other.name,
              stride > 0 ? fmt::format(", after moving {} px", distance_text(stride)) : "", growth_of(a));
        },
        tick_);
  }
  const unsigned routes =
      (listener_.wanted & mask_of(EventKind::tunnel)) != 0 ? routes_into(first, second, tolerance) : 0;
  if (routes == 0) return;
  // What stands still has no other turn.
  if (std::exchange(body.changed, ticks_) != ticks_) changed_.push_back(a);
  body.routes |= routes;
  if ((routes & 1U) != 0) body.in_the_way = std::min(body.in_the_way, b);
}

/// "; its height had just grown from 6 to 14, into ceiling", or nothing.
std::string Tracker::growth_of(BodyIndex index) const {
  const TrackedBody& body = bodies_[index];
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
    for (const TrackedBody& other : bodies_) {
      const bool is_solid = &other != &body && other.sort != Sort::passable && !other.now.gone;
      if (is_solid && grown.bounds().meets(other.now.bounds()) &&
          comes_into({body.before, grown}, {other.before, other.now}, options_.tolerance))
        return text + ", into " + other.name;
    }
  }
  return text;
}

void Tracker::judge_move(BodyIndex index) {
  TrackedBody& body = bodies_[index];
  const bool tunnels = std::exchange(body.routes, 0) == every_route;
  const BodyIndex in_the_way = std::exchange(body.in_the_way, no_body);
  const double stride = body.is_fresh || body.now.gone ? 0 : length(body.now.middle() - body.before.middle());
  const double earlier = body.strode + 1 == ticks_ ? body.stride : 0;
  body.stride = stride;
  body.strode = ticks_;
  if (body.is_fresh || body.now.gone) return;
  const Motion motion{body.before, body.now};
  if (tunnels) {
    report(
        {EventKind::tunnel, index, in_the_way, 0, grown(box_round(motion.bounds()), -1)},
        [&] {
          const TrackedBody& other = bodies_[in_the_way];
          const Point move = motion.move() - Motion{other.before, other.now}.move();
          const Axis axis = std::abs(move.x) > std::abs(move.y) ? Axis::x : Axis::y;
          return fmt::format(
              "{} passed right through {}: {} px in one tick, when it is {} px across and {} is {}",
              body.name, other.name, distance_text(length(move)),
              distance_text(body.now.bounds().size()[axis]), other.name,
              distance_text(other.now.bounds().size()[axis]));
        },
        tick_);
  }
  if (options_.over && body.sort == Sort::solid &&
      leaves(motion, to_rect(Box{{}, options_.over->field.size}), options_.tolerance))
    report({EventKind::escape, index}, {}, tick_);
  const std::int64_t gap = tick_ - earlier_ticks_[0];
  const bool is_regular = gap == earlier_ticks_[0] - earlier_ticks_[1];
  if (stride > std::max(body.now.size.x, body.now.size.y) && (stride > 3 * earlier || gap > 1) &&
      (listener_.wanted & mask_of(EventKind::teleport)) != 0) {
    leaps_.push_back({tick_,
                      gap,
                      stride,
                      earlier,
                      is_regular,
                      {EventKind::teleport, index, no_body, 0, grown(box_round(motion.bounds()), -1)},
                      listener_.wants_text ? growth_of(index) : ""});
  }
}

/// A body stands still on a tick that is skipped, unless the recording has only every second or third.
void Tracker::judge_leaps() {
  for (const Leap& leap : std::exchange(leaps_, {})) {
    const TrackedBody& body = bodies_[leap.event.body];
    const std::int64_t gap = tick_ - leap.tick;
    const bool is_sampled = leap.gap > 1 && (leap.is_regular || gap == leap.gap);
    const double earlier = leap.gap == 1 || is_sampled ? leap.earlier : 0;
    const double later = body.is_fresh || body.now.gone || (gap > 1 && !is_sampled)
                             ? 0
                             : length(body.now.middle() - body.before.middle());
    if (leap.distance <= 3 * std::max(earlier, later)) continue;
    report(
        leap.event,
        [&] {
          return fmt::format(
              "{} moved {} px in one tick, after {}{}", body.name, distance_text(leap.distance),
              earlier > 0 ? "a move of " + distance_text(earlier) + " px" : "standing still", leap.cause);
        },
        leap.tick);
  }
}

}  // namespace shadowbox
