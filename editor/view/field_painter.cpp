#include "editor/view/field_painter.hpp"

#include "core/run/narration.hpp"
#include "editor/view/crowd.hpp"
#include "editor/view/extent.hpp"
#include "editor/view/overlays/hunt_overlay.hpp"
#include "editor/view/overlays/jump_overlay.hpp"
#include "editor/view/overlays/links_overlay.hpp"
#include "editor/view/overlays/pair_overlay.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "editor/view/overlays/run_overlay.hpp"
#include "editor/view/scenery.hpp"
#include "editor/view/theme.hpp"
#include "editor/view/tiles/layers.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace shadowbox {
namespace {

std::vector<BodyIndex> bodies_in(const OnShow& shown, const Rect& area) {
  const auto pixel = [](Point point) {
    const auto whole = [](double part) { return static_cast<std::int32_t>(std::clamp(part, -1e9, 1e9)); };
    return Vec2{whole(point.x), whole(point.y)};
  };
  return shown.finder().near(grown({pixel(area.min), pixel(area.max)}, 2));
}

/// Each line is a dark one beside a light one, so that one of them shows on any art.
void draw_grid(const Canvas& canvas, Vec2 field, const Lattice& cells) {
  const Rect visible = canvas.camera.visible();
  for (const Axis axis : both_axes) {
    double step = cells.cell_size[axis];
    while (step * canvas.camera.zoom < 8 * canvas.scale) step *= 2;
    const double origin = cells.origin[axis];
    const double end = std::min<double>(visible.max[axis], field[axis]);
    const double first = origin + std::ceil((std::max(visible.min[axis], 1.0) - origin) / step) * step;
    for (double at = first; at < end; at += step) {
      const Point from = rounded(canvas.camera.to_screen(on_axis(axis, at, 0)));
      const Point to = rounded(canvas.camera.to_screen(on_axis(axis, at, field[across(axis)])));
      canvas.list.rect({from - on_axis(axis, 1, 0), to}, theme::faded(theme::line, 0.14));
      canvas.list.rect({from, to + on_axis(axis, 1, 0)}, theme::faded(theme::white, 0.08));
    }
  }
}

/// Collision shapes, with the things about a body that its art does not show.
void draw_outlines(const Canvas& canvas, const Snapshot& snapshot, const std::vector<BodyIndex>& in_view) {
  const World& world = *snapshot.world;
  // The more there are, the larger a body must be on the screen for its outline to say anything.
  const double least = (in_view.size() > crowd_size ? 48 : (in_view.size() > crowd_size / 8 ? 20 : 6)) *
                       canvas.scale / canvas.camera.zoom;
  for (const BodyIndex index : in_view) {
    if (const Point size = snapshot.size(index); std::max(size.x, size.y) < least) continue;
    const Body& body = world.body(index);

    if (body.hidden || body.kind == Kind::label || body.kind == Kind::decoration ||
        !canvas.camera.visible().meets(snapshot.bounds(index)))
      continue;
    const Rect box = canvas.camera.to_screen(snapshot.bounds(index));
    canvas.outline(snapshot.silhouette(index), {theme::faded(theme::white, 0.3)});
    if (world.is_one_way(index)) canvas.list.line(box.min, {box.max.x, box.min.y}, canvas.bold(theme::white));
    const Point velocity = is_pushable(body.kind) ? snapshot.velocity(index).value_or(Point{}) : Point{};
    const double reach = std::min(box.size().x, box.size().y) / 2 + 16 * canvas.scale;
    if (velocity != Point{})
      canvas.list.arrow(box.centre(), box.centre() + unit(velocity) * reach, canvas.thin(theme::white));
  }
}

void draw_selection(Canvas& canvas, const Selection& selection, const Snapshot& snapshot) {
  const std::vector<Body>& bodies = snapshot.world->scene().bodies;
  std::vector<const Body*> chosen = selection.bodies(snapshot.world->scene());
  if (chosen.size() > crowd_size) {
    Crowd crowd(canvas);
    std::erase_if(chosen, [&](const Body* body) {
      const Box extent =
          extent_of(*body, snapshot.placed(static_cast<BodyIndex>(body - bodies.data())).position);
      return !canvas.sees(extent) || crowd.add(extent, theme::faded(theme::accent_bright, 0.7));
    });
    crowd.finish();
  }
  for (const Body* body : chosen) {
    const Placed now = snapshot.placed(static_cast<BodyIndex>(body - bodies.data()));
    const Box extent = extent_of(*body, now.position);
    const Stroke stroke{theme::accent_bright, canvas.bold({}).width,
                        body->hidden || body->locked ? 4 * canvas.scale : 0};
    if (const auto index = static_cast<BodyIndex>(body - bodies.data());
        is_shaped(body->kind) &&
        (snapshot.is_reshaped(index) || snapshot.position(index) != to_point(now.position))) {
      if (!snapshot.is_gone(index)) canvas.outline(snapshot.silhouette(index), stroke);
      continue;
    }
    if (!body->shape.is_box()) {
      canvas.outline(now, stroke);
    } else if (canvas.sees(extent)) {
      canvas.list.outline(canvas.camera.to_screen(extent).grown(canvas.scale), stroke);
    }
    if (now.position == body->position || selection.size() > 2) continue;
    canvas.outline(at_start(*body), canvas.dashed(theme::accent_bright));
    const Rect start = canvas.camera.to_screen(at_start(*body).bounds());
    canvas.caption(body->name + " starts here", {start.centre().x, start.max.y + 4 * canvas.scale}, {0.5, 0},
                   theme::accent_bright);
  }
}

/// Such as the pieces of one outline, whose axes would only hide it.
bool are_joined_walls(const Snapshot& snapshot, BodyPair pair) {
  return snapshot.world->body(pair.first).kind == Kind::wall &&
         snapshot.world->body(pair.second).kind == Kind::wall &&
         judge(snapshot.view(pair.first, pair.second)).verdict == Verdict::touching;
}

}  // namespace

void FieldPainter::draw_run(Canvas& canvas, const Snapshot& snapshot) {
  constexpr std::size_t most_faults = 20;
  const auto phase = shown_.phase();
  const Cursor& cursor = shown_.cursor();
  draw_trails(canvas, cursor.run(), snapshot, shown_.selection());
  if (const PinnedRun* pinned = what_if_.ghost()) draw_what_if(canvas, *pinned, snapshot, images_);
  const auto is_to_come = [&](const Event& event) { return is_fault(event.kind) && event.phase > phase; };
  const auto to_come =
      static_cast<std::size_t>(phase ? std::ranges::count_if(cursor.record()->log.events, is_to_come) : 0);
  std::vector<Fault> faults = cursor.recent_faults(most_faults, to_come);
  // Where a fault was some seconds ago is only clutter.
  const auto lingers = static_cast<Tick>(std::max(120, 2 * snapshot.world->rules().tick_rate));
  std::erase_if(faults, [&](const Fault& fault) { return fault.tick + lingers < cursor.tick(); });
  draw_faults(canvas, faults, snapshot.world->scene());
  if (phase) draw_phase(canvas, *cursor.record(), *phase, snapshot);
}

DrawList FieldPainter::field_picture(const Camera& camera, const Rect& area, double scale,
                                     const ToolPreview& preview) {
  DrawList list;
  Canvas canvas(list, camera, scale);

  const Snapshot& snapshot = shown_.snapshot();
  const bool editing = shown_.mode() == Mode::edit;
  // While editing, the art is what matters until something is selected.
  const bool projects =
      editing ? projects_selection() && !shown_.selection().empty() : preferences_.show_projections;
  const auto pair = projects ? shown_.pair() : std::nullopt;
  const Field& field = snapshot.world->scene().field;
  LayerOptions layers{.parallax = !editing, .seconds = editing ? clock : seconds_at(snapshot)};
  const bool has_layers = camera.zoom <= 4 * Camera::max_zoom;
  list.clip = area;
  list.rect(area, theme::backdrop);

  list.clip = camera.viewport;
  draw_ground(canvas, snapshot.world->scene().field, images_);
  animates = has_layers && draw_layers(canvas, field, images_, tile_blocks_, layers);
  const Vec2 grid{preferences_.grid, preferences_.grid};
  if (editing && preferences_.show_grid)
    draw_grid(canvas, field.size, painted_cells.value_or(Lattice{{}, grid}));
  const std::vector<BodyIndex> in_view = bodies_in(shown_, camera.visible());
  reach_.draw(canvas, searches_);
  if (hunt != nullptr) {
    if (const auto& report = hunt->report()) draw_hunt(canvas, *report, hunt->is_stale());
  }
  draw_bodies(canvas, snapshot, images_, {.in_view = &in_view});
  layers.in_front = true;
  if (has_layers && draw_layers(canvas, field, images_, tile_blocks_, layers)) animates = true;
  if (preferences_.show_outlines) draw_outlines(canvas, snapshot, in_view);
  if (preferences_.show_outlines || editing) draw_links(canvas, snapshot, in_view, shown_.selection());
  if (editing) draw_path_ghosts(canvas, snapshot.world->scene(), shown_.selection(), seconds, images_);
  if (pair && !are_joined_walls(snapshot, *pair)) {
    // In mid-tick the rules decide what happens next, and the push-out would only suggest otherwise.
    const bool both_solid =
        is_solid(snapshot.world->body(pair->first).kind) && is_solid(snapshot.world->body(pair->second).kind);
    draw_pair(canvas, snapshot.view(pair->first, pair->second), both_solid && !shown_.phase());
  }
  ReachOverlay::mark_findings(canvas, searches_);
  draw_selection(canvas, shown_.selection(), snapshot);
  if (!editing) draw_run(canvas, snapshot);
  if (preferences_.show_jump && !shown_.phase() && !painted_cells)
    draw_jumps(canvas, snapshot, in_view, level_cell_size(field).value_or(grid), tunes_rules);
  draw_tool_preview(canvas, preview, images_);
  canvas.finish();

  if (editing && !projects_selection()) return list;
  std::vector<BodyIndex> shadowed = projects ? in_view : std::vector<BodyIndex>{};
  if (editing)
    std::erase_if(shadowed, [&](BodyIndex body) {
      return !shown_.selection().contains(snapshot.world->body(body).id);
    });
  // Rulers that come up in a drag are laid over the field, which must not move under the pointer.
  Camera ruled = camera;
  if (camera.viewport.min == area.min) {
    ruled.viewport = inside_rulers(area, scale);
    ruled.centre = camera.to_field(ruled.viewport.centre());
    list.clip = area;
    list.rect({area.min, {area.max.x, ruled.viewport.min.y}}, theme::faded(theme::backdrop, 0.85));
    list.rect({{area.min.x, ruled.viewport.min.y}, {ruled.viewport.min.x, area.max.y}},
              theme::faded(theme::backdrop, 0.85));
  }
  draw_rulers(Canvas(list, ruled, scale), area, snapshot, shadowed, pair);
  return list;
}

DrawList FieldPainter::play_picture(const Playback& playback, const Rect& area) {
  const Snapshot& snapshot = shown_.snapshot();
  const World& world = *snapshot.world;
  SceneryOptions options{.shows_hidden = true};
  if (preferences_.smooth_play && !playback.is_over()) {
    options.previous = playback.previous();
    options.progress = playback.progress();
  }

  Camera camera{area};
  camera.fit(to_rect(world.field()), 0);
  if (world.player() != no_body) {
    // A field is large when showing it whole would leave the player a speck.
    const Box player = world.body(world.player()).shape.bounds();
    const double span = std::max(20.0 * std::max(player.size().x, player.size().y), 640.0);
    const Point seen = camera.visible().size();
    if (std::min(seen.x, seen.y) > span) camera.zoom = std::min(area.size().x, area.size().y) / (span * 0.75);
    camera.follow(drawn_position(snapshot, world.player(), options) + to_rect(player).centre(),
                  world.scene().field.size);
  }

  DrawList list;
  const Canvas canvas(list, camera, 1);
  list.clip = area;
  list.rect(area, theme::line);
  const Rect field = common_part(camera.to_screen(world.field()), area);
  list.clip = {rounded(field.min), rounded(field.max)};
  draw_ground(canvas, world.scene().field, images_);
  draw_layers(canvas, world.scene().field, images_, tile_blocks_,
              {.parallax = true, .seconds = seconds_at(snapshot)});
  // Between ticks a body is drawn short of where it is.
  const std::vector<BodyIndex> in_view =
      bodies_in(shown_, camera.visible().grown(camera.visible().size().y / 4));
  options.in_view = &in_view;
  draw_bodies(canvas, snapshot, images_, options);
  draw_layers(canvas, world.scene().field, images_, tile_blocks_,
              {.in_front = true, .parallax = true, .seconds = seconds_at(snapshot)});
  return list;
}

}  // namespace shadowbox
