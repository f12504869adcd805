#include "core/sim/faults.hpp"

#include "core/geometry/boxes.hpp"
#include "core/geometry/projection.hpp"

namespace shadowbox {
namespace {

/// Reports a fault of this kind for each solid near the area that `is_culprit`, in file order.
template <class Test>
void report_each(TickContext& context, EventKind kind, BodyIndex body, const Box& area, Test is_culprit) {
  TickLog& log = *context.log();
  const auto known = static_cast<std::ptrdiff_t>(log.events.size());
  context.solids_near(body, area, [&](BodyIndex other) {
    if (!context.world().is_one_way(other) && is_culprit(other)) {
      log.events.push_back({kind, body, other, last_phase_moving(log, body), area});
    }
  });
  if (std::ssize(log.events) <= known + 1) return;
  context.spend(static_cast<std::size_t>(std::ssize(log.events) - known) * TickContext::work_of_keeping,
                body);
  std::ranges::sort(log.events.begin() + known, log.events.end(), {}, &Event::other);
}

}  // namespace

void find_tunnels(TickContext& context, BodyIndex body, Axis axis, std::int32_t from) {
  if (context.log() == nullptr) return;
  const Placed end = context.placed(body);
  const std::int32_t back = from - end.position[axis];
  if (back == 0) return;
  report_each(context, EventKind::tunnel, body, swept(context.bounds(body), along(axis, back)),
              [&](BodyIndex other) {
                const Passage inside = passage(end, context.placed(other), along(axis, sign(back)));
                return !inside.empty() && inside.first > 0 && inside.last < std::abs(back);
              });
}

void find_overlaps_and_escapes(TickContext& context) {
  TickLog* log = context.log();
  if (log == nullptr) return;
  const Box field = context.world().field();
  for (const BodyIndex body : context.disturbed()) {
    if (!context.has_moved(body) || context.mover(body).gone) continue;
    const Box now = context.bounds(body);
    report_each(context, EventKind::overlap, body, now, [&](BodyIndex other) {
      const bool reported = other < body && context.world().moves(other) && context.has_moved(other);
      return !reported && context.overlapping(body, other) &&
             !overlap(context.origin(body), context.origin(other));
    });
    if (!contains(field, now) && contains(field, context.origin(body).bounds())) {
      log->events.push_back({EventKind::escape, body, no_body, last_phase_moving(*log, body), now});
    }
  }
}

}  // namespace shadowbox
