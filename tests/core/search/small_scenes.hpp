#pragma once

#include <gmock/gmock.h>
#include <map>

#include "core/run/timeline.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/speeds.hpp"
#include "core/search/proofs.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {

/// Whether the example's last tick does what it claims.
inline bool replays(const Scene& scene, const Example& example) {
  Timeline timeline(std::make_shared<const World>(scene), {example.keys});
  const Tick last = timeline.length();
  timeline.compute_to(last);
  return example.kind == EventKind::win ? timeline.won(last)
                                        : (timeline.events(last) & mask_of(example.kind)) != 0;
}

inline std::map<EventKind, std::size_t> replayed_ticks(const Scene& scene, const Findings& findings) {
  std::vector<Example> examples = findings.faults;
  if (findings.win) examples.push_back(*findings.win);
  std::map<EventKind, std::size_t> ticks;
  for (const Example& example : examples) {
    EXPECT_TRUE(replays(scene, example)) << example_text(example);
    ticks[example.kind] = example.keys.size();
  }
  return ticks;
}

/// A random scene with few enough bodies and coarse enough speeds to be exhausted, often on a grid.
inline Scene small_scene(Random& random, Model model) {
  Scene scene = random.scene(model);
  const std::int32_t grid = random.one_in(2) ? 1 : random.between(4, 8);
  const auto speed = [&](std::int32_t most) {
    return grid > 1 ? random.between(0, 2) * grid * 100 : random.between(0, most) * 250;
  };
  scene.field.size = (grid > 1 ? random.point(3, 5) : random.point(12, 26)) * grid;
  scene.rules.step = hundredths(speed(5) + (grid > 1 ? grid * 100 : 500));
  scene.rules.gravity = hundredths(random.between(0, 3) * 150);
  scene.rules.jump = hundredths(random.between(0, 4) * 150);
  scene.rules.max_fall = hundredths(random.between(0, 2) * 300);
  if (grid > 1 && !random.one_in(4)) scene.rules.nudge = 0;
  int pushables = 0;
  int walls = 0;
  std::erase_if(scene.bodies, [&](const Body& body) {
    return is_pushable(body.kind) ? ++pushables > 2 : body.kind != Kind::player && ++walls > 2;
  });
  for (Body& body : scene.bodies) {
    body.position = Vec2{random.between(-1, scene.field.size.x / grid - 1),
                         random.between(-1, scene.field.size.y / grid - 1)} *
                    grid;
    body.shape = grid > 1 ? Shape::box(Vec2{1, random.one_in(8) ? 6 : 1} * grid) : random.shape(12);
    if (body.velocity != StartVelocity{}) body.velocity = hundredths(Vec2{speed(2), -speed(1)});
    if (body.kind == Kind::goal && random.one_in(2)) body.accepts = Kind::crate;
  }
  return scene;
}

/// The same with one mover less, and the parts and rules of format 2 at coarse speeds.
inline Scene small_rich_scene(Random& random, Model model) {
  Scene scene = small_scene(random, model);
  const auto first =
      std::ranges::find_if(scene.bodies, [](const Body& body) { return is_pushable(body.kind); });
  if (first != scene.bodies.end()) *first = as_kind(*first, Kind::wall);
  scene.rules.step = hundredths(random.between(1, 2) * 400);
  scene.rules.gravity = hundredths(random.between(1, 2) * 200);
  scene.rules.jump = hundredths(random.between(1, 3) * 200);
  scene.rules.max_fall = hundredths(400);
  const auto id = static_cast<BodyId>(scene.bodies.size() + 100);
  scene.bodies.push_back({id, "part", Kind::wall, random.point(0, 16), Shape::box(random.point(2, 10))});
  random.enrich(scene, 2 * fine_pixel);
  // A scene with few new rules is small enough more often, and shows what each does alone.
  for (const Parameter& rule : parameters()) {
    if (rule.format > 1 && random.one_in(2)) rule.set(scene.rules, rule.get({}));
  }
  return scene;
}

inline constexpr unsigned small_scenes = 150;
inline constexpr unsigned all_small_scenes = small_scenes + 100;

inline Scene small_scene(unsigned seed, Model model) {
  Random random(seed);
  return seed < small_scenes ? small_scene(random, model) : small_rich_scene(random, model);
}

}  // namespace shadowbox
