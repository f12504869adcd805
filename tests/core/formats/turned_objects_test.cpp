#include "core/formats/level/map_element.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/formats/tiled/patch/map_update.hpp"
#include "core/geometry/figure.hpp"
#include "core/io/scene_file.hpp"
#include "tests/core/formats/tiled_maps.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using TurnedObjects = Tiled;

/// How far the body's true corners are from where Tiled draws those of the map's last object, which is a box.
double furthest_corner(const Body& body, const std::string& map) {
  SourceFiles files;
  const MapElement object =
      files.parse(map, "m.tmx").children("objectgroup", "layers").back().children("object", "objects").back();
  const Point size{object.number("width"), object.number("height")};
  const Point top_left{0, object.find("gid") ? -size.y : 0};
  const std::vector<Point> ours = figure_of(at_start(body), nullptr).corners();
  double furthest = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const Point theirs = Point{object.number("x"), object.number("y")} +
                         rotated(Rect{top_left, top_left + size}.corners()[i], object.number("rotation"));
    furthest = std::max(furthest, length(ours[i] - theirs));
  }
  return furthest;
}

TEST_F(TurnedObjects, KeepTheirAngleInAndThroughSaveToMap) {
  Random random(1);
  for (int i = 0; i < 150; ++i) {
    const double degrees = i % 3 == 0 ? random.between(-3, 3) * 90 : random.between(-3600, 3600) / 10.0;
    const Vec2 size = random.point(2, 50);
    const std::string map =
        tmx(fmt::format(R"({}<objectgroup id="1" name="o"><object id="1" type="Player" width="4" height="4"/>
      <object id="2" type="Spikes" {} x="150" y="150" width="{}" height="{}" rotation="{}"/></objectgroup>)",
                        plain_tiles, i % 2 == 0 ? R"(gid="1")" : "", size.x, size.y, degrees));
    const Import imported = load("m.tmx", map);
    Scene edited = imported.scene;
    Body& body = edited.bodies[1];
    ASSERT_EQ(degrees_of(body.shape), degrees);
    ASSERT_EQ(size_of(body), size);
    ASSERT_LE(furthest_corner(body, map), 0.71) << i;

    if (random.one_in(2)) body = must(resized(body, random.point(2, 50)));
    body.shape = body.shape.turned(random.between(-12, 12) * 15 * fine_degree);
    body.position = body.position + random.point(-3, 3);
    const MapUpdate update =
        must(update_map(*imported.contents.link, folder / "m.tmx", {}, imported.scene, edited));
    ASSERT_THAT(update.left_out, IsEmpty()) << i;
    ASSERT_LE(furthest_corner(body, update.bytes), 0.71) << i;
  }
}

TEST_F(TurnedObjects, AnExportIsTurnedAsTiledTurnsItAndComesBackTheSame) {
  Random random(2);
  for (int i = 0; i < 60; ++i) {
    Scene scene = must(parse_scene(scene_json(random.rich_scene(Model::swept)))).scene;
    scene.bodies.push_back({.id = next_body_id(scene),
                            .name = "bar",
                            .position = random.point(0, 99),
                            .shape = Shape::box(random.point(1, 40))});
    for (Body& body : scene.bodies) {
      if (is_shaped(body.kind))
        body.shape = body.shape.turned(random.one_in(2) ? random.between(-8, 8) * 45 * fine_degree
                                                        : random.between(-999'999, 999'999));
    }
    std::vector<std::string> notes;
    const std::string map = tmx_text(scene, folder.path(), notes);
    ASSERT_LE(furthest_corner(scene.bodies.back(), map), 1e-5);
    const Import back = must(parse_tiled_map(map, folder / "m.tmx"));
    ASSERT_EQ(back.scene, scene) << i;
    ASSERT_THAT(back.notes, IsEmpty());
  }
}

}  // namespace
}  // namespace shadowbox
