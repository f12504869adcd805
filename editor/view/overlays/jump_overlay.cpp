#include "editor/view/overlays/jump_overlay.hpp"

#include <fmt/core.h>
#include <array>
#include <limits>

#include "core/run/measures.hpp"
#include "core/scene/words.hpp"
#include "editor/view/extent.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

struct Arc {
  Jump jump;
  JumpStyle style;
  Color color;
};

std::vector<Arc> distinct_arcs(const Snapshot& snapshot) {
  static constexpr std::array<std::pair<JumpStyle, Color>, 4> styles{{{{true, true}, theme::apart},
                                                                      {{true, false}, theme::x_axis},
                                                                      {{false, true}, theme::touching},
                                                                      {{false, false}, theme::slanted_axis}}};
  std::vector<Arc> arcs;
  for (const auto& [style, color] : styles) {
    auto jump = snapshot.jump(style);
    if (jump && std::ranges::none_of(arcs, [&](const Arc& known) { return known.jump.path == jump->path; }))
      arcs.push_back({*std::move(jump), style, color});
  }
  return arcs;
}

std::string name_of(const Arc& arc, const std::vector<Arc>& all) {
  const bool holding_counts = std::ranges::any_of(all, [](const Arc& each) { return !each.style.held; });
  const bool running_counts = std::ranges::any_of(all, [](const Arc& each) { return !each.style.running; });
  const std::string hold = arc.style.held ? "held" : "tapped";
  const std::string start = arc.style.running ? "running" : "standing";
  if (holding_counts && running_counts) return hold + ", " + start;
  return holding_counts ? hold : (running_counts ? start : "jump");
}

/// The top left of a place on the screen for labels of this size: off the field if the view has room there,
/// and otherwise the first from the top that covers least of `things`.
Point clear_place(const Canvas& canvas, const Rect& field, const std::vector<Rect>& things, Point size) {
  const double gap = 6 * canvas.scale;
  const Rect room = canvas.camera.viewport.grown(-gap);
  const double left = std::max(room.min.x, std::min(field.min.x, room.max.x - size.x));
  if (field.min.y - gap - size.y >= room.min.y)
    return {left, std::min(field.min.y - gap, room.max.y) - size.y};
  if (field.max.y + gap + size.y <= room.max.y) return {left, std::max(field.max.y + gap, room.min.y)};
  Point best = room.min;
  double least = std::numeric_limits<double>::max();
  for (double y = room.min.y; y + size.y <= room.max.y && least > 0; y += 4 * gap) {
    for (const double share : {0.0, 1.0, 0.5, 0.25, 0.75}) {
      const Point corner{room.min.x + std::max(room.size().x - size.x, 0.0) * share, y};
      double covered = 0;
      for (const Rect& thing : things) {
        const Point part = common_part(thing, Rect{corner, corner + size}).size();
        covered += std::max(part.x, 0.0) * std::max(part.y, 0.0);
      }
      if (covered >= least) continue;
      least = covered;
      best = corner;
    }
  }
  return best;
}

}  // namespace

void draw_jumps(Canvas& canvas, const Snapshot& snapshot, std::span<const BodyIndex> in_view, Vec2 cell,
                bool in_full) {
  const World& world = *snapshot.world;
  // The arcs are played anew for every frame, which a crowd would make too slow.
  constexpr std::size_t most_moving = 200;
  if (world.movers().size() + world.parts().teams().size() > most_moving) return;

  std::vector<Arc> arcs = distinct_arcs(snapshot);
  if (arcs.empty()) return;
  if (!in_full && arcs.size() > 1) arcs.resize(1);
  const Shape& shape = world.body(world.player()).shape;
  const auto feet = [&](Vec2 position) {
    const Rect box = canvas.camera.to_screen(shifted(shape.bounds(), position));
    return Point{box.centre().x, box.max.y};
  };
  constexpr std::size_t most_things = 1000;
  std::vector<Rect> things;
  for (const BodyIndex index : in_view.first(std::min(in_view.size(), most_things)))
    things.push_back(canvas.camera.to_screen(extent_of(world.body(index), snapshot.placed(index).position)));
  std::vector<std::string> labels;
  Point size;
  const double row = 24 * canvas.scale;
  for (const Arc& arc : arcs) {
    const Jump& jump = arc.jump;
    const double radius = arc.style.running ? 1.7 : 1.2;
    // A dark rim, for a sky of the arc's own colour.
    for (const Vec2 position : jump.path)
      canvas.list.disc(feet(position), (radius + 1) * canvas.scale, theme::faded(theme::backdrop, 0.6));
    for (const Vec2 position : jump.path) canvas.list.disc(feet(position), radius * canvas.scale, arc.color);
    canvas.outline({&shape, jump.path.back()},
                   canvas.dashed(theme::faded(jump.loses ? theme::fault : arc.color, 0.6)));
    for (const Vec2 position : jump.path)
      things.push_back(canvas.camera.to_screen(shifted(shape.bounds(), position)));
    const auto cells = [](std::int32_t pixels, std::int32_t side) {
      return decimal_text(std::int64_t{pixels} * 10 / side * 10);
    };
    labels.push_back(fmt::format("{}: {} px up, {} across ({} and {} cells){}", name_of(arc, arcs),
                                 jump.height, jump.reach, cells(jump.height, cell.y),
                                 cells(jump.reach, cell.x), jump.loses ? ", and lost" : ""));
    size = {std::max(size.x, canvas.caption_size(labels.back()).x), size.y + row};
  }
  const Point corner = clear_place(canvas, canvas.camera.to_screen(world.field()), things, size);
  for (std::size_t i = 0; i < arcs.size(); ++i)
    canvas.caption(labels[i], corner + Point{0, row * static_cast<double>(i)}, {}, arcs[i].color);
}

}  // namespace shadowbox
