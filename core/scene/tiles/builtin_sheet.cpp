// What the tiles of `assets/sprites/tiles.png` are.
#include "core/scene/tiles/backdrop.hpp"
#include "core/scene/tiles/terrain.hpp"

namespace shadowbox {

namespace {

constexpr std::int32_t side = 16;
constexpr std::int32_t columns = 12;

Sheet make_builtin_sheet() {
  Sheet sheet{.image = std::string(builtin_tiles), .name = "Shadowbox", .tile_size = {side, side}};
  std::int32_t number = 0;
  const auto next = [&](Role role) -> TileTraits& {
    TileTraits& traits = sheet.traits_for(sheet.source_at({number % columns, number / columns}).min);
    ++number;
    traits.role = role;
    return traits;
  };
  const auto slope = [&](const std::vector<Vec2>& points) {
    next(Role::wall).shapes = {{{}, *Shape::polygon(points)}};
  };

  // The first row collides, and the second is only to look at.
  for (int part = 0; part < 3; ++part) next(Role::one_way).shapes = {{{}, Shape::box({side, 6})}};
  slope({{0, side}, {side, 0}, {side, side}});
  slope({{0, 0}, {side, side}, {0, side}});
  next(Role::wall).shapes = {{{0, side / 2}, Shape::box({side, side / 2})}};
  next(Role::wall);
  next(Role::ladder);
  next(Role::hazard).shapes = {{{0, side / 2}, Shape::box({side, side / 2})}};
  next(Role::pickup).shapes = {{{2, 2}, Shape::box({12, 12})}};
  next(Role::spring).shapes = {{{0, side / 2}, Shape::box({side, side / 2})}};
  next(Role::goal);
  // A torch flickers.
  sheet.traits_for({10 * side, side}).frames = {{{10 * side, side}, 180}, {{11 * side, side}, 180}};

  // Each terrain has four rows: a tile for every way of joining its neighbours, in rising order.
  for (const auto& [terrain, row] : {std::pair{"Grass", 2}, {"Stone", 6}}) {
    number = row * columns;
    for (unsigned joins = 0; joins < 256; ++joins) {
      if (visible_joins(joins) != joins) continue;
      TileTraits& traits = next(Role::wall);
      traits.terrain = terrain;
      traits.joins = static_cast<std::uint8_t>(joins);
    }
  }
  // Under them is a box of each, for a nine-slice, and then a tree and a hill.
  for (const std::int32_t row : {10, 11, 12}) {
    for (number = row * columns; number < row * columns + 6;) next(Role::wall);
  }
  return sheet;
}

}  // namespace

const Sheet& builtin_sheet() {
  static const Sheet sheet = make_builtin_sheet();
  return sheet;
}

}  // namespace shadowbox
