#include "editor/document/body_tiles.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/middle.hpp"

namespace shadowbox {

namespace {

/// Some points that are spread evenly over these boxes, and keep to no grid.
std::vector<Vec2> sample_points(const std::vector<Box>& boxes) {
  constexpr int count = 512;
  double whole = 0;
  for (const Box& box : boxes) whole += static_cast<double>(box.size().x) * box.size().y;
  std::vector<Vec2> points;
  double passed = 0;
  int number = 0;
  for (const Box& box : boxes) {
    passed += static_cast<double>(box.size().x) * box.size().y;
    for (; number < count && (number + 0.5) * whole < passed * count; ++number) {
      const auto part = [&](double stride, Axis axis) {
        return static_cast<std::int32_t>(std::fmod(0.5 + number * stride, 1) * box.size()[axis]);
      };
      points.push_back(box.min + Vec2{part(0.754878, Axis::x), part(0.569840, Axis::y)});
    }
  }
  return points;
}

/// The share of the points at which the stack shows a tile.
double share_covered(const Backdrop::Content& content, LayerStack stack, const std::vector<Vec2>& points) {
  const auto layers = std::span(content.layers).subspan(stack.first, stack.end - stack.first);
  const auto covered = std::ranges::count_if(points, [&](Vec2 point) {
    return std::ranges::any_of(layers, [&](const Layer& layer) {
      return !layer.hidden && tile_number_at(layer, layer.cell_at(point)) != 0;
    });
  });
  return static_cast<double>(covered) / static_cast<double>(std::max<std::size_t>(points.size(), 1));
}

}  // namespace

bool is_bare(const Backdrop::Content& content, const Body& body) {
  if (body.art.image != no_art) return false;
  const auto layer = is_of_tiles(body) ? content.find_layer(body.from_layer) : std::nullopt;
  return !layer || content.layers[*layer].hidden;
}

void remove_stamps(Backdrop::Content& content, const std::set<TilePlace>& places) {
  for (std::size_t i = 0; i < content.layers.size(); ++i) {
    const std::vector<Stamp> old = std::exchange(content.layers[i].stamps, {});
    for (std::size_t stamp = 0; stamp < old.size(); ++stamp) {
      if (!places.contains({i, stamp, true})) content.layers[i].stamps.push_back(old[stamp]);
    }
  }
}

std::vector<TilePlace> BodyTiles::of(const Body& body) {
  std::vector<TilePlace> places;
  const Role role = role_of(body);
  if (is_worn(role) || body.from_object != 0 || body.copy_of != 0) return places;
  const Box bounds = at_start(body).bounds();
  if (const auto own = content_.find_layer(body.from_layer)) {
    const Layer& layer = content_.layers[*own];
    each_cell(common_part(lattice_of(layer).cells_over(bounds), all_cells_of(layer)), [&](Vec2 cell) {
      const std::uint32_t number = tile_number_at(layer, cell);
      if (number != 0 && role_in(content_, layer, content_.tiles[number - 1]) == role)
        places.push_back({*own, layer.index_of(cell)});
    });
  }
  const LayerStack pictures = is_bare(content_, body) ? pictures_of(role) : LayerStack{};
  for (std::size_t i = pictures.first; i < pictures.end; ++i) {
    const Layer& layer = content_.layers[i];
    each_cell(common_part(lattice_of(layer).cells_in(bounds), all_cells_of(layer)), [&](Vec2 cell) {
      if (tile_number_at(layer, cell) != 0) places.push_back({i, layer.index_of(cell)});
    });
    for (const TilePlace& place : loose_tiles_in(i, bounds)) places.push_back(place);
  }
  return places;
}

std::vector<TilePlace> BodyTiles::loose_tiles_in(std::size_t layer, const Box& area) {
  const Layer& own = content_.layers[layer];
  std::vector<TilePlace> places;
  // The stamps of a layer that has objects are their pictures.
  if (own.stamps.empty() || !own.objects.empty()) return places;
  const auto [index, is_new] = stamps_.try_emplace(layer);
  if (is_new) {
    std::vector<Box> middles;
    for (const Stamp& stamp : own.stamps) middles.push_back(box_at(middle_of(stamp.place), {1, 1}));
    index->second.assign(middles);
  }
  index->second.search(area, [&](std::uint32_t stamp) {
    // An image has no place in a cell.
    if (content_.tiles[own.stamps[stamp].tile].place != Box{}) places.push_back({layer, stamp, true});
  });
  return places;
}

Vec2 BodyTiles::step_for(const std::vector<TilePlace>& places) const {
  Vec2 step{1, 1};
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i == 0 || places[i].layer != places[i - 1].layer)
      step = common_step(step, content_.layers[places[i].layer].cell_size);
  }
  return step;
}

LayerStack BodyTiles::pictures_of(Role role) {
  const auto [known, is_new] = pictures_.try_emplace(role);
  if (is_new) known->second = find_pictures(role);
  return known->second;
}

LayerStack BodyTiles::find_pictures(Role role) const {
  std::vector<Box> theirs;
  std::vector<Box> all;
  for (const Body& body : scene_.bodies) {
    if (body.art.image != no_art) continue;
    all.push_back(at_start(body).bounds());
    if (role_of(body) == role && is_bare(content_, body)) theirs.push_back(all.back());
  }
  BoxIndex bodies;
  bodies.assign(all);
  const std::vector<Vec2> inside = sample_points(theirs);
  std::vector<Vec2> outside = sample_points({{{}, scene_.field.size}});
  std::erase_if(outside, [&](Vec2 point) {
    bool is_taken = false;
    bodies.search(box_at(point, {1, 1}), [&](std::uint32_t) { is_taken = true; });
    return is_taken;
  });
  LayerStack best;
  double best_score = 0;
  for (const LayerStack stack : stacks_of(content_)) {
    const double on = share_covered(content_, stack, inside);
    const double off = share_covered(content_, stack, outside);
    if (on < 0.5 || on - off < 0.2 || 2 * on - off < best_score) continue;
    best = stack;
    best_score = 2 * on - off;
  }
  return best;
}

}  // namespace shadowbox
