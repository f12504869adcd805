#include "editor/view/tiles/layers.hpp"
#include "tests/support/random.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <set>

namespace shadowbox {
namespace {

class ManyTiles : public testing::Test {
 protected:
  static constexpr Color clear{0, 0, 0, 0};
  static constexpr Color red{255, 0, 0};
  static constexpr Color blue{0, 0, 255};

  /// Returns what a cell holds to show it. It stands on the bottom left of a 16 px cell.
  std::uint32_t add_tile(std::int32_t side, const std::function<Color(Vec2)>& color_of) {
    Image image{{side, side}};
    for (std::int32_t i = 0; i < side * side; ++i) image.pixels.push_back(color_of({i % side, i / side}));
    const auto index = static_cast<std::uint32_t>(content.tiles.size());
    content.sheets.push_back({(folder / (std::to_string(index) + ".png")).string()});
    must(save_png(std::filesystem::path(content.sheets.back().image), image));
    content.tiles.push_back({index, {}, 0, box_at({0, 16 - side}, {side, side})});
    return index + 1;
  }
  std::uint32_t add_tile(std::int32_t side, Color color) {
    return add_tile(side, [&](Vec2) { return color; });
  }

  /// Of 128 cells a side, which is the whole field.
  Layer& add_layer(std::uint32_t cell = 0) {
    return content.layers.emplace_back(
        Layer{.cell_size = {16, 16}, .columns = 128, .cells = std::vector(std::size_t{128} * 128, cell)});
  }

  /// A screen of 512 px a side, whose top left is the field's.
  void draw(double zoom) {
    camera = {{{}, {512, 512}}, Point{256, 256} * (1 / zoom), zoom};
    list = {};
    list.clip = camera.viewport;
    const Field field{{2048, 2048}, "", {std::make_shared<const Backdrop::Content>(content)}};
    draw_layers({list, camera, 1}, field, images, blocks);
  }

  /// Red, green and blue over black, as a renderer that blends no neighbours would draw them.
  std::array<double, 3> seen_at(Point place) const {
    const Point screen = camera.to_screen(place);
    std::array<double, 3> seen{};
    for (const DrawList::Item& item : list.items()) {
      const Fill& fill = std::get<Fill>(item);
      const std::array speck = Rect{screen, screen}.grown(0.01).corners();
      if (intersection(speck, list.corners(fill)).size() < 3) continue;
      const Texturing& laid = fill.texturing;
      const auto pixel = [&](Axis axis, Point direction) {
        const double at = std::floor(dot(screen - laid.origin, direction) / laid.scale[axis]);
        const std::int32_t size = laid.image->size[axis];
        return (static_cast<std::int32_t>(at) % size + size) % size;
      };
      const Color color = laid.image->at({pixel(Axis::x, laid.across), pixel(Axis::y, laid.down)});
      const double opacity = color.a * fill.color.a / (255.0 * 255);
      const std::array top{color.r * fill.color.r, color.g * fill.color.g, color.b * fill.color.b};
      for (std::size_t i = 0; i < 3; ++i) seen[i] += (top[i] / 255.0 - seen[i]) * opacity;
    }
    return seen;
  }

  static auto is_near(std::array<double, 3> color) {
    return testing::Pointwise(testing::DoubleNear(2), color);
  }

  std::size_t pictures() const {
    std::set<const Image*> found;
    for (const DrawList::Item& item : list.items()) found.insert(std::get<Fill>(item).texturing.image.get());
    return found.size();
  }

  double screens_filled() const {
    double area = 0;
    for (const DrawList::Item& item : list.items())
      area += std::abs(signed_area(list.corners(std::get<Fill>(item))));
    return area / std::abs(signed_area(camera.viewport.corners()));
  }

  TempFolder folder;
  Backdrop::Content content;
  Camera camera;
  DrawList list;
  ImageStore images;
  TileBlocks blocks;
};

TEST_F(ManyTiles, WhereNoLayerHasATileThereIsNoPicture) {
  const std::uint32_t tile = add_tile(16, red);
  for (int i = 0; i < 50; ++i) add_layer();
  draw(0.25);
  EXPECT_EQ(pictures(), 0);
  add_layer().cells.set(129, tile);
  draw(0.25);
  EXPECT_EQ(pictures(), 1);
  EXPECT_THAT(seen_at({24, 24}), is_near({255, 0, 0}));
}

TEST_F(ManyTiles, LayersShareTheirBlocksAndKeepTheirOrderAndTint) {
  const std::uint32_t white = add_tile(16, {255, 255, 255});
  for (int i = 0; i < 50; ++i) add_layer(white).tint = blue;
  add_layer(white).tint = {255, 0, 0, 51};
  for (std::size_t i = 0; i < 50; ++i) add_layer().cells.set(i, white);
  for (const double zoom : {0.25, 0.03}) {
    draw(zoom);
    EXPECT_LE(pictures(), 4);
    EXPECT_THAT(seen_at({1000, 1000}), is_near({51, 0, 204})) << zoom;
  }
  draw(0.25);
  for (int i = 0; i < 50; ++i) EXPECT_THAT(seen_at({i * 16 + 8.0, 8}), is_near({255, 255, 255})) << i;
}

TEST_F(ManyTiles, StampsBetweenGridsMakeOnlyAFewSetsOfBlocks) {
  const std::uint32_t ground = add_tile(16, red);
  const std::uint32_t stamp = add_tile(16, blue) - 1;
  for (std::int32_t i = 0; i < 50; ++i) {
    Layer& layer = add_layer();
    // The left of each stamp is under the next layer's tile.
    for (const std::int32_t row : {0, 100}) {
      for (const std::int32_t column : {2 * i, 127}) layer.cells.set(layer.index_of({column, row}), ground);
    }
    layer.stamps.push_back({stamp, box_at({32 * i + 32, 0}, {32, 16})});
  }
  draw(0.25);
  EXPECT_LE(pictures(), 3 * 4 + 1);
  for (int i = 1; i < 50; ++i) {
    EXPECT_THAT(seen_at({32 * i + 10.0, 10}), is_near({255, 0, 0})) << i;
    EXPECT_THAT(seen_at({32 * i + 26.0, 10}), is_near({0, 0, 255})) << i;
  }
}

TEST_F(ManyTiles, AStampLooksTheSameInABlockAsOnItsOwn) {
  add_tile(8, [](Vec2 at) {
    return at.x < 2 ? clear
                    : Color{static_cast<std::uint8_t>(at.x * 30), static_cast<std::uint8_t>(at.y * 30), 9};
  });
  content.tiles[0].opacity = 80;
  const std::uint32_t nothing = add_tile(16, clear) - 1;
  for (Flips flips = 0; flips < 8; ++flips) {
    for (const auto& [degrees, repeats] : {std::pair{0, false}, {0, true}, {90, false}, {30, false}}) {
      content.tiles[0].flips = flips;
      const Box place = box_at({230, 200}, {64, 96});
      content.layers = {Layer{.stamps = {{0, place, degrees * 100}}, .repeat_x = repeats}};
      const auto samples = [&, turn = degrees] {
        draw(1);
        std::vector<double> found;
        for (int y = -6; y < 108; y += 12) {
          for (int x = -12; x < 80; x += 8) {
            const auto seen = seen_at(to_point(place.min) + rotated({x + 0.1, y + 0.1}, turn));
            found.insert(found.end(), seen.begin(), seen.end());
          }
        }
        return found;
      };
      const std::vector<double> alone = samples();
      content.layers.push_back({.stamps = std::vector(200, Stamp{nothing, {{}, {512, 512}}})});
      EXPECT_THAT(samples(), testing::Pointwise(testing::DoubleNear(2), alone))
          << int{flips} << " " << degrees;
      EXPECT_EQ(std::get<Fill>(list.items()[0]).texturing.image->size.x, TileBlock::side + 2);
    }
  }
}

TEST_F(ManyTiles, ATileFarLargerThanItsCellIsDrawnWhole) {
  const std::uint32_t tile = add_tile(512, red);
  Layer& layer = add_layer();
  layer.cells.set(layer.index_of({40, 70}), tile);
  draw(0.25);
  for (const Point corner : Rect{{640, 624}, {1152, 1136}}.grown(-6).corners())
    EXPECT_THAT(seen_at(corner), is_near({255, 0, 0}));
  EXPECT_THAT(seen_at({1158, 700}), is_near({0, 0, 0}));
}

TEST_F(ManyTiles, LargeTilesOnEverySmallCellStayExactAndFillFewScreens) {
  const auto pattern = [](Vec2 at) {
    return Color{static_cast<std::uint8_t>(at.x * 16), static_cast<std::uint8_t>(at.y * 16), 0};
  };
  const std::uint32_t opaque = add_tile(512, pattern);
  const std::uint32_t mostly_clear = add_tile(512, [&](Vec2 at) {
    return contains({{16, 400}, {96, 480}}, box_at(at, {1, 1})) ? pattern(at) : clear;
  });
  Random random(1);
  for (const std::uint32_t tile : {opaque, mostly_clear}) {
    content.layers.clear();
    add_layer(tile);
    draw(1);
    EXPECT_LE(screens_filled(), 1);
    for (int i = 0; i < 100; ++i) {
      const Vec2 at{random.between(16, 511), random.between(0, 511)};
      EXPECT_THAT(seen_at(to_point(at) + Point{0.5, 0.5}), is_near({at.x % 16 * 16.0, at.y % 16 * 16.0, 0}));
    }
  }
}

TEST_F(ManyTiles, TilesSeenThroughEachOtherHundredsDeepAreAllThereInLargerTexels) {
  const std::uint32_t haze = add_tile(16, {255, 0, 0, 1});
  for (int i = 0; i < 200; ++i) add_layer(haze);
  draw(0.25);
  EXPECT_GT(std::get<Fill>(list.items()[0]).texturing.scale.x, 1);
  EXPECT_THAT(seen_at({700, 1500}), is_near({255 * (1 - std::pow(254.0 / 255, 200)), 0, 0}));
}

}  // namespace
}  // namespace shadowbox
