#include "core/io/scene_file.hpp"
#include "core/run/measures.hpp"
#include "core/run/narration.hpp"
#include "tests/support/random.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

#include <memory>
#include <set>

namespace shadowbox {
namespace {

Reference::FaultSet faults_in(const TickLog& log) {
  Reference::FaultSet faults;
  for (Event event : log.events) {
    if (event.kind == EventKind::overlap && event.other < event.body) std::swap(event.body, event.other);
    if (is_fault(event.kind)) faults.emplace(event.kind, event.body, event.other);
  }
  return faults;
}

void push_new_parts_to_their_limits(Scene& scene, Random& random) {
  for (Body& body : scene.bodies) {
    if (random.one_in(3)) body.shape = Shape::circle(random.one_in(2) ? 1 : max_coordinate);
  }
  Scene enriched = scene;
  random.enrich(enriched);
  for (const Parameter& rule : parameters()) {
    if (rule.format > 1 && rule.type == Parameter::Type::fine && random.one_in(2))
      rule.set(enriched.rules, rule.max);
  }
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = enriched.bodies[i];
    body.shape = scene.bodies[i].shape;
    if (body.path.empty()) continue;
    body.path[0] = random.point(-max_coordinate, max_coordinate);
    body.speed = random.one_in(2) ? 1 : max_path_speed;
  }
  scene = enriched;
}

class Models : public testing::TestWithParam<Model> {};
INSTANTIATE_TEST_SUITE_P(Rules, Models, testing::ValuesIn(all_models),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST_P(Models, AgreeWithThePixelByPixelRulesAndOnlyClassicHasFaults) {
  Ticker ticker;  // One for all scenes, which shows that it keeps nothing that matters.
  TickLog log;
  std::set<EventKind> kinds;
  for (unsigned seed = 0; seed < 600; ++seed) {
    Random random(seed);
    const World world(random.scene(GetParam()));
    Reference reference(world.scene());
    State state = world.start();
    for (const Keys keys : random.keys(60)) {
      ticker.tick(world, state, keys, &log);
      const Reference::FaultSet faults = reference.tick(keys);
      ASSERT_EQ(faults_in(log), faults) << "seed " << seed;
      for (const auto& fault : faults) kinds.insert(std::get<0>(fault));
      for (const BodyIndex body : world.movers()) {
        ASSERT_EQ(world.placed(body, state).position, reference.position(body)) << "seed " << seed;
      }
      ASSERT_EQ(ticker.won(world, state), reference.won()) << "seed " << seed;
    }
  }
  EXPECT_EQ(kinds.size(), GetParam() == Model::classic ? 3 : 0);
}

TEST_P(Models, AgreeWithThePixelByPixelRulesOnAllThatFormat2Brought) {
  const char* wanted = std::getenv("SHADOWBOX_RULE_SEEDS");
  Ticker ticker;
  TickLog log{.keeps_phases = true};
  std::set<PhaseKind> seen;
  for (unsigned seed = 0; seed < (wanted != nullptr ? std::stoul(wanted) : 300); ++seed) {
    Random random(seed);
    const World world(random.rich_scene(GetParam()));
    Reference reference(world.scene());
    State state = world.start();
    State unlogged = state;
    for (const Keys keys : random.rich_keys(60)) {
      ticker.tick(world, unlogged, keys);
      ticker.tick(world, state, keys, &log);
      ASSERT_EQ(state, unlogged) << "seed " << seed;
      const Reference::FaultSet faults = reference.tick(keys);
      ASSERT_EQ(state.lost, reference.lost()) << "seed " << seed;
      for (BodyIndex body = 0; body < world.scene().bodies.size(); ++body) {
        ASSERT_TRUE(
            world.placed(body, state).position == reference.position(body) &&
            world.is_gone(body, state) == reference.gone(body) &&
            (!world.moves(body) || state.movers[world.slot(body)].velocity == reference.velocity(body)))
            << "seed " << seed << ", " << world.body(body).name;
      }
      ASSERT_EQ(faults_in(log), faults) << "seed " << seed;
      ASSERT_TRUE(faults.empty() || GetParam() == Model::classic) << "seed " << seed;
      ASSERT_EQ(ticker.won(world, state), reference.won()) << "seed " << seed;
      for (const Phase& phase : log.phases) seen.insert(phase.kind);
    }
  }
  for (auto kind = PhaseKind::path; GetParam() == Model::platformer && kind <= PhaseKind::friction;
       kind = static_cast<PhaseKind>(static_cast<int>(kind) + 1))
    EXPECT_TRUE(seen.contains(kind)) << "no scene has a phase " << name_of(kind);
}

TEST_P(Models, SteppingByPhaseEqualsAWholeTick) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const auto world = std::make_shared<const World>(seed % 2 == 0 ? random.scene(GetParam())
                                                                   : random.rich_scene(GetParam()));
    Timeline timeline(world, {random.rich_keys(30)});
    State whole = world->start();
    Ticker ticker;
    for (Tick tick = 1; tick <= timeline.length(); ++tick) {
      const TickRecord record = timeline.record(tick);
      State stepped = whole;
      ticker.tick(*world, whole, record.keys);
      for (std::size_t i = 0; i < record.log.phases.size(); ++i) {
        for (const Displacement& move : record.log.phases[i].moves) {
          ASSERT_EQ(world->placed(move.body, stepped).position, move.from) << "seed " << seed;
          if (world->moves(move.body)) stepped.movers[world->slot(move.body)].position = move.to;
          if (!world->moves(move.body))
            stepped.offsets[world->team(move.body)] = move.to - world->body(move.body).position;
        }
        State shown = stepped;
        const Phase& phase = record.log.phases[i];
        if (phase.kind == PhaseKind::touch || phase.kind == PhaseKind::pit)
          shown.movers[world->slot(world->player())].position = phase.at;
        ASSERT_EQ(places_in(state_of(record.at_phase(i))), places_in(shown)) << "seed " << seed;
        ASSERT_FALSE(phase_text(record.log.phases[i], record).empty());
      }
      ASSERT_EQ(places_in(stepped), places_in(whole)) << "seed " << seed;
      ASSERT_EQ(state_of(record.after), whole) << "seed " << seed;
    }
  }
}

TEST_P(Models, HoldAtTheLimits) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Random random(seed);
    Scene scene = random.extreme_scene(GetParam());
    if (seed % 2 == 1) push_new_parts_to_their_limits(scene, random);
    ASSERT_EQ(must(parse_scene(scene_json(scene))).scene, scene);
    Timeline timeline(std::make_shared<const World>(scene), {random.rich_keys(25)});
    ASSERT_EQ(state_of(timeline.record(25).after), state_of(timeline.at(25)));
    ASSERT_TRUE(GetParam() == Model::classic || timeline.faults_until(25) == 0) << "seed " << seed;
  }
}

/// It sees only positions, so it needs no help from the model that it judges.
TEST_P(Models, OnlyClassicTakesABodyToTheOtherSideOfAWallThatPartsTheField) {
  int crossings = 0;
  int touches = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    Random random(seed);
    Scene scene = random.scene(GetParam());
    const Axis axis = both_axes[seed % 2];
    const std::int32_t line = scene.field.size[axis] / 2;
    const Vec2 size = along(axis, random.between(1, 3)) + along(across(axis), 2000);
    scene.bodies.push_back(
        {100, "fence", Kind::wall, along(axis, line) - along(across(axis), 1000), Shape::box(size)});
    scene.rules.step = TickSpeed::from_fine(scene.rules.step.fine() * random.between(1, 4));
    Timeline timeline(std::make_shared<const World>(scene), {random.keys(40)});
    const auto side = [&](Tick tick, BodyIndex body) {
      const Box box = timeline.at(tick)->placed(body).bounds();
      touches += box.max[axis] == line ? 1 : 0;
      return box.max[axis] <= line ? -1 : (box.min[axis] >= line + size[axis] ? 1 : 0);
    };
    for (const BodyIndex body : timeline.start()->movers()) {
      for (Tick tick = 1, before = 0; tick <= 40; before = tick++)
        crossings += side(before, body) * side(tick, body) < 0 ? 1 : 0;
    }
  }
  EXPECT_GT(touches, 100);
  EXPECT_EQ(crossings > 0, GetParam() == Model::classic) << crossings;
}

TEST(Swept, LongMovesOfLargeGroupsAgreeWithThePixelByPixelRules) {
  int large_groups = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Scene scene{.field = {{1200, 40}},
                .rules = {Model::swept, TickSpeed::from_pixels(random.between(300, 700))}};
    scene.bodies.push_back({1, "player", Kind::player, {0, 5}, Shape::box({6, 30})});
    for (BodyId id = 2; id < 50; ++id) {
      const Vec2 at{static_cast<std::int32_t>(id) * 9 + random.between(0, seed % 2 == 0 ? 1 : 8),
                    random.between(4, 16)};
      scene.bodies.push_back(
          {id, "", Kind::crate, at,
           seed % 3 == 0 ? random.shape(9) : Shape::box({random.between(3, 7), random.between(9, 20)})});
    }
    scene.bodies.push_back(
        {50, "", Kind::wall, {random.between(700, 1100), random.between(0, 30)}, random.shape(12)});
    Timeline timeline = timeline_of(scene, "R*2");
    Reference reference(scene);
    for (Tick tick = 1; tick <= 2; ++tick) {
      reference.tick({.right = true});
      const SnapshotPtr held = timeline.at(tick);
      const Snapshot& snapshot = *held;
      for (const BodyIndex body : snapshot.world->movers())
        ASSERT_EQ(snapshot.placed(body).position, reference.position(body)) << "seed " << seed;
      for (const Phase& phase : timeline.record(tick).log.phases)
        large_groups += phase.moves.size() > 32 ? 1 : 0;
    }
  }
  EXPECT_GT(large_groups, 8);
}

TEST(Swept, OneLongMoveEqualsManyShortOnes) {
  const char* bodies = R"({"kind": "player", "position": [0, 0], "size": [10, 10]},
      {"kind": "crate", "position": [300000, 5], "points": [[0, 0], [9, 2], [3, 30]]},
      {"kind": "wall", "position": [900000, 20], "points": [[0, 50], [70, 0], [70, 50]]})";
  Timeline one = timeline_of(make_scene(R"("model": "swept", "step": 1000000)", bodies, {1000000, 99}), "R");
  Timeline many =
      timeline_of(make_scene(R"("model": "swept", "step": 1000)", bodies, {1000000, 99}), "R*1000");
  EXPECT_EQ(position_of(one.at(1), "crate"), (Vec2{900046, 5}));
  EXPECT_EQ(digest(state_of(one.at(1))), digest(state_of(many.at(1000))));
}

TEST(Figures, TheThinnestSafeWallIsExactlyWhereSkippingStops) {
  Scene scene = demo_scene({"step=30", "player.position=130,150"});
  const std::int32_t safe = thinnest_safe_wall(scene.rules, scene.bodies[0], Axis::x);
  scene.bodies[1].kind = Kind::wall;
  for (const std::int32_t width : {safe - 1, safe}) {
    scene.bodies[1].shape = Shape::box({width, 16});
    Timeline timeline = timeline_of(scene, "R");
    EXPECT_EQ(position_of(timeline.at(1), "player").x, width == safe ? 130 : 160);
  }
  EXPECT_EQ(skipping_step(scene.bodies[0], demo_scene().bodies[1]), 36);
}

TEST(Figures, AJumpIsMeasuredByPlayingIt) {
  const Rules rules{.model = Model::platformer, .step = hundredths(200), .gravity = hundredths(47)};
  const Jump jump = free_jump(rules).value();
  EXPECT_EQ(jump.height, 72);
  EXPECT_EQ(jump.reach, 72);
  EXPECT_TRUE(jump.lands);
  EXPECT_FALSE(free_jump({.model = Model::platformer, .gravity = hundredths(0)}).value().lands);
  EXPECT_FALSE(free_jump({.model = Model::platformer, .jump = hundredths(0)}));
}

TEST(Overlaps, AreThoseThatBruteForceFindsInFileOrder) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Scene scene = Random(seed).scene(Model::swept);
    std::vector<BodyPair> all;
    std::vector<BodyPair> harmful;
    for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
      for (BodyIndex j = i + 1; j < scene.bodies.size(); ++j) {
        const Body& a = scene.bodies[i];
        const Body& b = scene.bodies[j];
        if (!is_solid(a.kind) || !is_solid(b.kind) || !overlap(at_start(a), at_start(b))) continue;
        all.emplace_back(i, j);
        if ((is_mover(a.kind) || is_mover(b.kind)) && !a.one_way && !b.one_way) harmful.emplace_back(i, j);
      }
    }
    ASSERT_EQ(find_overlaps(scene, OverlapFilter::all_solids, 1000).pairs, all);
    ASSERT_EQ(find_overlaps(scene, OverlapFilter::harmful, 1000).pairs, harmful);
    ASSERT_EQ(find_overlaps(scene, OverlapFilter::all_solids, 2).cut, all.size() > 2);
  }
}

}  // namespace
}  // namespace shadowbox
