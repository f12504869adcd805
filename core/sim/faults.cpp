#include "core/sim/faults.hpp"

#include "core/geometry/boxes.hpp"
#include "core/geometry/projection.hpp"

namespace shadowbox {
namespace {

/// Reports a fault of this kind for each solid near the area that `is_culprit`, in file order.
template <class Test>
void report_each(Stage& stage, EventKind kind, BodyIndex body, const Box& area, Test is_culprit) {
  TickLog& log = *stage.log();
  const auto known = static_cast<std::ptrdiff_t>(log.events.size());
  stage.solids_near(body, area, [&](BodyIndex other) {
    if (!stage.world().is_one_way(other) && is_culprit(other)) {
      log.events.push_back({kind, body, other, last_phase_moving(log, body), area});
    }
  });
  if (std::ssize(log.events) > known + 1)
    std::ranges::sort(log.events.begin() + known, log.events.end(), {}, &Event::other);
}

}  // namespace

void find_tunnels(Stage& stage, BodyIndex body, Axis axis, std::int32_t from) {
  if (stage.log() == nullptr) return;
  const Placed end = stage.placed(body);
  const std::int32_t back = from - end.position[axis];
  if (back == 0) return;
  report_each(stage, EventKind::tunnel, body, swept(stage.bounds(body), along(axis, back)),
              [&](BodyIndex other) {
                const Passage inside = passage(end, stage.placed(other), along(axis, sign(back)));
                return !inside.empty() && inside.first > 0 && inside.last < std::abs(back);
              });
}

void find_overlaps_and_escapes(Stage& stage) {
  TickLog* log = stage.log();
  if (log == nullptr) return;
  const Box field = stage.world().field();
  for (const BodyIndex body : stage.disturbed()) {
    if (!stage.has_moved(body)) continue;
    const Box& now = stage.bounds(body);
    report_each(stage, EventKind::overlap, body, now, [&](BodyIndex other) {
      const bool reported = other < body && stage.has_moved(other);
      return !reported && stage.overlapping(body, other) && !overlap(stage.origin(body), stage.origin(other));
    });
    if (!contains(field, now) && contains(field, stage.origin(body).bounds())) {
      log->events.push_back({EventKind::escape, body, no_body, last_phase_moving(*log, body), now});
    }
  }
}

}  // namespace shadowbox
