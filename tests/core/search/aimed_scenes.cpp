#include "tests/core/search/aimed_scenes.hpp"

#include "core/scene/bodies.hpp"
#include "core/scene/speeds.hpp"

namespace shadowbox {
namespace {

/// A cell a tick, in the two units of speed.
constexpr std::int32_t cell_speed = aimed_cell * 100;
constexpr FineSpeed fine_cell = aimed_cell * fine_pixel;

/// Lays a scene out in cells. A body that it returns lasts until the scene is taken.
class CellBoard {
 public:
  CellBoard(Random& random, Model model, Vec2 cells) : random_(random), cells_(cells) {
    scene_.field.size = cells * aimed_cell;
    scene_.bodies.reserve(32);
    rules = {.model = model,
             .step = hundredths(cell_speed),
             .gravity = hundredths(cell_speed),
             .jump = hundredths(cell_speed),
             .max_fall = hundredths(cell_speed)};
    rules.diagonal = random.one_in(3);
  }

  Body& add(Kind kind, Vec2 cell, Vec2 size = {1, 1}) {
    const auto id = static_cast<BodyId>(scene_.bodies.size() + 1);
    scene_.bodies.push_back(
        {id, "body" + std::to_string(id), kind, cell * aimed_cell, Shape::box(size * aimed_cell)});
    if (kind == Kind::goal) scene_.bodies.back().accepts = Kind::player;
    return scene_.bodies.back();
  }

  /// In a cell that nothing else is in, if a few tries find one, and this far from the edges.
  Body& scatter(Kind kind, std::int32_t margin = 0) {
    Vec2 cell = any_cell(margin);
    const auto is_there = [&](const Body& body) {
      return overlap(at_start(body).bounds(), box_at(cell * aimed_cell, {aimed_cell, aimed_cell}));
    };
    for (int tries = 0; tries < 20 && std::ranges::any_of(scene_.bodies, is_there); ++tries)
      cell = any_cell(margin);
    return add(kind, cell);
  }

  Vec2 any_cell(std::int32_t margin = 0) {
    return {random_.between(margin, cells_.x - 1 - margin), random_.between(margin, cells_.y - 1 - margin)};
  }
  Vec2 any_direction() { return direction_of(static_cast<Facing>(random_.below(4))); }

  /// With the bodies in any order, since that decides whose turn comes first.
  Scene scene() {
    for (std::size_t i = scene_.bodies.size(); i > 1; --i)
      std::swap(scene_.bodies[i - 1], scene_.bodies[random_.below(i)]);
    for (std::size_t i = 0; i < scene_.bodies.size(); ++i) scene_.bodies[i].id = static_cast<BodyId>(i + 1);
    scene_.rules = rules;
    return std::move(scene_);
  }

  Rules rules;

 private:
  Random& random_;
  Vec2 cells_;
  Scene scene_;
};

/// There and back by this many cells, at a cell a tick.
Body& travelling(Body& body, Vec2 cells) {
  body.path = {cells * aimed_cell};
  body.speed = fine_cell;
  return body;
}

Model swept_or_platformer(Random& random) { return random.one_in(2) ? Model::swept : Model::platformer; }

/// The player starts on a ledge, over a floor or a pit, with a goal and a few more blocks about.
void lay_ledges(CellBoard& board, Random& random) {
  const std::int32_t row = random.between(2, 4);
  board.add(Kind::wall, {0, row}, {random.between(1, 2), 1});
  board.add(Kind::player, {0, row - 1});
  board.rules.pit = random.one_in(2);
  for (std::size_t walls = random.below(3); walls > 0; --walls) board.scatter(Kind::wall);
  board.scatter(Kind::goal);
}

/// Two teams go the same way along a corridor, with the player between them.
Scene corridor_of_teams(Random& random) {
  CellBoard board(random, Model::swept, {16, 1});
  const std::int32_t behind = random.between(1, 3);
  const std::int32_t ahead = random.between(1, 3);
  travelling(board.add(Kind::wall, {0, 0}), {behind, 0});
  board.add(Kind::player, {1, 0});
  travelling(board.add(Kind::wall, {2, 0}), {ahead, 0});
  board.add(Kind::goal, {random.between(2, 4), 0});
  if (random.one_in(2)) board.add(Kind::wall, {8, 0});
  for (const std::int32_t cells : {behind, ahead, 1}) {
    if (random.one_in(2))
      travelling(board.add(random.one_in(2) ? Kind::wall : Kind::hazard, {12, 0}), {cells, 0});
  }
  return board.scene();
}

/// A one-way lift rises through a ceiling, which crushes only if its team has a solid member.
Scene shaft_of_teams(Random& random) {
  CellBoard board(random, Model::platformer, {6, 7});
  board.rules.jump = hundredths(random.between(0, 1) * cell_speed);
  board.add(Kind::player, {0, 4});
  travelling(board.add(Kind::wall, {0, 5}), {0, -4}).one_way = true;
  board.add(Kind::wall, {0, random.between(1, 3)});
  board.add(Kind::wall, {1, 0}, {1, 7});
  board.add(Kind::goal, {0, 6});
  travelling(board.add(Kind::wall, {4, 5}), {0, random.one_in(4) ? -2 : -4}).one_way = random.one_in(3);
  return board.scene();
}

/// The player or a crate is walled in, but for what passes flush with it.
Scene graze_of_teams(Random& random) {
  CellBoard board(random, Model::platformer, {7, 4});
  board.rules.jump = hundredths(0);
  const bool bears_crate = random.one_in(2);
  board.add(Kind::player, {bears_crate ? 6 : 2, 1});
  board.add(Kind::wall, {6, 2});
  board.add(Kind::wall, {5, 0}, {1, 4});
  if (bears_crate) board.add(Kind::crate, {2, 1});
  travelling(board.add(Kind::wall, {2, 2}), {random.between(-2, 2), 0});
  board.add(Kind::goal, {random.between(0, 4), random.between(1, 3)}).accepts =
      bears_crate ? Kind::crate : Kind::player;
  return board.scene();
}

/// A body starts out of the player's reach, and its path may or may not come within it.
Scene visit_of_teams(Random& random) {
  CellBoard board(random, Model::swept, {8, 1});
  board.add(Kind::player, {0, 0});
  board.add(Kind::goal, {2, 0});
  board.add(Kind::wall, {3, 0});
  travelling(board.add(std::array{Kind::wall, Kind::hazard, Kind::pickup}[random.below(3)], {6, 0}),
             {-random.between(1, 5), 0});
  return board.scene();
}

/// One crate is pushed past another, which it holds fast only for that moment.
Scene passing_crates(Random& random) {
  CellBoard board(random, Model::swept, {3, 4});
  board.rules.push_limit = 1;
  board.add(Kind::wall, {0, 2}, {2, 2});
  board.add(Kind::player, {2, 3});
  board.add(Kind::crate, {2, 2});
  board.add(Kind::crate, {1, 1});
  board.add(Kind::goal, {2, 0}).accepts = Kind::crate;
  board.add(Kind::goal, {0, random.between(0, 1)}).accepts = Kind::crate;
  return board.scene();
}

/// A crate's way along a corridor is through a door or a one-way wall, or else the crate is stuck behind the
/// other and only one goal need be filled.
Scene crates_in_a_corridor(Random& random) {
  CellBoard board(random, Model::swept, {6, 1});
  board.rules.push_limit = 1;
  board.add(Kind::player, {1, 0});
  board.add(Kind::crate, {2, 0});
  board.add(Kind::goal, {random.between(4, 5), 0}).accepts = Kind::crate;
  const std::size_t hindrance = random.below(3);
  if (hindrance == 0) board.add(Kind::wall, {3, 0}).one_way = true;
  if (hindrance == 1) {
    board.add(Kind::wall, {3, 0}).needs.all = true;
    board.add(Kind::pickup, {0, 0});
  }
  if (hindrance == 2) {
    board.rules.win = Winning::any;
    board.add(Kind::crate, {0, 0});
    board.add(Kind::goal, {1, 0}).accepts = Kind::crate;
  }
  return board.scene();
}

}  // namespace

Scene turning_scene(Random& random) {
  const Model model = swept_or_platformer(random);
  CellBoard board(random, model, {9, 2});
  board.add(Kind::player, {random.between(4, 8), 1});
  board.scatter(Kind::wall);
  board.scatter(Kind::goal);
  return board.scene();
}

Scene unsettled_scene(Random& random) {
  CellBoard board(random, Model::classic, {4, 4});
  board.rules.step = hundredths(random.between(1, 2) * cell_speed);
  const Vec2 crate = random.point(0, 2);
  board.add(Kind::crate, crate, {2, 2});
  Body& player = board.add(Kind::player, crate + random.point(-1, 1), {2, 2});
  if (random.one_in(3)) player.position.x = -2 * aimed_cell;
  player.facing = static_cast<Facing>(random.below(4));
  board.add(Kind::goal, board.any_cell()).accepts = Kind::crate;
  return board.scene();
}

Scene backing_off_scene(Random& random) {
  CellBoard board(random, Model::classic, {4, 3});
  // A crate that sticks out at the side meets that edge even when it is pushed up or down.
  board.add(Kind::crate, {random.between(-1, 3), 1}, {2, 1});
  board.scatter(Kind::player);
  if (random.one_in(2)) board.scatter(Kind::wall);
  board.scatter(Kind::goal);
  return board.scene();
}

Scene ledge_scene(Random& random) {
  CellBoard board(random, Model::platformer, {7, 6});
  lay_ledges(board, random);
  board.rules.coyote = random.between(0, 2);
  if (!random.one_in(3)) board.rules.jump_buffer = random.between(0, 2);
  return board.scene();
}

Scene pressing_scene(Random& random) {
  CellBoard board(random, Model::platformer, {4, 7});
  lay_ledges(board, random);
  board.rules.jump = hundredths(random.between(1, 2) * cell_speed);
  if (random.one_in(3)) board.rules.jump_cut = 0;
  if (random.one_in(3)) board.rules.air_jumps = 1;
  if (random.one_in(5)) board.rules.jump_buffer = 1;
  if (random.one_in(3)) {
    board.rules.wall_jump = fine_cell;
    board.rules.wall_jump_ticks = random.between(0, 1);
    board.add(Kind::wall, {random.between(1, 3), 1}, {1, 6});
  }
  return board.scene();
}

Scene spring_scene(Random& random) {
  CellBoard board(random, Model::platformer, {4, 8});
  board.rules.jump = hundredths(random.between(1, 2) * cell_speed);
  if (!random.one_in(4)) board.rules.jump_cut = random.between(0, 1) * fine_cell;
  board.add(Kind::wall, {random.between(0, 3), 7}).spring = random.between(2, 3) * fine_cell;
  for (const Kind kind : {Kind::player, Kind::goal, Kind::hazard}) board.scatter(kind);
  return board.scene();
}

Scene ladder_scene(Random& random) {
  CellBoard board(random, Model::platformer, {3, 5});
  board.rules.drop_through = random.one_in(2);
  board.rules.climb = random.between(1, 2) * fine_cell;
  board.rules.pit = random.one_in(3);
  board.add(Kind::player, {0, 1});
  const std::int32_t ledge = random.between(1, 3);
  board.add(Kind::wall, {0, 2}, {ledge, 1}).one_way = true;
  if (ledge == 1 && random.one_in(2)) {
    // The only way across is to take hold without climbing.
    board.add(Kind::ladder, {1, 1});
    board.add(Kind::hazard, {1, 0});
    board.add(Kind::hazard, {1, 2}, {1, 3});
  } else if (ledge == 1) {
    // Up takes hold in the air, where no jump is possible.
    board.rules.jump = hundredths(0);
    board.add(Kind::ladder, {1, 0}, {1, 2});
    board.add(Kind::goal, {1, 0});
    return board.scene();
  } else if (random.one_in(2)) {
    board.add(Kind::ladder, board.any_cell(), {1, 2});
  }
  board.scatter(Kind::goal);
  return board.scene();
}

Scene rounds_scene(Random& random) {
  CellBoard board(random, Model::swept, {5, 2});
  board.add(Kind::player, {0, 0});
  board.add(Kind::goal, {4, random.between(0, 1)});
  for (const std::int32_t column : {2, 3}) {
    Body& body = board.add(random.one_in(2) ? Kind::hazard : Kind::wall, {column, random.between(-1, 1)});
    travelling(body, {0, random.between(1, 3)});
    if (random.one_in(3)) body.speed = fine_cell * 3 / 2;
  }
  return board.scene();
}

Scene teams_scene(Random& random) {
  return std::array{corridor_of_teams, shaft_of_teams, graze_of_teams,
                    visit_of_teams}[random.below(4)](random);
}

Scene door_scene(Random& random) {
  CellBoard board(random, all_models[random.below(3)], {6, 2});
  Body& door = board.add(Kind::wall, {random.between(2, 4), 0}, {1, 2});
  board.add(Kind::player, {0, 1});
  board.add(Kind::goal, {5, 1});
  const std::string key = board.scatter(Kind::pickup).name;
  board.scatter(Kind::pickup);
  if (random.one_in(2)) board.scatter(Kind::pickup);
  door.needs = random.one_in(3) ? Needs{true} : Needs{false, {key}};
  return board.scene();
}

Scene waiting_goal_scene(Random& random) {
  CellBoard board(random, all_models[random.below(3)], {6, 2});
  board.rules.win = random.one_in(2) ? Winning::any : Winning::all;
  Body& wall = board.add(Kind::wall, {4, 0}, {1, 2});
  board.add(Kind::player, {0, 1});
  const std::array pickups{board.scatter(Kind::pickup).name, board.scatter(Kind::pickup).name};
  if (random.one_in(2)) wall.needs.names = {pickups[0]};
  const Vec2 cell = board.any_cell();
  for (const std::string& pickup : pickups) {
    Body& goal = board.add(Kind::goal, random.one_in(3) ? board.any_cell() : cell);
    if (!random.one_in(4)) goal.needs = random.one_in(3) ? Needs{true} : Needs{false, {pickup}};
  }
  return board.scene();
}

Scene losing_scene(Random& random) {
  CellBoard board(random, Model::platformer, {6, 6});
  lay_ledges(board, random);
  board.add(Kind::goal, {1, 1});
  board.rules.win = Winning::any;
  const Vec2 hazard = board.scatter(Kind::hazard).position;
  board.scatter(Kind::pickup);
  board.scatter(random.one_in(2) ? Kind::pickup : Kind::goal).position = hazard;
  return board.scene();
}

Scene waiting_scene(Random& random) {
  const std::size_t cause = random.below(6);
  CellBoard board(random, random.one_in(3) ? Model::classic : Model::swept,
                  {cause == 1 || cause == 5 ? 6 : 4, 3});
  Body& player = board.add(Kind::player, {1, 1});
  Body& own_goal = board.add(Kind::goal, {1, 1});
  if (cause == 0) {
    own_goal.needs.all = true;
    board.add(Kind::pickup, {1, 1});
    return board.scene();
  }
  if (cause == 1) {
    own_goal.position.x = random.between(3, 4) * aimed_cell;
    board.rules.step = hundredths(2 * cell_speed);
    board.rules.deceleration = fine_cell;
    return board.scene();
  }
  if (cause == 5) {
    // Two steps of 2.5 px pass the goal, unless the carry is dropped between them.
    board.rules.step = hundredths(250);
    player.shape = own_goal.shape = Shape::box({1, 1});
    own_goal.position.x += 4;
    return board.scene();
  }
  Body& crate = board.add(Kind::crate, {3, 1});
  board.add(Kind::goal, {3, 2}).accepts = Kind::crate;
  if (cause == 2) crate.velocity = hundredths(Vec2{0, cell_speed});
  if (cause == 3) travelling(board.add(Kind::wall, {3, 0}), {0, 1});
  return board.scene();
}

Scene twins_scene(Random& random) {
  const bool has_balls = random.one_in(2);
  CellBoard board(random, Model::swept, has_balls ? Vec2{8, 1} : Vec2{5, 2});
  board.rules.diagonal = false;
  board.rules.push_limit = random.between(1, 2);
  const Kind kind = has_balls ? Kind::ball : Kind::crate;
  if (has_balls) {
    board.rules.kick = random.between(1, 2) * fine_cell;
    board.rules.friction = random.between(0, 1) * fine_cell;
    board.rules.bounce = fine_pixel;
  }
  board.add(Kind::player, {0, 0});
  Body& first = board.add(kind, {1, 0});
  Body& second = board.add(kind, {random.between(2, 3), has_balls ? 0 : random.between(0, 1)});
  const std::size_t difference = has_balls ? 0 : random.below(5);
  if (difference == 3) first.velocity = hundredths(Vec2{0, cell_speed});
  if (difference == 1) first.kind = Kind::ball;
  Body& goal = board.scatter(Kind::goal);
  goal.accepts = kind;
  if (difference == 2) {
    // The flatter of the two passes over the goal.
    second.shape = goal.shape = Shape::box({aimed_cell, aimed_cell / 2});
    goal.position = {3 * aimed_cell, aimed_cell / 2};
  }
  if (random.one_in(2)) board.scatter(Kind::goal);
  return board.scene();
}

Scene puzzle_scene(Random& random) {
  if (random.one_in(8)) return passing_crates(random);
  if (random.one_in(5)) return crates_in_a_corridor(random);
  const std::int32_t rows = random.between(1, 3);
  CellBoard board(random, Model::swept, {rows == 3 ? 4 : 6, rows});
  board.rules.diagonal = false;
  board.rules.push_limit = random.one_in(3) ? 2 : 1;
  board.add(Kind::player, {0, 0});
  const std::int32_t crates = random.between(1, 2);
  for (std::int32_t crate = 0; crate < crates; ++crate)
    board.add(Kind::crate, {1 + crate, rows == 3 ? 1 : 0});
  for (std::int32_t goal = random.one_in(5) ? 1 : 0; goal < crates; ++goal)
    board.scatter(Kind::goal).accepts = Kind::crate;
  if (random.one_in(4)) board.scatter(Kind::goal);
  if (rows == 3 && random.one_in(2)) board.scatter(Kind::wall).one_way = random.one_in(2);
  return board.scene();
}

Scene passing_scene(Random& random) {
  const Model model = all_models[random.below(3)];
  CellBoard board(random, model, {5, 3});
  board.rules.diagonal = false;
  board.scatter(Kind::player);
  Body& goal = board.scatter(Kind::goal);
  const std::size_t neighbour = random.below(7);
  if (neighbour == 0) board.scatter(Kind::crate);
  if (neighbour == 1) board.add(Kind::ball, {2, 2}).velocity = hundredths(Vec2{0, cell_speed});
  if (neighbour == 2) {
    board.add(Kind::wall, {2, 0}, {1, 3}).needs.all = true;
    board.scatter(Kind::pickup);
  }
  if (neighbour == 3) goal.needs.names = {board.scatter(Kind::pickup).name};
  if (neighbour == 4) {
    // In one tick it comes from further than the player looks.
    travelling(board.add(random.one_in(2) ? Kind::wall : Kind::hazard, {0, random.between(0, 2)}), {4, 0})
        .speed *= 4;
  }
  if (neighbour >= 5) {
    const Vec2 way = board.any_direction();
    Body& body = travelling(
        board.scatter(std::array{Kind::wall, Kind::wall, Kind::hazard, Kind::pickup}[random.below(4)]),
        way * 2);
    body.speed *= random.between(1, 2);
  }
  return board.scene();
}

}  // namespace shadowbox
