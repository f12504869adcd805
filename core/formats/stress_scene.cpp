#include "core/formats/stress_scene.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/scene/speeds.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

Scene stress_scene(std::int32_t bodies) {
  constexpr std::int32_t tile = 16;
  constexpr std::int32_t band = 4 * tile;  // A row of tiles, and the open lane above it.
  Scene scene{.about = {.name = "Stress",
                        .note = "Wall tiles and drifting balls. The Performance tab sets how many, and shows "
                                "where the time goes."},
              .rules = {.model = Model::swept, .step = TickSpeed::from_pixels(4), .tick_rate = 60}};
  const std::int32_t columns = std::max(static_cast<std::int32_t>(std::sqrt(bodies * 7.0)), 20);
  std::mt19937 random(1);
  const auto between = [&](std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(random() % static_cast<unsigned>(high - low + 1));
  };
  const auto add = [&](Body body) {
    body.id = static_cast<BodyId>(scene.bodies.size() + 1);
    body.name = std::string(name_of(body.kind)) + (body.id == 1 ? "" : std::to_string(body.id));
    if (std::ssize(scene.bodies) < bodies) scene.bodies.push_back(std::move(body));
  };
  scene.bodies.reserve(static_cast<std::size_t>(bodies));
  add({.kind = Kind::player, .position = {8, 8}, .shape = Shape::box(row_of(Kind::player).usual_size)});
  std::int32_t top = 0;
  for (; std::ssize(scene.bodies) < bodies; top += band) {
    for (std::int32_t column = between(0, 4), run = between(4, 16); column < columns; ++column) {
      add({.position = {column * tile, top + band - tile}, .shape = Shape::box({tile, tile})});
      if (scene.bodies.size() % 20 == 19) {
        Body ball{.kind = Kind::ball,
                  .position = {column * tile, top + between(0, 2 * tile)},
                  .shape = Shape::box({tile, tile})};
        const Vec2 hundredths{between(50, 400) * (between(0, 1) * 2 - 1),
                              between(50, 400) * (between(0, 1) * 2 - 1)};
        set_velocity(ball, {FineSpeed{hundredths.x} * 100, FineSpeed{hundredths.y} * 100});
        add(std::move(ball));
      }
      if (--run > 0) continue;
      column += between(2, 5);
      run = between(4, 16);
    }
  }
  scene.field.size = {columns * tile, top + band};
  return scene;
}

}  // namespace shadowbox
