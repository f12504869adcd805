#include "tests/support/random.hpp"

#include "core/geometry/boxes.hpp"
#include "core/geometry/shape.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/route.hpp"

namespace shadowbox {

Shape Random::shape(std::int32_t size) {
  std::vector<Vec2> points(3 + below(5));
  for (Vec2& corner : points) corner = point(-size / 4, size - size / 4);
  points = convex_hull(points);
  if (one_in(2)) std::ranges::reverse(points);
  const auto polygon = Shape::polygon(points);
  return polygon && one_in(2) ? *polygon : Shape::box(point(1, size));
}

Rules Random::rules(Model model) {
  Rules rules{model, hundredths(one_in(2) ? between(1, 30) * 100 : between(1, 1500))};
  rules.diagonal = !one_in(3);
  if (one_in(2)) rules.push_limit = between(0, 3);
  rules.nudge = one_in(2) ? 0 : between(1, 9);
  rules.gravity = hundredths(between(0, 250));
  rules.jump = hundredths(between(0, 1200));
  rules.max_fall = hundredths(between(0, 1500));
  rules.coyote = between(0, 4);
  return rules;
}

Scene Random::scene(Model model) {
  constexpr std::array kinds{Kind::ball, Kind::crate, Kind::crate, Kind::wall, Kind::wall, Kind::goal};
  Scene scene{.field = {point(40, 130)}, .rules = rules(model)};
  const std::size_t count = 2 + below(one_in(4) ? 30 : 10);
  const std::size_t player = below(count);
  for (std::size_t i = 0; i < count; ++i) {
    Body body{static_cast<BodyId>(i + 1), "body" + std::to_string(i)};
    body.kind = i == player ? Kind::player : kinds[below(kinds.size())];
    body.position = {between(-4, scene.field.size.x - 4), between(-4, scene.field.size.y - 4)};
    body.shape = shape(body.kind == Kind::wall ? 36 : 18);
    body.facing = static_cast<Facing>(below(4));
    if (is_pushable(body.kind) && one_in(3)) body.velocity = hundredths(point(-1500, 1500));
    body.one_way = body.kind == Kind::wall && one_in(3);
    if (body.kind == Kind::goal) body.accepts = static_cast<Kind>(below(3));
    scene.bodies.push_back(body);
  }
  return scene;
}

Scene Random::extreme_scene(Model model) {
  constexpr std::int32_t most = max_coordinate;
  const auto extreme = [this](std::int32_t low, std::int32_t high) {
    return one_in(2) ? between(low, high) : (one_in(2) ? low : high);
  };
  Scene made = scene(model);
  made.field.size = {extreme(1, most), extreme(1, most)};
  made.rules.nudge = one_in(4) ? 64 : 0;
  const std::int32_t fastest = made.rules.nudge > 0 ? 1000 * 100 : most * 100;
  made.rules.step = hundredths(extreme(1, fastest));
  made.rules.jump = hundredths(extreme(0, fastest));
  made.rules.gravity = hundredths(extreme(0, most * 100));
  made.rules.max_fall = hundredths(extreme(0, most * 100));
  made.rules.coyote = extreme(0, most);
  for (Body& body : made.bodies) {
    body.position = {extreme(-most, most), extreme(one_in(2) ? 0 : -most, most)};
    const auto huge =
        Shape::polygon({{-most, extreme(-most, most)}, {most, -most}, {extreme(-most, most), most}});
    body.shape = huge && one_in(4) ? *huge : shape(extreme(4, most));
    if (is_pushable(body.kind))
      body.velocity = hundredths(Vec2{extreme(-most * 100, most * 100), extreme(-most * 100, most * 100)});
  }
  return made;
}

std::vector<Keys> Random::keys(std::size_t count) {
  std::vector<Keys> ticks;
  while (ticks.size() < count) {
    const Keys held{one_in(3), one_in(3), one_in(3), one_in(3)};
    ticks.resize(std::min(count, ticks.size() + 1 + below(8)), held);
  }
  return ticks;
}

void Random::enrich(Scene& scene, FineSpeed grain) {
  const auto speed = [&](FineSpeed most) {
    return between(0, static_cast<std::int32_t>(most / grain)) * grain;
  };
  for (const Parameter& rule : parameters()) {
    if (rule.format == 1 || !one_in(rule.key == "pit" ? 6 : 2)) continue;
    rule.set(scene.rules, rule.type == Parameter::Type::fine
                              ? speed(std::min(rule.usual_max, 7 * fine_pixel))
                              : between(0, rule.type == Parameter::Type::whole ? 3 : 1));
  }
  std::vector<Vec2> path;
  FineSpeed pace = fine_pixel;
  for (Body& body : scene.bodies) {
    if (body.kind == Kind::wall && one_in(2))
      body.kind = std::array{Kind::pickup, Kind::pickup, Kind::ladder, Kind::ladder, Kind::hazard}[below(5)];
    body.one_way = body.one_way && body.kind == Kind::wall;
    if (one_in(4)) body.shape = Shape::circle(body.shape.bounds().size().x);
    if (body.kind == Kind::wall && one_in(4)) body.spring = speed(9 * fine_pixel);
    if ((body.kind == Kind::wall || body.kind == Kind::goal) && one_in(4))
      body.needs = one_in(3) ? Needs{true} : Needs{false, {scene.bodies[below(scene.bodies.size())].name}};
    if ((body.kind != Kind::wall && body.kind != Kind::hazard && body.kind != Kind::pickup) || one_in(2))
      continue;
    if (path.empty() || one_in(2)) {  // Otherwise it joins the last one's team.
      path.assign(1 + below(grain > 1 ? 1 : 3), {});
      const std::int32_t far = grain > 1 ? 6 : 40;
      // Compilers take a call's arguments in different orders, so no call draws two.
      const auto straight = [&] {
        const std::int32_t distance = between(-far, far);
        return along(both_axes[below(2)], distance);
      };
      for (Vec2& each : path) each = one_in(2) ? point(-far, far) : straight();
      if (one_in(4)) path.emplace_back();
      pace = speed(5 * fine_pixel) + grain;
    }
    body.path = path;
    body.speed = pace;
  }
}

Scene Random::rich_scene(Model model) {
  Scene made = scene(model);
  for (std::size_t extra = below(8); extra > 0; --extra) {
    const auto id = static_cast<BodyId>(made.bodies.size() + 1);
    made.bodies.push_back({id,
                           "part" + std::to_string(id),
                           Kind::wall,
                           {between(0, made.field.size.x), between(0, made.field.size.y)},
                           shape(40)});
    made.bodies.back().one_way = one_in(3);
  }
  if (one_in(2)) add_decimals(made.rules, [this] { return between(0, 99); });
  if (one_in(2))
    made.rules.step = TickSpeed::from_fine(between(50, 400) * FineSpeed{100} + made.rules.step.fine() % 100);
  for (Body& body : made.bodies) {
    if (body.velocity != StartVelocity{})
      set_velocity(body, {between(-50'000, 50'000), between(-50'000, 50'000)});
  }
  enrich(made);
  return made;
}

std::vector<Keys> Random::rich_keys(std::size_t count) {
  std::vector<Keys> ticks = keys(count);
  bool jump = false;
  for (Keys& held : ticks) {
    held.jump = jump = jump != one_in(5);
    held.action = one_in(20);
  }
  return ticks;
}

}  // namespace shadowbox
