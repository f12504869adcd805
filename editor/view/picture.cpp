#include "editor/view/picture.hpp"

#include "core/run/narration.hpp"
#include "editor/view/crowd.hpp"
#include "editor/view/extent.hpp"
#include "editor/view/layers.hpp"
#include "editor/view/overlays/pair_overlay.hpp"
#include "editor/view/overlays/reach_overlay.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "editor/view/overlays/run_overlay.hpp"
#include "editor/view/scenery.hpp"

namespace shadowbox {
namespace {

std::vector<BodyIndex> bodies_in(Session& session, const Rect& area) {
  const auto pixel = [](Point point) {
    const auto whole = [](double part) { return static_cast<std::int32_t>(std::clamp(part, -1e9, 1e9)); };
    return Vec2{whole(point.x), whole(point.y)};
  };
  return session.finder().near(grown({pixel(area.min), pixel(area.max)}, 2));
}

void draw_grid(const Canvas& canvas, Vec2 field, std::int32_t cell) {
  double step = cell;
  while (step * canvas.camera.zoom < 8 * canvas.scale) step *= 2;
  const Rect visible = canvas.camera.visible();
  for (const Axis axis : both_axes) {
    const double end = std::min<double>(visible.max[axis], field[axis]);
    for (double at = std::max(std::ceil(visible.min[axis] / step), 1.0) * step; at < end; at += step) {
      canvas.list.line(canvas.camera.to_screen(on_axis(axis, at, 0)),
                       canvas.camera.to_screen(on_axis(axis, at, field[across(axis)])),
                       {theme::faded(theme::white, 0.08)});
    }
  }
}

/// Collision shapes, with the things about a body that its art does not show.
void draw_outlines(const Canvas& canvas, const Moment& moment, const std::vector<BodyIndex>& in_view) {
  const World& world = *moment.world;
  // The more there are, the larger a body must be on the screen for its outline to say anything.
  const double least = (in_view.size() > crowd_size ? 48 : (in_view.size() > crowd_size / 8 ? 20 : 6)) *
                       canvas.scale / canvas.camera.zoom;
  for (const BodyIndex index : in_view) {
    if (const Vec2 size = world.bounds(index).size(); std::max(size.x, size.y) < least) continue;
    const Body& body = world.body(index);
    const Placed placed = moment.placed(index);
    if (body.hidden || body.kind == Kind::label || !canvas.sees(placed.bounds())) continue;
    const Rect box = canvas.camera.to_screen(placed.bounds());

    canvas.outline(placed, {theme::faded(theme::white, 0.3)});
    if (world.is_one_way(index)) canvas.list.line(box.min, {box.max.x, box.min.y}, canvas.bold(theme::white));
    const Vec2 velocity = is_pushable(body.kind) ? moment.state.movers[world.slot(index)].velocity : Vec2{};
    const double reach = std::min(box.size().x, box.size().y) / 2 + 16 * canvas.scale;
    if (velocity != Vec2{})
      canvas.list.arrow(box.centre(), box.centre() + unit(to_point(velocity)) * reach,
                        canvas.thin(theme::white));
  }
}

void draw_selection(Canvas& canvas, Session& session, const Moment& moment) {
  const std::vector<Body>& bodies = moment.world->scene().bodies;
  std::vector<const Body*> chosen = session.selection.bodies(moment.world->scene());
  if (chosen.size() > crowd_size) {
    Crowd crowd(canvas);
    std::erase_if(chosen, [&](const Body* body) {
      const Box extent =
          extent_of(*body, moment.placed(static_cast<BodyIndex>(body - bodies.data())).position);
      return !canvas.sees(extent) || crowd.add(extent, theme::faded(theme::accent_bright, 0.7));
    });
    crowd.finish();
  }
  for (const Body* body : chosen) {
    const Placed now = moment.placed(static_cast<BodyIndex>(body - bodies.data()));
    const Box extent = extent_of(*body, now.position);
    const Stroke stroke{theme::accent_bright, canvas.bold({}).width,
                        body->hidden || body->locked ? 4 * canvas.scale : 0};
    if (body->shape.is_polygon()) {
      canvas.outline(now, stroke);
    } else if (canvas.sees(extent)) {
      canvas.list.outline(canvas.camera.to_screen(extent).grown(canvas.scale), stroke);
    }
    if (now.position == body->position || session.selection.size() > 2) continue;
    canvas.outline(at_start(*body), canvas.dashed(theme::accent_bright));
    const Rect start = canvas.camera.to_screen(at_start(*body).bounds());
    canvas.caption(body->name + " starts here", {start.centre().x, start.max.y + 4 * canvas.scale}, {0.5, 0},
                   theme::accent_bright);
  }
}

/// Such as the pieces of one outline, whose axes would only hide it.
bool are_joined_walls(const Moment& moment, BodyPair pair) {
  return moment.world->body(pair.first).kind == Kind::wall &&
         moment.world->body(pair.second).kind == Kind::wall &&
         judge(moment.placed(pair.first), moment.placed(pair.second)).verdict == Verdict::touching;
}

void draw_run(Canvas& canvas, Session& session, const Moment& moment) {
  const auto phase = session.shown_phase();
  if (WhatIf* what_if = session.what_if()) draw_what_if(canvas, *what_if, moment, session.images);
  const auto is_to_come = [&](const Event& event) { return is_fault(event.kind) && event.phase > phase; };
  draw_faults(canvas, session.playback().timeline().faults(), moment,
              phase ? std::ranges::count_if(session.cursor().record()->log.events, is_to_come) : 0);
  if (phase) draw_phase(canvas, *session.cursor().record(), *phase, moment);
}

}  // namespace

DrawList field_picture(Session& session, const Preferences& preferences, const Camera& camera,
                       const Rect& area, double scale, const ToolPreview& preview) {
  DrawList list;
  Canvas canvas(list, camera, scale);
  const auto pair = preferences.show_projections ? session.pair() : std::nullopt;
  const Moment& moment = session.shown();
  const bool editing = session.mode() == Mode::edit;
  list.clip = area;
  list.rect(area, theme::backdrop);

  list.clip = camera.viewport;
  draw_ground(canvas, moment.world->scene().field, session.images);
  draw_layers(canvas, moment.world->scene().field, session.images, session.tile_blocks);
  if (editing && preferences.show_grid) draw_grid(canvas, moment.world->scene().field.size, preferences.grid);
  const std::vector<BodyIndex> in_view = bodies_in(session, camera.visible());
  draw_reach(canvas, session.prover);
  draw_bodies(canvas, moment, session.images, {.in_view = &in_view});
  if (preferences.show_outlines) draw_outlines(canvas, moment, in_view);
  if (pair && !are_joined_walls(moment, *pair)) {
    // In mid-tick the rules decide what happens next, and the push-out would only suggest otherwise.
    const bool both_solid =
        is_solid(moment.world->body(pair->first).kind) && is_solid(moment.world->body(pair->second).kind);
    draw_pair(canvas, moment.placed(pair->first), moment.placed(pair->second),
              both_solid && !session.shown_phase());
  }
  draw_selection(canvas, session, moment);
  if (!editing) draw_run(canvas, session, moment);
  if (preferences.show_jump && !session.shown_phase()) draw_jump(canvas, moment);
  draw_tool_preview(canvas, preview, session.images);
  canvas.finish();

  draw_rulers(canvas, area, moment,
              std::span(in_view).first(preferences.show_projections ? in_view.size() : 0), pair);
  return list;
}

DrawList play_picture(Session& session, const Preferences& preferences, const Rect& area) {
  const Moment& moment = session.shown();
  const World& world = *moment.world;
  SceneryOptions options{.shows_hidden = true};
  if (preferences.smooth_play && !session.playback().timeline().won(moment.tick)) {
    options.previous = &session.playback().previous();
    options.progress = session.playback().progress();
  }

  Camera camera{area};
  camera.fit(to_rect(world.field()), 0);
  if (world.player() != no_body) {
    // A field is large when showing it whole would leave the player a speck.
    const Box player = world.body(world.player()).shape.bounds();
    const double span = std::max(20.0 * std::max(player.size().x, player.size().y), 640.0);
    const Point seen = camera.visible().size();
    if (std::min(seen.x, seen.y) > span) camera.zoom = std::min(area.size().x, area.size().y) / (span * 0.75);
    camera.follow(drawn_position(moment, world.player(), options) + to_rect(player).centre(),
                  world.scene().field.size);
  }

  DrawList list;
  const Canvas canvas(list, camera, 1);
  list.clip = area;
  list.rect(area, theme::line);
  const Rect field = common_part(camera.to_screen(world.field()), area);
  list.clip = {rounded(field.min), rounded(field.max)};
  draw_ground(canvas, world.scene().field, session.images);
  draw_layers(canvas, world.scene().field, session.images, session.tile_blocks);
  // Between ticks a body is drawn short of where it is.
  const std::vector<BodyIndex> in_view =
      bodies_in(session, camera.visible().grown(camera.visible().size().y / 4));
  options.in_view = &in_view;
  draw_bodies(canvas, moment, session.images, options);
  return list;
}

void close_in_on_pair(Camera& camera, Session& session, double scale) {
  const auto pair = session.pair();
  if (!pair) return;
  const Box first = session.shown().placed(pair->first).bounds();
  const Box second = session.shown().placed(pair->second).bounds();
  // Of a long wall, only the part near the other body matters.
  const Box near = grown(first, std::max(first.size().x, first.size().y) / 2 + 8);
  const auto is_polygon = [&](BodyIndex body) {
    return session.shown().world->body(body).shape.is_polygon();
  };
  const bool slanted = is_polygon(pair->first) || is_polygon(pair->second);
  const bool in_part = overlap(near, second) && !slanted;
  const Rect other = in_part ? common_part(to_rect(near), to_rect(second)) : to_rect(second);
  const Box both = united(first, {to_pixel(other.min), to_pixel(other.max)});
  const std::int32_t room =
      slanted ? std::max(both.size().x, both.size().y) / 2 : 18;  // Slanted axes are drawn beside the pair.
  camera.close_in(to_rect(grown(both, room)), 24 * scale);
}

}  // namespace shadowbox
