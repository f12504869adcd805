#include "core/sources/recording/layout.hpp"

#include <fmt/format.h>

#include "core/run/pair_words.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {
namespace {

/// Shares of the samples: those in the field and in no wall, and those of them that are flush with one.
struct SampleFit {
  double inside = 0;
  double flush = 0;
};

SampleFit fit_of(const Layout& layout, const World& world, std::span<const Figure> samples) {
  const Rect room = to_rect(world.field()).grown(1);
  const double share = 1 / static_cast<double>(samples.size());
  SampleFit fit;
  for (const Figure& given : samples) {
    const Figure figure = layout.place(given, world.field().max.y);
    if (united(room, figure.bounds()) != room || std::max(figure.size.x, figure.size.y) < 2) continue;
    double deepest = -1;
    world.walls_near(box_round(figure.bounds()), [&](BodyIndex wall) {
      const Rect box = to_rect(world.bounds(wall));
      const double depth = depth_of(figure, {box.min, box.size()});
      if (world.is_box(wall) && (depth <= 1 || !world.body(wall).one_way)) deepest = std::max(deepest, depth);
    });
    if (deepest <= 1) fit.inside += share;
    if (deepest <= 1 && deepest > -0.6) fit.flush += share;
  }
  return fit;
}

}  // namespace

Figure Layout::place(Figure given, double height) const {
  if (given.polygon != nullptr) {
    given.position = given.position + given.polygon->box.min;
  } else if (anchor != Anchor::corner) {
    given.position =
        given.position - scaled(given.size, {0.5, anchor == Anchor::center ? 0.5 : (y_up ? 0 : 1)});
  }
  given.position = given.position * scale;
  given.size = given.size * scale;
  if (!y_up) return given;
  given.position.y = height - given.position.y - given.size.y;
  given.angle = 0 - given.angle;
  return given;
}

std::optional<Layout> better_layout(const Layout& layout, const Scene& over,
                                    std::span<const Figure> samples) {
  if (samples.empty()) return std::nullopt;
  const World world(Scene{.field = {over.field.size}, .bodies = over.bodies});
  const SampleFit present = fit_of(layout, world, samples);
  // To hang in the air throughout is no fit either, if it could be standing for most of the time.
  const bool is_mostly_inside = present.inside >= 0.5;
  if (is_mostly_inside && present.flush > 0) return std::nullopt;
  const double least_flush = is_mostly_inside ? 0.5 : present.flush + 0.05;
  // A body that fell through the floor can be turned upside down to float in the air, but not to stand on
  // anything.
  std::pair best{0.0, std::optional<Layout>{}};
  for (const double scale :
       {layout.scale, 1.0, 16.0, 32.0, 8.0, 64.0, 100.0, 30.0, 50.0, 24.0, 48.0, 2.0, 3.0, 4.0, 0.5, 0.25}) {
    for (const bool y_up : {false, true}) {
      for (std::size_t anchor = 0; anchor < anchor_names.size(); ++anchor) {
        const Layout other{static_cast<Layout::Anchor>(anchor), y_up, scale};
        const SampleFit fit = fit_of(other, world, samples);
        const double score = fit.inside + fit.flush / 2;
        if (fit.inside > 0.9 && fit.flush > least_flush && score > best.first) best = {score + 0.02, other};
      }
    }
  }
  return best.second;
}

std::string flags_of(const Layout& layout) {
  return fmt::format("--anchor {}{}{}", anchor_names[static_cast<std::size_t>(layout.anchor)],
                     layout.y_up ? " --y-up" : "",
                     layout.scale != 1 ? " --scale " + real_text(layout.scale) : "");
}

}  // namespace shadowbox
