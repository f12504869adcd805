#include "editor/view/overlays/jump_overlay.hpp"

#include <fmt/core.h>
#include <array>

#include "core/run/measures.hpp"
#include "core/scene/words.hpp"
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

}  // namespace

void draw_jumps(Canvas& canvas, const Snapshot& snapshot, std::int32_t cell, bool in_full) {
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
  for (const Arc& arc : arcs) {
    const Jump& jump = arc.jump;
    const double radius = arc.style.running ? 1.7 : 1.2;
    // A dark rim, for a sky of the arc's own colour.
    for (const Vec2 position : jump.path)
      canvas.list.disc(feet(position), (radius + 1) * canvas.scale, theme::faded(theme::backdrop, 0.6));
    for (const Vec2 position : jump.path) canvas.list.disc(feet(position), radius * canvas.scale, arc.color);
    canvas.outline({&shape, jump.path.back()},
                   canvas.dashed(theme::faded(jump.loses ? theme::fault : arc.color, 0.6)));
    const auto cells = [&](std::int32_t pixels) {
      return decimal_text(std::int64_t{pixels} * 10 / cell * 10);
    };
    const std::string words =
        fmt::format("{}: {} px up, {} across ({} and {} cells){}", name_of(arc, arcs), jump.height,
                    jump.reach, cells(jump.height), cells(jump.reach), jump.loses ? ", and lost" : "");
    // Several would hide each other's arcs, so they make a list in the corner.
    const auto row = static_cast<double>(&arc - arcs.data());
    if (arcs.size() > 1)
      canvas.caption(words, canvas.camera.viewport.min + Point{6, 6 + 24 * row} * canvas.scale, {},
                     arc.color);
    if (arcs.size() == 1)
      canvas.caption(words, feet(std::ranges::min(jump.path, {}, &Vec2::y)) - Point{0, 8 * canvas.scale},
                     {0.5, 1}, arc.color);
  }
}

}  // namespace shadowbox
