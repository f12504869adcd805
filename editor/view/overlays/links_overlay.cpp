#include "editor/view/overlays/links_overlay.hpp"

#include <algorithm>
#include <unordered_set>

#include "editor/view/scenery.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

/// More would hide the level.
constexpr std::size_t most_links = 200;

/// What goes under a line, so that it shows on light art too.
Stroke rim_stroke(const Canvas& canvas, double opacity) {
  return {theme::faded(theme::line, 0.8 * opacity), 3 * canvas.thin({}).width};
}

void draw_route(const Canvas& canvas, const Body& body, double opacity) {
  const Color color = theme::faded(theme::white, opacity);
  const Stroke rim = rim_stroke(canvas, opacity);
  std::vector<Point> stops{canvas.centre_of(at_start(body))};
  for (const Vec2 point : body.path) stops.push_back(canvas.centre_of({&body.shape, body.position + point}));
  for (std::size_t i = 1; i < stops.size(); ++i) {
    canvas.list.line(stops[i - 1], stops[i], rim);
    canvas.list.line(stops[i - 1], stops[i], canvas.dashed(color));
  }
  for (const Point stop : stops) {
    canvas.list.disc(stop, 3.7 * canvas.scale, rim.color);
    canvas.list.disc(stop, 2.5 * canvas.scale, color);
  }
}

void draw_needs(const Canvas& canvas, const Snapshot& snapshot, BodyIndex needy, double opacity,
                std::size_t& drawn) {
  const World& world = *snapshot.world;
  const Needs& needs = world.body(needy).needs;
  const std::unordered_set<std::string_view> names(needs.names.begin(), needs.names.end());
  for (const BodyIndex pickup : world.parts().pickups()) {
    if ((!needs.all && !names.contains(world.body(pickup).name)) || snapshot.is_gone(pickup)) continue;
    if (++drawn > most_links) return;
    const Point from = canvas.centre_of(snapshot.placed(pickup));
    const Point to = canvas.centre_of(snapshot.placed(needy));
    canvas.list.arrow(from, to, rim_stroke(canvas, opacity));
    canvas.list.arrow(from, to, canvas.dashed(theme::faded(theme::touching, opacity)));
  }
}

}  // namespace

void draw_links(Canvas& canvas, const Snapshot& snapshot, std::span<const BodyIndex> in_view,
                const Selection& selection) {
  const World& world = *snapshot.world;
  std::size_t drawn = 0;
  for (const BodyIndex index : in_view) {
    if (!world.is_restless(index) || world.body(index).hidden || ++drawn > most_links) continue;
    const Body& body = world.body(index);
    const bool chosen = selection.contains(body.id);
    const bool leads =
        world.team(index) == no_body || world.parts().teams()[world.team(index)].members[0] == index;
    if (!body.path.empty() && (leads || chosen)) draw_route(canvas, body, chosen ? 1 : 0.65);
    // A line to every coin would be a thicket, so "all" is drawn only on request.
    if (body.needs.any() && (chosen || !body.needs.all))
      draw_needs(canvas, snapshot, index, chosen ? 1 : 0.7, drawn);
  }
}

bool has_path_ghosts(const Scene& scene, const Selection& selection) {
  return selection.size() <= most_links &&
         std::ranges::any_of(selection.bodies(scene), [](const Body* body) { return !body->path.empty(); });
}

void draw_path_ghosts(const Canvas& canvas, const Scene& scene, const Selection& selection, double seconds,
                      ImageStore& images) {
  if (!has_path_ghosts(scene, selection)) return;
  const auto ticks = static_cast<std::int64_t>(seconds * scene.rules.tick_rate);
  for (const Body* body : selection.bodies(scene)) {
    if (!body->path.empty())
      draw_ghost(canvas, *body, body->position + Route(body->path).offset_after(ticks, body->speed),
                 body->facing, images);
  }
}

}  // namespace shadowbox
