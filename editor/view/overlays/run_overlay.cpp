#include "editor/view/overlays/run_overlay.hpp"

#include "core/geometry/shape.hpp"
#include "core/run/comparison.hpp"
#include "core/run/measures.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "editor/view/overlays/mechanics_overlay.hpp"
#include "editor/view/scenery.hpp"
#include "editor/view/theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

void caption_beside(Canvas& canvas, const Box& box, std::string words, Color color) {
  const Rect area = canvas.camera.to_screen(box);
  canvas.caption(std::move(words), {area.max.x + 8 * canvas.scale, area.centre().y}, {0, 0.5}, color);
}

/// All that a shape passes over on a move.
void draw_swept_region(const Canvas& canvas, const Placed& from, Vec2 move) {
  std::vector<Vec2> points = corners(from);
  for (const Vec2 corner : corners(from)) points.push_back(corner + move);
  std::vector<Point> region;
  for (const Vec2 corner : convex_hull(points)) region.push_back(canvas.camera.to_screen(corner));
  if (from.shape->is_circle()) {
    region = canvas.corners_of(from);
    for (Point& point : region) {
      if (dot(point - canvas.centre_of(from), to_point(move)) > 0)
        point = point + to_point(move) * canvas.camera.zoom;
    }
  }
  canvas.list.polygon(region, theme::faded(theme::accent_bright, 0.25));
  canvas.list.outline(region, canvas.dashed(theme::accent_bright));
}

/// The region of the move that this phase is part of, if it is part of one.
void draw_wanted_move(const Canvas& canvas, const TickRecord& record, std::size_t index) {
  for (std::size_t i = index + 1; i-- > 0;) {
    const Phase& phase = record.log.phases[i];
    if (phase.kind == PhaseKind::want) {
      return draw_swept_region(canvas, record.at_phase(i)->placed(phase.body),
                               phase.direction * phase.amount);
    }
    constexpr std::array parts{PhaseKind::travel, PhaseKind::meet, PhaseKind::blocked, PhaseKind::nudge,
                               PhaseKind::climb};
    if (std::ranges::count(parts, phase.kind) == 0) return;
  }
}

/// Where each body stood before the latest phase that moved any.
void draw_origins(const Canvas& canvas, const TickRecord& record, std::size_t index) {
  while (index > 0 && record.log.phases[index].moves.empty()) --index;
  for (const Displacement& move : record.log.phases[index].moves) {
    const Shape* shape = &record.world().body(move.body).shape;
    canvas.outline({shape, move.from}, canvas.dashed(theme::faded(theme::white, 0.55)));
    canvas.list.arrow(canvas.centre_of({shape, move.from}), canvas.centre_of({shape, move.to}),
                      canvas.thin(theme::faded(theme::white, 0.8)));
  }
}

/// Where each body that the phase changed was before it.
void draw_reported(const Canvas& canvas, const TickRecord& record, std::size_t index) {
  constexpr std::size_t most = 200;
  const SnapshotPtr before = index == 0 ? record.before : record.at_phase(index - 1);
  const std::span<const BodyFigure> changed = record.log.phases[index].report->figures;
  for (const auto& [body, figure] : changed.first(std::min(changed.size(), most))) {
    if (before->is_gone(body)) continue;
    canvas.outline(before->silhouette(body), canvas.dashed(theme::faded(theme::white, 0.55)));
    canvas.list.arrow(canvas.camera.to_screen(before->bounds(body).centre()),
                      canvas.camera.to_screen(figure.middle()), canvas.thin(theme::faded(theme::white, 0.8)));
  }
}

void draw_next(Canvas& canvas, const Phase& next, const World& world) {
  for (const Displacement& move : next.moves)
    canvas.outline({&world.body(move.body).shape, move.to}, canvas.dashed(theme::apart));
  if (next.moves.empty()) return;
  const Displacement& move = next.moves.back();
  const Vec2 by = move.to - move.from;
  const Box target = shifted(world.body(move.body).shape.bounds(), move.to);
  caption_beside(
      canvas, target,
      fmt::format("next: {} {} px", lower_case(phase_title(next)), std::abs(by.x) + std::abs(by.y)),
      theme::apart);
}

/// A bar across the side of a body that could go no further.
void draw_stop(Canvas& canvas, const Phase& phase, const Snapshot& snapshot) {
  const Box box = snapshot.placed(phase.body).bounds();
  const Axis axis = phase.direction.x != 0 ? Axis::x : Axis::y;
  Rect side = canvas.camera.to_screen(box);
  side.min[axis] = side.max[axis] = phase.direction[axis] > 0 ? side.max[axis] : side.min[axis];
  canvas.list.rect(side.grown(2 * canvas.scale), theme::overlap);
  const Rect area = canvas.camera.to_screen(box);
  canvas.caption(fmt::format("blocked, {} px short", phase.amount),
                 {area.centre().x, area.min.y - 8 * canvas.scale}, {0.5, 1}, theme::overlap);
}

void draw_path(const Canvas& canvas, const Trail& trail, std::size_t which, const Stroke& stroke) {
  std::optional<Point> last;
  for (Tick tick = trail.first(); tick < trail.end(); ++tick) {
    const Point point = canvas.camera.to_screen(trail.box(tick, which)).centre();
    // Short hops are joined, which keeps dashes legible and long runs cheap.
    if (last && length(point - *last) < std::max(2 * stroke.dash, 3.0) && tick + 1 < trail.end()) continue;
    if (last) canvas.list.line(*last, point, stroke);
    last = point;
  }
}

void mark_parting(Canvas& canvas, const Trail& pinned, const Trail& fresh, Tick tick) {
  const auto covers = [tick](const Trail& trail) { return tick >= trail.first() && tick < trail.end(); };
  for (std::size_t i = 0; covers(pinned) && covers(fresh) && i < pinned.bodies().size(); ++i) {
    if (pinned.box(tick, i).min == fresh.box(tick, i).min) continue;
    const Point at = canvas.camera.to_screen(fresh.box(tick, i)).centre();
    canvas.list.disc(at, 6 * canvas.scale, theme::backdrop);
    canvas.list.disc(at, 4 * canvas.scale, theme::touching);
    return canvas.caption(fmt::format("they diverge at tick {}", tick), at + Point{12, 0} * canvas.scale,
                          {0, 0.5}, theme::touching);
  }
}

}  // namespace

void draw_phase(Canvas& canvas, const TickRecord& record, std::size_t phase, const Snapshot& snapshot) {
  const std::vector<Phase>& phases = record.log.phases;
  if (phases[phase].report) return draw_reported(canvas, record, phase);
  draw_wanted_move(canvas, record, phase);
  draw_origins(canvas, record, phase);
  if (phases[phase].kind == PhaseKind::blocked) draw_stop(canvas, phases[phase], snapshot);
  draw_mechanic(canvas, phases[phase], snapshot);
  if (phase + 1 < phases.size()) draw_next(canvas, phases[phase + 1], *snapshot.world);
}

void draw_faults(Canvas& canvas, const std::vector<Fault>& faults, const Scene& scene) {
  for (const Fault& fault : faults) {
    const Rect area = canvas.camera.to_screen(fault.event.where);
    const bool latest = &fault == faults.data();
    canvas.list.rect(area, theme::faded(theme::fault, latest ? 0.22 : 0.1));
    canvas.list.outline(area, {theme::fault, latest ? canvas.bold({}).width : 1, 5 * canvas.scale});
    if (!latest) continue;
    const std::string text = event_text(fault.event, scene);
    canvas.caption(
        fmt::format("⚠ Tick {}: {}", fault.tick,
                    fault.event.text != nullptr ? text.substr(0, text.find_first_of(";:,")) : text),
        {area.centre().x, area.max.y + 8 * canvas.scale}, {0.5, 0}, theme::fault);
  }
}

void draw_what_if(Canvas& canvas, const PinnedRun& what_if, const Snapshot& snapshot, ImageStore& images) {
  for (std::size_t i = 0; i < what_if.pinned_paths().bodies().size(); ++i) {
    draw_path(canvas, what_if.new_paths(), i, canvas.bold(theme::accent_bright));
    draw_path(canvas, what_if.pinned_paths(), i, {theme::white, canvas.thin({}).width, 3 * canvas.scale});
  }
  const Snapshot& pinned = what_if.now();
  for (const BodyIndex body : pinned.world->movers()) {
    const Placed then = pinned.placed(body);
    const BodyIndex now = namesake_in(*snapshot.world, *pinned.world, body);
    if ((now != no_body && pinned.bounds(body) == snapshot.bounds(now)) || pinned.is_gone(body) ||
        !canvas.sees(then.bounds()))
      continue;
    if (!pinned.is_reshaped(body))
      draw_ghost(canvas, pinned.world->body(body), then.position, pinned.pose(body).facing, images);
    canvas.outline(pinned.silhouette(body), canvas.dashed(theme::white));
    if (body == pinned.world->player()) caption_beside(canvas, then.bounds(), "pinned run", theme::text);
  }
  if (const auto parting = what_if.parting())
    mark_parting(canvas, what_if.pinned_paths(), what_if.new_paths(), *parting);
}

void draw_trails(const Canvas& canvas, const RunReader& run, const Snapshot& snapshot,
                 const Selection& selection) {
  constexpr Tick ticks = 90;
  for (const auto& [body, points] : run.trails(snapshot.tick, ticks)) {
    const bool is_chosen = selection.contains(snapshot.world->body(body).id);
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Color color =
          theme::faded(is_chosen ? theme::white : snapshot.world->body(body).color,
                       0.15 + 0.65 * static_cast<double>(i) / static_cast<double>(points.size()));
      canvas.list.line(canvas.camera.to_screen(points[i - 1]), canvas.camera.to_screen(points[i]),
                       canvas.thin(color));
      if (is_chosen) canvas.list.disc(canvas.camera.to_screen(points[i]), 1.5 * canvas.scale, color);
    }
  }
}

}  // namespace shadowbox
