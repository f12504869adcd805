#include "tests/support/random_levels.hpp"

#include "core/scene/models.hpp"

namespace shadowbox {
namespace {

Body& add_part(Scene& scene, Kind kind, Vec2 position, Shape shape) {
  const auto id = static_cast<BodyId>(scene.bodies.size() + 1);
  Body& body =
      scene.bodies.emplace_back(Body{id, "part" + std::to_string(id), kind, position, std::move(shape)});
  if (kind == Kind::goal) body.accepts = Kind::player;
  return body;
}

Rules scattered_rules(Random& random, Model model) {
  const auto sometimes = [&](std::int32_t low, std::int32_t high) {
    return random.one_in(4) ? std::optional<FineSpeed>{random.between(low, high)} : std::nullopt;
  };
  Rules rules = usual_rules(model);
  rules.step = TickSpeed::from_fine(random.between(5000, 40'000));
  rules.gravity = TickSpeed::from_fine(random.between(3000, 12'000));
  rules.jump = TickSpeed::from_fine(random.between(15'000, 60'000));
  rules.max_fall = TickSpeed::from_fine(random.between(15'000, 120'000));
  rules.nudge = random.one_in(2) ? random.between(1, 5) : 0;
  rules.coyote = random.one_in(2) ? random.between(1, 7) : 0;
  rules.air_jumps = random.one_in(5) ? random.between(1, 2) : 0;
  rules.pit = random.one_in(2);
  rules.one_way_slopes = random.one_in(3);
  rules.drop_through = random.one_in(4);
  rules.win = random.one_in(2) ? Winning::any : Winning::all;
  rules.acceleration = sometimes(2000, 20'000);
  rules.deceleration = sometimes(2000, 20'000);
  rules.air_deceleration = sometimes(0, 5000);
  rules.jump_cut = sometimes(0, 20'000);
  rules.fall_gravity = sometimes(1000, 15'000);
  rules.wall_slide = sometimes(0, 10'000);
  rules.wall_jump = random.one_in(2) ? sometimes(10'000, 70'000) : std::nullopt;
  rules.climb = sometimes(5000, 60'000);
  rules.kick = sometimes(10'000, 50'000);
  if (random.one_in(4)) rules.jump_buffer = random.between(0, 5);
  return rules;
}

}  // namespace

Scene scattered_level(Random& random, Model model) {
  Scene scene{.field = {.size = {260, 160}}, .rules = scattered_rules(random, model)};
  const auto anywhere = [&] { return Vec2{random.between(0, 250), random.between(10, 155)}; };
  const auto scatter = [&](Kind kind, Vec2 least, Vec2 most) -> Body& {
    const Vec2 position = anywhere();
    return add_part(scene, kind, position,
                    Shape::box({random.between(least.x, most.x), random.between(least.y, most.y)}));
  };
  const auto how_many = [&](std::int32_t most) { return random.one_in(4) ? random.between(1, most) : 0; };
  const auto send = [&](Body& body) {
    for (int legs = random.between(1, 2); legs > 0; --legs) body.path.push_back(random.point(-40, 40));
    body.speed = random.between(3000, 60'000);
  };
  const Vec2 start{random.between(20, 230), random.between(40, 120)};
  add_part(scene, Kind::player, start, random.one_in(6) ? random.shape(10) : Shape::box(random.point(3, 10)));
  add_part(scene, Kind::wall, start + Vec2{-10, 11}, Shape::box({30, 4})).spring =
      random.one_in(4) ? random.between(50'000, 110'000) : 0;
  for (int i = random.between(6, 22); i > 0; --i) {
    Body& ledge =
        random.one_in(4) ? scatter(Kind::wall, {2, 10}, {8, 70}) : scatter(Kind::wall, {6, 2}, {50, 10});
    ledge.one_way = random.one_in(5);
  }
  for (int i = how_many(8); i > 0; --i) {
    Body& slope = scatter(Kind::wall, {1, 1}, {1, 1});
    slope.shape = random.one_in(4) ? Shape::circle(random.between(6, 40)) : random.shape(50);
    slope.one_way = random.one_in(4);
  }
  for (int i = how_many(4); i > 0; --i)
    scatter(Kind::wall, {6, 2}, {30, 6}).spring = random.between(10'000, 110'000);
  for (int i = how_many(3); i > 0; --i) scatter(Kind::ladder, {2, 10}, {10, 60});
  for (int i = how_many(3); i > 0; --i) send(scatter(Kind::wall, {6, 2}, {30, 12}));
  for (int i = how_many(6); i > 0; --i) scatter(Kind::hazard, {2, 2}, {20, 10});
  for (int i = how_many(1); i > 0; --i) send(scatter(Kind::hazard, {2, 2}, {10, 10}));
  for (int i = how_many(2); i > 0; --i)
    scatter(random.one_in(2) ? Kind::crate : Kind::ball, {4, 4}, {16, 16});
  for (int i = how_many(1); i > 0; --i) send(scatter(Kind::pickup, {2, 2}, {6, 6}));
  std::string key;
  for (int i = 0; i < 6; ++i) key = scatter(Kind::pickup, {2, 2}, {12, 12}).name;
  for (int i = how_many(3); i > 0; --i) scatter(Kind::wall, {4, 4}, {60, 80}).needs.names = {key};
  Body& goal = scatter(Kind::goal, {4, 4}, {30, 30});
  if (random.one_in(6)) goal.needs.names = {key};
  if (random.one_in(12)) goal.accepts = Kind::crate;
  return scene;
}

Course course(unsigned seed, Flaw flaw, int platforms) {
  constexpr std::int32_t height = 900;
  Random random(seed);
  Course made{{.rules = usual_rules(Model::platformer)}};
  Scene& scene = made.scene;
  Rules& rules = scene.rules;
  rules.pit = true;
  rules.coyote = 4;
  rules.nudge = 2;
  rules.step = TickSpeed::from_fine(random.between(23'000, 33'000));
  rules.gravity = TickSpeed::from_fine(random.between(3000, 4200));
  rules.jump = TickSpeed::from_fine(random.between(66'000, 76'000));
  rules.max_fall = TickSpeed::from_fine(random.between(80'000, 110'000));
  rules.acceleration = random.between(2200, 4900);
  rules.deceleration = random.between(3000, 5200);
  rules.air_acceleration = random.between(1700, 3000);
  rules.jump_cut = random.between(20'000, 30'000);
  rules.jump_buffer = 5;
  add_part(scene, Kind::player, {20, 536}, Shape::box({14, 24}));
  Vec2 at{0, 560};
  const auto add_ground = [&](std::int32_t width, std::int32_t sunk = 0) {
    add_part(scene, Kind::wall, at + Vec2{0, sunk}, Shape::box({width, height - at.y - sunk}));
    at.x += width;
  };
  for (int i = 0; i < platforms; ++i) {
    if (i != platforms / 2 || flaw == Flaw::none) {
      add_ground(random.between(110, 230));
      add_part(scene, Kind::pickup, at - Vec2{60, 55}, Shape::box({10, 10}));
    } else {
      add_ground(400);
      if (flaw == Flaw::high_coin)
        add_part(scene, Kind::pickup, at - Vec2{200, 160}, Shape::box({10, 10})).name = "high";
      if (flaw == Flaw::ledge) at.y -= 140;
      if (flaw == Flaw::gap) at.x += 300;
      if (flaw == Flaw::well) made.where = box_at(at, {40, 140});
      if (flaw == Flaw::well) add_ground(40, 140);
      add_ground(400);
    }
    if (i + 1 < platforms)
      at = {at.x + (random.one_in(3) ? 0 : random.between(25, 50)),
            std::clamp(at.y + random.between(-20, 20), 300, 700)};
  }
  add_part(scene, Kind::goal, at - Vec2{24, 40}, Shape::box({16, 40})).name = "flag";
  scene.field.size = {at.x, height};
  return made;
}

}  // namespace shadowbox
