#include "core/io/scene_file.hpp"
#include "editor/document/document.hpp"
#include "editor/document/operations.hpp"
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

Edit random_edit(Random& random, const Scene& scene) {
  const Selection some = random_selection(random, scene);
  const std::vector cells{box_at(random.point(0, 6) * 16, random.point(1, 3) * 16),
                          box_at(random.point(0, 6) * 16, {16, 16})};
  switch (random.below(11)) {
    case 0: return add_bodies(scene, {new_body(static_cast<Kind>(random.below(6)), random.point(0, 99))});
    case 1: return move_bodies(scene, some, random.point(-9, 9));
    case 2: return delete_bodies(scene, some);
    case 3: return add_copies(scene, must(bodies_in_clipboard(clipboard_text(scene, some), "")), {3, 3});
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

TEST(History, UndoingEverythingRestoresTheBytesAndRedoingItTheFinalOnes) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Document document(random.scene(Model::swept));
    std::vector<std::string> bytes{scene_json(document.scene())};
    for (int i = 0; i < 40; ++i) {
      if (random.one_in(8)) document.go_to(random.below(bytes.size()));
      for (std::size_t previews = 1 + random.below(3); previews > 0; --previews) {
        document.cancel();
        document.preview("step", random_edit(random, document.scene()));
      }
      const std::size_t done = document.done();
      random.one_in(5) ? document.cancel() : document.commit();
      if (document.done() > done) {
        bytes.resize(document.done());
        bytes.push_back(scene_json(document.scene()));
      }
      ASSERT_EQ(scene_json(must(parse_scene(scene_json(document.scene()))).scene), bytes[document.done()])
          << "seed " << seed;
    }
    for (const std::size_t count : {std::size_t{0}, bytes.size() - 1, bytes.size() / 2, std::size_t{0}}) {
      document.go_to(count);
      ASSERT_EQ(scene_json(document.scene()), bytes[count]) << "seed " << seed;
    }
  }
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
