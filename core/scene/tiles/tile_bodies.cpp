#include "core/scene/tiles/tile_bodies.hpp"

#include <algorithm>
#include <unordered_set>
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/geometry/pieces.hpp"
#include "core/geometry/rect.hpp"
#include "core/geometry/shape.hpp"
#include "core/scene/models.hpp"
#include "core/scene/speeds.hpp"

namespace shadowbox {

namespace {

bool wears_a_tile(const Body& body) { return is_of_tiles(body) && is_worn(role_of(body)); }

/// Finds tiles in the list, and adds those that it lacks.
class TileNumbers {
 public:
  TileNumbers(const std::vector<Tile>& tiles, std::vector<Tile>& added)
      : added_(added), count_(tiles.size()) {
    for (std::size_t i = 0; i < count_ + added.size(); ++i)
      known_.emplace(key_of(i < count_ ? tiles[i] : added[i - count_]), i + 1);
  }

  /// As a cell holds it. It is 0 once the list is full.
  std::uint32_t operator()(const Tile& tile) {
    if (const auto found = known_.find(key_of(tile)); found != known_.end()) return found->second;
    if (count_ + added_.size() >= max_tiles) return 0;
    added_.push_back(tile);
    return known_[key_of(tile)] = static_cast<std::uint32_t>(count_ + added_.size());
  }

 private:
  std::map<TileKey, std::uint32_t> known_;
  std::vector<Tile>& added_;
  std::size_t count_;
};

/// From its cell's top left.
std::vector<Piece> shapes_in_cell(const Backdrop::Content& content, const Layer& layer, const Tile& tile) {
  const std::vector<Piece>& drawn = content.traits_of(tile).shapes;
  const Vec2 size = tile.source.size();
  if (drawn.empty() || size.x == 0 || size.y == 0) return {{{}, Shape::box(layer.cell_size)}};
  const auto placed = [&](Vec2 point) {
    Point share{static_cast<double>(point.x) / size.x, static_cast<double>(point.y) / size.y};
    if ((tile.flips & flip_diagonal) != 0) std::swap(share.x, share.y);
    if ((tile.flips & flip_x) != 0) share.x = 1 - share.x;
    if ((tile.flips & flip_y) != 0) share.y = 1 - share.y;
    return within_limits(tile.place.min + to_pixel(scaled(share, to_point(tile.place.size()))));
  };
  std::vector<Piece> pieces;
  for (const Piece& piece : drawn) {
    std::vector<Vec2> points = corners({&piece.shape, piece.position});
    for (Vec2& point : points) point = placed(point);
    const Box box = bounds_of(points);
    for (Vec2& point : points) point = point - box.min;
    const auto shape =
        piece.shape.is_polygon() ? Shape::polygon(points) : Result{Shape::box(within_limits(box.size()))};
    if (shape && box.size().x > 0 && box.size().y > 0) pieces.push_back({box.min, *shape});
  }
  return pieces;
}

/// Boxes that can be asked which of them meet another.
class Patches {
 public:
  explicit Patches(std::vector<Box> boxes)
      : boxes_(joined_boxes(joined_boxes(std::move(boxes), Axis::x), Axis::y)) {
    index_.assign(boxes_);
  }

  std::vector<Box> over(const Box& area) const {
    std::vector<Box> found;
    index_.search(area, [&](std::uint32_t i) {
      if (overlap(boxes_[i], area)) found.push_back(boxes_[i]);
    });
    return found;
  }
  std::vector<Box> cut_from(const Box& box) const {
    const std::vector<Box> holes = over(box);
    return holes.empty() ? std::vector{box} : merged_boxes({box}, holes);
  }

 private:
  std::vector<Box> boxes_;
  BoxIndex index_;
};

/// Takes a layer's bodies out of some cells, and puts in those of their new tiles.
class Mason {
 public:
  Mason(const Scene& scene, const Backdrop::Content& content, const Layer& layer, const PaintOptions& options,
        Edit& edit)
      : scene_(scene), content_(content), layer_(layer), options_(options), edit_(edit) {}

  /// The cell's tile is still the old one.
  void clear(std::size_t index) {
    const Box cell = layer_.cell_box(index);
    cleared_.push_back(cell);
    if (layer_.cells[index] == 0) return;
    const Tile& old = content_.tiles[layer_.cells[index] - 1];
    for (const Piece& piece : shapes_of(old)) {
      const Box reach = shifted(piece.bounds(), cell.min);
      if (!contains(cell, reach)) overhangs_.push_back(cleared_.emplace_back(reach));
    }
  }

  void add(std::size_t index, const Tile& tile, const Box* only_in = nullptr) {
    const Role role = role_in(content_, layer_, tile);
    if (role == Role::ignore || role == Role::label || role == Role::decoration) return;
    const Vec2 corner = layer_.cell_box(index).min;
    for (const Piece& piece : shapes_of(tile)) {
      const Box box = shifted(piece.bounds(), corner);
      if (only_in != nullptr && !overlap(*only_in, box)) continue;
      if (piece.shape.is_box() && !is_worn(role)) {
        boxes_[role].push_back(box);
        continue;
      }
      Body& body = fresh_.emplace_back(body_for(role, {piece.position + corner, piece.shape}));
      if (is_worn(role)) return dress(body, content_, tile, shifted(tile.place, corner));
    }
  }

  /// A shape that reached out of its cell has taken a bite of its neighbours'.
  void mend_neighbours(const CellTiles& painted) {
    for (const Box& bite : overhangs_) {
      const Box area = grown(bite, std::min(std::max(bite.size().x, bite.size().y), 16 * layer_.cell_size.x));
      const Vec2 first = layer_.cell_at(area.min);
      const Vec2 last = layer_.cell_at(area.max);
      for (Vec2 cell{0, std::max(first.y, 0)}; cell.y <= std::min(last.y, layer_.rows() - 1); ++cell.y) {
        for (cell.x = std::max(first.x, 0); cell.x <= std::min(last.x, layer_.columns - 1); ++cell.x) {
          const std::size_t index = layer_.index_of(cell);
          if (layer_.cells[index] != 0 && !painted.contains(index))
            add(index, content_.tiles[layer_.cells[index] - 1], &bite);
        }
      }
    }
  }

  void finish() {
    take_up_old_bodies();
    std::vector<Box> carried;
    for (const Body& body : options_.carried) {
      if (body.shape.is_box()) carried.push_back(at_start(body).bounds());
      std::erase_if(fresh_, [&](const Body& other) {
        return other.position == body.position && other.shape == body.shape;
      });
    }
    const Patches taken(std::move(carried));
    for (auto& [role, boxes] : boxes_) {
      std::vector<Box> rest;
      for (const Box& box : joined_boxes(std::move(boxes), Axis::x))
        std::ranges::copy(taken.cut_from(box), std::back_inserter(rest));
      // Each row of a one-way wall has a top of its own to land on.
      for (const Box& box :
           role == Role::one_way ? joined_boxes(std::move(rest), Axis::x) : fewer_boxes(std::move(rest)))
        fresh_.push_back(body_for(role, {box.min, Shape::box(box.size())}));
    }
    hand_out_ids();
  }

 private:
  const std::vector<Piece>& shapes_of(const Tile& tile) {
    const auto [known, is_new] = shapes_.try_emplace(key_of(tile));
    if (is_new) known->second = shapes_in_cell(content_, layer_, tile);
    return known->second;
  }

  Body body_for(Role role, const Piece& piece) const {
    Body body{.kind = kind_of(role),
              .position = within_limits(piece.position),
              .shape = piece.shape,
              .one_way = role == Role::one_way,
              .art = {std::string(no_art)},
              .needs = {role == Role::door},
              .from_layer = layer_.id};
    if (role == Role::spring)
      body.spring = std::clamp(scene_.rules.jump.fine() * 3 / 2, fine_pixel, max_nudged_speed);
    if (role == Role::goal) body.accepts = Kind::player;
    return body;
  }

  /// What is left of a body that was cut, and a plain one that a new box touches, go in with the new boxes.
  void take_up_old_bodies() {
    const Patches cleared(cleared_);
    std::unordered_set<BodyId> spoken_for(edit_.removed.begin(), edit_.removed.end());
    for (const Body& body : edit_.changed) spoken_for.insert(body.id);
    for (const Body& body : scene_.bodies) {
      if (!is_of_tiles(body) || body.from_layer != layer_.id || spoken_for.contains(body.id)) continue;
      const Box box = at_start(body).bounds();
      const Role role = role_of(body);
      if (cleared.over(grown(box, 1)).empty()) continue;
      if (wears_a_tile(body) || !body.shape.is_box()) {
        const bool goes = wears_a_tile(body)
                              ? !cleared.over(box_at(to_pixel(to_rect(box).centre()), {1, 1})).empty()
                              : cleared.cut_from(box).empty();
        if (goes) old_.push_back(&body);
        continue;
      }
      Body plain = body_for(role, {box.min, body.shape});
      std::tie(plain.id, plain.name) = std::pair{body.id, body.name};
      if (cleared.over(box).empty() && (plain != body || !boxes_.contains(role))) continue;
      old_.push_back(&body);
      for (const Box& part : cleared.cut_from(box)) {
        if (plain == body) boxes_[role].push_back(part);
        if (plain == body) continue;
        Body& piece = fresh_.emplace_back(body);
        piece.position = part.min;
        piece.shape = Shape::box(part.size());
      }
    }
  }

  /// A new body takes the id and the name of an old one of its role, best of one in its own place, so that a
  /// diff is small.
  void hand_out_ids() {
    const auto place_of = [](const Body& body) {
      return std::tuple{role_of(body), body.position.x, body.position.y};
    };
    std::multimap<std::tuple<Role, std::int32_t, std::int32_t>, const Body*> spare;
    for (const Body* body : old_) spare.emplace(place_of(*body), body);
    for (const bool exactly : {true, false}) {
      std::erase_if(fresh_, [&](const Body& body) {
        const auto found = exactly ? spare.find(place_of(body))
                                   : spare.lower_bound({role_of(body), -max_coordinate, -max_coordinate});
        if (found == spare.end() || role_of(*found->second) != role_of(body)) return false;
        Body same = body;
        std::tie(same.id, same.name) = std::pair{found->second->id, found->second->name};
        if (same != *found->second) edit_.changed.push_back(std::move(same));
        spare.erase(found);
        return true;
      });
    }
    for (const auto& [place, body] : spare) edit_.removed.push_back(body->id);
    if (fresh_.empty()) return;
    NameSource names(scene_);
    for (const Insertion& earlier : edit_.inserted) names.take(earlier.body.name);
    auto id = static_cast<BodyId>(next_body_id(scene_) + edit_.inserted.size());
    for (Body& body : fresh_) {
      body.id = id++;
      body.name = names.take(name_of(role_of(body)));
      edit_.inserted.push_back({no_body, std::move(body)});
    }
  }

  const Scene& scene_;
  const Backdrop::Content& content_;
  const Layer& layer_;
  const PaintOptions& options_;
  Edit& edit_;
  std::map<TileKey, std::vector<Piece>> shapes_;
  std::vector<Box> cleared_;
  std::vector<Box> overhangs_;
  /// What is to be: boxes that are yet to be merged, and whole bodies.
  std::map<Role, std::vector<Box>> boxes_;
  std::vector<Body> fresh_;
  std::vector<const Body*> old_;
};

}  // namespace

void dress(Body& body, const Backdrop::Content& content, const Tile& tile, const Box& place) {
  const Sheet& sheet = content.sheets[tile.sheet];
  body.art = {.image = sheet.image, .color_key = sheet.color_key, .flips = tile.flips};
  if (tile.source != Box{}) body.art.frames = {{tile.source}};
  const Box bounds = upright_box(body);
  if (bounds == place || place.size().x < 1 || place.size().y < 1) return;
  body.art.offset = within_limits(place.min - bounds.min);
  body.art.size = place.size();
}

std::map<std::size_t, WornTile> worn_tiles(const Scene& scene, const Backdrop::Content& content,
                                           const Layer& layer) {
  std::map<std::size_t, WornTile> worn;
  for (const Body& body : scene.bodies) {
    if (body.from_layer != layer.id || !wears_a_tile(body) || body.art.frames.size() != 1 ||
        layer.cells.empty())
      continue;
    const auto sheet = std::ranges::find_if(content.sheets, [&](const Sheet& each) {
      return each.image == body.art.image && each.place_of(body.art.frames[0].rect);
    });
    if (sheet == content.sheets.end()) continue;
    const Tile tile = tile_in_cell(content, static_cast<std::uint32_t>(sheet - content.sheets.begin()),
                                   body.art.frames[0].rect, body.art.flips, layer.cell_size);
    const Vec2 corner = at_start(body).bounds().min + body.art.offset - tile.place.min;
    const Vec2 cell = layer.cell_at(corner);
    if (layer.has_cell(cell) && layer.cell_box(layer.index_of(cell)).min == corner &&
        layer.cells[layer.index_of(cell)] == 0)
      worn[layer.index_of(cell)] = {tile, &body};
  }
  return worn;
}

Backdrop::Content with_worn_tiles(const Scene& scene) {
  Backdrop::Content content = layers_of(scene.field);
  std::vector<Tile> added;
  TileNumbers numbers(content.tiles, added);
  for (Layer& layer : content.layers) {
    for (const auto& [index, worn] : layer.id == 0 || layer.cells.empty() ? std::map<std::size_t, WornTile>{}
                                                                          : worn_tiles(scene, content, layer))
      layer.cells.set(index, numbers(worn.tile));
  }
  content.tiles.insert(content.tiles.end(), added.begin(), added.end());
  return content;
}

void paint_tiles(const Scene& scene, std::size_t layer, const CellTiles& cells, const PaintOptions& options,
                 Edit& edit) {
  const Backdrop::Content& content = layers_of(edit.field ? *edit.field : scene.field);
  const Layer& grid = content.layers[layer];
  TileNumbers numbers(content.tiles, edit.painting.added_tiles);
  const bool collides = options.collides && grid.id != 0;
  const auto worn = collides ? worn_tiles(scene, content, grid) : std::map<std::size_t, WornTile>{};
  Mason mason(scene, content, grid, options, edit);
  CellTiles rebuilt;
  for (const auto& [index, tile] : cells) {
    const auto was_worn = worn.find(index);
    if (was_worn != worn.end() && tile == was_worn->second.tile && !options.renews) continue;
    const bool wears = collides && tile && is_worn(role_in(content, grid, *tile));
    const std::uint32_t value = tile && !wears ? numbers(*tile) : 0;
    if (value != grid.cells[index])
      edit.painting.cells.push_back(
          {static_cast<std::uint32_t>(layer), static_cast<std::uint32_t>(index), value});
    if (!collides || (value == grid.cells[index] && !wears && was_worn == worn.end() && !options.renews))
      continue;
    rebuilt.emplace_hint(rebuilt.end(), index, std::nullopt);
    mason.clear(index);
    if (value != 0 || wears) mason.add(index, *tile);
  }
  if (rebuilt.empty()) return;
  mason.mend_neighbours(rebuilt);
  mason.finish();
}

void renew_tile_bodies(const Scene& scene, std::size_t layer, const std::function<bool(const Tile&)>& test,
                       Edit& edit) {
  const Backdrop::Content& content = layers_of(edit.field ? *edit.field : scene.field);
  CellTiles cells;
  content.layers[layer].cells.each([&](std::size_t index, std::uint32_t value) {
    if (test(content.tiles[value - 1])) cells.emplace_hint(cells.end(), index, content.tiles[value - 1]);
  });
  for (const auto& [index, worn] : worn_tiles(scene, content, content.layers[layer])) {
    if (test(worn.tile)) cells[index] = worn.tile;
  }
  paint_tiles(scene, layer, cells, {.renews = true}, edit);
}

}  // namespace shadowbox
