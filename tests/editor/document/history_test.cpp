#include "core/formats/open_scene.hpp"
#include "core/io/scene_file.hpp"
#include "core/scene/route.hpp"
#include "editor/document/clips.hpp"
#include "editor/document/document.hpp"
#include "editor/document/erasing.hpp"
#include "editor/document/level_moves.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/pasting.hpp"
#include "editor/document/things.hpp"
#include "editor/document/type_edits.hpp"
#include "editor/tools/tile_kit.hpp"
#include "tests/editor/document/level_judge.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

Selection random_selection(Random& random, const Scene& scene) {
  Selection selection;
  for (const Body& body : scene.bodies) {
    if (random.one_in(3)) selection.add(body.id);
  }
  return selection;
}

Edit random_type_edit(Random& random, const Scene& scene, const Selection& some) {
  if (scene.types.empty() || random.one_in(8)) return make_type(scene, some);
  const BodyType& type = scene.types[random.below(scene.types.size())];
  const auto typed = std::ranges::find(scene.bodies.rbegin(), scene.bodies.rend(), type.name, &Body::type);
  switch (random.below(typed == scene.bodies.rend() ? 8 : 10)) {
    case 0: return add_thing(scene, *body_of({nullptr, type.name}, scene));
    case 1: return rename_type(scene, type.name, type.name + '!' + std::to_string(random.below(1'000'000)));
    case 2: return random.one_in(3) ? delete_type(scene, type.name) : Edit{};
    case 3: return change_bodies(scene, some, [&](Body& body) { body = retyped(scene, body, &type); });
    case 4:
      return change_type(scene, type.name,
                         [&](Body& body) { body = as_kind(body, static_cast<Kind>(random.below(10))); });
    case 5:
      return change_type(scene, type.name, [&](Body& body) { body = reshaped(body, random.shape(20)); });
    case 6:
    case 7:
      return change_type(scene, type.name, [&](Body& body) {
        body.properties = random.one_in(2) ? Properties{{"a", "1"}, {"b", std::to_string(random.below(3))}}
                                           : Properties{{"b", "0"}};
        set_path(body, random.one_in(2) ? std::vector{random.point(1, 9)} : std::vector<Vec2>{});
      });
    case 8: return give_to_type(scene, *typed, overrides_of(*typed, type));
    default: {
      const Body plain = put_back(scene, *typed, overrides_of(*typed, type));
      EXPECT_EQ(plain.shape, inherited_by(plain, type).shape);
      EXPECT_EQ(plain.properties, type.body.properties);
      return {.changed = {plain}};
    }
  }
}

Edit random_edit(Random& random, const Scene& scene) {
  const Selection some = random_selection(random, scene);
  if (random.one_in(3)) return random_type_edit(random, scene, some);
  const std::vector cells{box_at(random.point(0, 6) * 16, random.point(1, 3) * 16),
                          box_at(random.point(0, 6) * 16, {16, 16})};
  switch (random.below(11)) {
    case 0: return add_bodies(scene, {new_body(static_cast<Kind>(random.below(6)), random.point(0, 99))});
    case 1: return move_bodies(scene, some, random.point(-9, 9));
    case 2: return delete_bodies(scene, some);
    case 3:
      return must(paste_clip(scene, must(parse_clip(scene_json(clip_of(scene, some)), "")), {3, 3})).edit;
    case 4: return reorder_bodies(scene, some, static_cast<Order>(random.below(4)));
    case 5: return paint_walls(scene, cells);
    case 6: return erase_walls(scene, cells);
    case 7:
      return {.field = Field{random.point(1, 999)},
              .rules = values_of(random.scene(Model::platformer).rules)};
    case 8:
      return change_bodies(scene, some,
                           [&](Body& body) { body = as_kind(body, static_cast<Kind>(random.below(6))); });
    case 9: return {.about = About{std::to_string(random.below(99))}};
    default: {
      const auto drawn = shape_body(
          scene, {}, {random.point(0, 99), random.point(0, 99), random.point(0, 99), random.point(0, 99)});
      return drawn ? *drawn : Edit{};
    }
  }
}

/// `others` are levels to paste from.
Edit random_level_edit(Random& random, const Scene& scene, const std::vector<Scene>& others) {
  const Box area = box_at(random.point(-1, 14) * 16, random.point(1, 4) * 16);
  Selection all;
  for (const Body& body : scene.bodies) all.add(body.id);
  const auto or_none = [](const Result<Edit>& edit) { return edit ? *edit : Edit{}; };
  switch (random.below(9)) {
    case 0: return erase_cells(scene, {{}, {8, 8}}, {box_at(random.point(0, 30), random.point(1, 9))});
    case 1: return or_none(resize_field(scene, random.point(40, 700), random.point(0, 2)));
    case 2: return move_bodies(scene, all, random.point(-40, 40));
    case 3: return move_bodies(scene, random_selection(random, scene), random.point(-200, 200));
    case 4: return delete_bodies(scene, random_selection(random, scene));
    case 5: return delete_outside(scene);
    case 6: {
      TileKit kit{.mode = TileMode::select};
      kit.suit(layers_of(scene.field));
      const Lattice cells = kit.lattice(layers_of(scene.field), 16);
      kit.selection = cells.area_of(cells.cells_over(area));
      return random.one_in(2)
                 ? kit.turn(scene, Turn::clockwise)
                 : must(paste_clip(scene, clip_of_tiles(scene, kit.layer, area), random.point(-99, 99))).edit;
    }
    default: {
      const Scene& source = random.one_in(2) ? scene : others[random.below(others.size())];
      Scene clip = must(parse_clip(scene_json(clip_of(source, random_selection(random, source))), ""));
      relate_pasted(clip, layers_of(source.field), scene);
      return must(paste_clip(scene, clip, random.point(-99, 99))).edit;
    }
  }
}

void expect_exact_history(Random& random, const Scene& first, int steps,
                          const std::function<Edit(Random&, const Scene&)>& make) {
  Document document(first);
  std::vector<std::string> bytes{scene_json(document.scene())};
  for (int i = 0; i < steps; ++i) {
    if (random.one_in(8)) document.go_to(random.below(bytes.size()));
    for (std::size_t previews = 1 + random.below(3); previews > 0; --previews) {
      document.cancel();
      document.preview("step", make(random, document.scene()));
    }
    const std::size_t done = document.done();
    random.one_in(5) ? document.cancel() : document.commit();
    if (document.done() > done) {
      bytes.resize(document.done());
      bytes.push_back(scene_json(document.scene()));
    }
    ASSERT_EQ(scene_json(must(parse_scene(scene_json(document.scene()))).scene), bytes[document.done()]);
  }
  for (const std::size_t count : {std::size_t{0}, bytes.size() - 1, bytes.size() / 2, std::size_t{0}}) {
    document.go_to(count);
    ASSERT_EQ(scene_json(document.scene()), bytes[count]);
  }
}

TEST(History, UndoingEverythingRestoresTheBytesAndRedoingItTheFinalOnes) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random(seed);
    ASSERT_NO_FATAL_FAILURE(expect_exact_history(random, random.scene(Model::swept), 40, random_edit))
        << "seed " << seed;
  }
}

TEST(History, SoItDoesForErasingResizingMovingAndPastingTiles) {
  const TempFolder folder;
  const std::vector<Scene> levels{must(open_scene("meadow")).file.scene,
                                  must(open_scene(write_ldtk_level(folder))).file.scene};
  const auto make = [&](Random& random, const Scene& scene) {
    return random_level_edit(random, scene, levels);
  };
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    ASSERT_NO_FATAL_FAILURE(expect_exact_history(random, levels[seed % 2], 20, make)) << "seed " << seed;
  }
}

TEST(History, PuttingBackAKindBringsWhatOnlyTheTypesKindCanHave) {
  Body saw = reshaped(new_body(Kind::hazard, {}), Shape::box({4, 8}));
  set_path(saw, {{9, 0}});
  Scene scene;
  apply(add_bodies(scene, {saw}), scene);
  apply(make_type(scene, Selection({scene.bodies[0].id})), scene);
  const Body label = as_kind(scene.bodies[0], Kind::label);
  const Body back = put_back(scene, label, overrides_of(label, scene.types[0]));
  EXPECT_EQ(back.kind, Kind::hazard);
  EXPECT_EQ(back.shape, saw.shape);
  EXPECT_EQ(back.path, saw.path);
}

TEST(History, AStepHoldsOnlyTheBodiesThatChanged) {
  Scene scene;
  apply(add_bodies(scene, std::vector(5000, new_body(Kind::wall, {}))), scene);
  Document document(scene);
  const Selection one({2500});
  document.preview("move", move_bodies(document.scene(), one, {1, 1}));
  document.commit();
  document.preview("reorder", reorder_bodies(document.scene(), one, Order::first));
  document.commit();
  document.preview("delete", delete_bodies(document.scene(), one));
  document.commit();
  ASSERT_EQ(document.steps().size(), 3);
  for (const Document::Step& step : document.steps())
    EXPECT_EQ(step.reverse.changed.size() + step.reverse.inserted.size(), 1);
}

}  // namespace
}  // namespace shadowbox
