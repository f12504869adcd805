#include <gmock/gmock.h>
#include <shadowbox/game.hpp>

#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Happened = GameEvent::Type;

Game small_level() {
  return must(Game::start(make_scene(R"("model": "platformer", "step": 10, "gravity": 4, "jump": 8)", R"(
      {"kind": "player", "position": [0, 90], "size": [10, 10]},
      {"kind": "wall", "position": [0, 100], "size": [400, 10], "properties": {"sound": "grass", "grip": 0.5, "wet": true}},
      {"kind": "pickup", "name": "key", "position": [15, 90], "size": [4, 4]},
      {"kind": "wall", "position": [40, 60], "size": [10, 40], "needs": ["key"]},
      {"kind": "hazard", "position": [80, 95], "size": [10, 5]},
      {"kind": "wall", "position": [200, 20], "size": [20, 5], "path": [[50, 0]], "speed": 2},
      {"kind": "wall", "position": [300, 60], "points": [[0, 40], [40, 40], [40, 0]]})")));
}

std::vector<GameEvent> events_of(const Game& game) { return {game.events().begin(), game.events().end()}; }

TEST(Game, TellsOfAJumpAndALanding) {
  Game game = small_level();
  EXPECT_TRUE(game.standing(0));
  EXPECT_TRUE(game.events().empty());
  game.tick({.left = true, .jump = true});
  EXPECT_THAT(events_of(game), Contains(GameEvent{Happened::jump, 0}));
  EXPECT_EQ(game.velocity(0), (Velocity{0, -80'000}));
  EXPECT_EQ(game.velocity(5), (Velocity{20'000, 0}));
  EXPECT_EQ(game.facing(), Facing::left);
  EXPECT_FALSE(game.standing(0));
  for (int tick = 0; tick < 5; ++tick) game.tick({});
  EXPECT_THAT(events_of(game), Contains(GameEvent{Happened::landing, 0, 1}));
  ASSERT_EQ(game.contacts().size(), 1);
  EXPECT_EQ(game.contacts()[0], (Contact{0, 1}));
}

TEST(Game, TellsOfAPickupADoorAndALoss) {
  Game game = small_level();
  game.tick({.right = true});
  EXPECT_THAT(events_of(game),
              ElementsAre(GameEvent{Happened::pickup, 0, 2}, GameEvent{Happened::opening, 3, 2}));
  EXPECT_TRUE(game.gone(2) && game.gone(3));
  for (int tick = 0; tick < 7; ++tick) game.tick({.right = true});
  EXPECT_TRUE(game.lost());
  EXPECT_THAT(events_of(game), ElementsAre(GameEvent{Happened::loss, 0, 4}));
}

TEST(Game, EventsAreTheSameHoweverSeldomTheyAreAskedFor) {
  for (unsigned seed = 0; seed < 45; ++seed) {
    Random random(seed);
    Game watched = must(Game::start(random.rich_scene(all_models[seed % 3])));
    Game left_alone = watched;
    for (const Keys keys : random.rich_keys(150)) {
      for (Game* game : {&watched, &left_alone})
        game->tick({keys.up, keys.down, keys.left, keys.right, keys.jump});
      const std::vector<GameEvent> events = events_of(watched);
      if (random.one_in(20)) {
        const std::size_t body = random.below(watched.scene().bodies.size());
        const Vec2 place = random.point(0, 40);
        for (Game* game : {&watched, &left_alone}) {
          if (game->place(body, place)) must(game->set_velocity(body, {12'345, -20'000}));
        }
      }
      if (random.one_in(30)) left_alone = Game(left_alone);
      if (random.one_in(40)) {
        ASSERT_EQ(events_of(left_alone), events) << "seed " << seed;
      }
    }
  }
}

TEST(Game, ABodyCanBePlacedAndSetGoing) {
  Game game = must(Game::start(make_scene(R"("model": "swept", "step": 1)", R"(
      {"kind": "player", "position": [0, 0], "size": [10, 10]}, {"kind": "crate", "position": [50, 50], "size": [10, 10]},
      {"kind": "wall", "position": [90, 0], "size": [10, 10]})")));
  const Scene* given = &game.scene();
  must(game.place(1, {20, 20}));
  must(game.set_velocity(1, {25'000, 0}));
  game.tick({});
  game.tick({});
  EXPECT_EQ(game.position(1), (Vec2{25, 20}));
  EXPECT_EQ(&game.scene(), given);
  EXPECT_THAT(refusal(game.place(2, {})), HasSubstr("bodies[2]: found a wall"));
  EXPECT_THAT(refusal(game.place(0, {INT32_MIN, 0})), HasSubstr("limit"));
  EXPECT_THAT(refusal(game.set_velocity(0, {INT64_MIN, 0})), HasSubstr("limit"));
}

TEST(Game, SweepsAnyShapeAgainstWhatIsThereNow) {
  Game game = small_level();
  const Shape bullet = Shape::circle(2);
  Slide slide = must(game.sweep(bullet, {0, 92}, {1000, 0}));
  EXPECT_EQ(slide.position, (Vec2{38, 92}));
  EXPECT_EQ(slide.x.value().body, 3);
  game.tick({.right = true});
  EXPECT_EQ(must(game.sweep(bullet, {0, 92}, {1000, 0})).x.value().body, 0);
  slide = must(game.sweep(bullet, {0, 92}, {1000, -1000}, 0));
  EXPECT_EQ(slide.x.value().body, 6);
  EXPECT_EQ(slide.x.value().normal, (Vec2{-1, -1}));
  EXPECT_EQ(slide.y.value().body, std::nullopt);
  EXPECT_THAT(refusal(game.sweep(Shape{}, {}, {1, 0})), HasSubstr("shape"));
}

TEST(Game, ABodysOwnValuesAreReadAsTextOrNumbers) {
  const Body floor = small_level().scene().bodies[1];
  EXPECT_EQ(text_property(floor, "sound"), "grass");
  EXPECT_EQ(number_property(floor, "grip"), 0.5);
  EXPECT_EQ(number_property(floor, "wet"), 1);
  EXPECT_EQ(number_property(floor, "sound"), std::nullopt);
  EXPECT_EQ(text_property(floor, "other"), std::nullopt);
}

}  // namespace
}  // namespace shadowbox
