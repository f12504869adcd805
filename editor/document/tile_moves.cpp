#include "editor/document/tile_moves.hpp"

#include "editor/document/level_moves.hpp"

namespace shadowbox {

namespace {

class TileMover {
 public:
  explicit TileMover(const Scene& scene) : scene_(scene), old_(layers_of(scene.field)), tiles_(scene) {}

  /// `body` is what becomes of it, or null if it is removed.
  void follow(const Body& old, Body* body) {
    if (body != nullptr && (body->position == old.position || body->shape != old.shape)) return;
    const std::vector<TilePlace> places = tiles_.of(old);
    if (places.empty()) return;
    const Vec2 by =
        body != nullptr ? whole_steps(body->position - old.position, tiles_.step_for(places)) : Vec2{};
    if (body != nullptr) body->position = old.position + by;
    is_too_far_ = is_too_far_ || within_limits(old.position + by) != old.position + by;
    if (const auto own = old_.find_layer(old.from_layer))
      moves_[*own].carried.push_back(body != nullptr ? *body : old);
    for (const TilePlace& place : places) {
      const Layer& layer = old_.layers[place.layer];
      if (place.is_stamp && body == nullptr) {
        gone_.insert(place);
      } else if (place.is_stamp) {
        moved_stamps_[place] = by;
      } else {
        const Vec2 corner = layer.cell_box(place.index).min;
        moves_[place.layer].lifted.emplace_back(corner, std::nullopt);
        if (body != nullptr)
          moves_[place.layer].dropped.emplace_back(corner + by, old_.tiles[layer.cells[place.index] - 1]);
      }
    }
  }

  Edit finish(Edit edit) && {
    if (is_too_far_) return {};
    if (moves_.empty() && moved_stamps_.empty() && gone_.empty()) return edit;
    Backdrop::Content content = old_;
    for (const auto& [stamp, by] : moved_stamps_) {
      Box& place = content.layers[stamp.layer].stamps[stamp.index].place;
      place = box_at(within_limits(place.min + by), place.size());
    }
    if (!gone_.empty()) remove_stamps(content, gone_);
    std::map<std::size_t, CellTiles> cells;
    for (auto& [layer, move] : moves_) {
      move.lifted.insert(move.lifted.end(), move.dropped.begin(), move.dropped.end());
      auto room = make_room(content, layer, move.lifted);
      if (!room) return {};
      cells[layer] = *std::move(room);
    }
    if (content != old_) edit.field = with_layers(scene_.field, std::move(content));
    for (auto& [layer, move] : moves_)
      paint_tiles(scene_, layer, cells[layer], {.renews = true, .carried = std::move(move.carried)}, edit);
    return edit;
  }

 private:
  struct Move {
    LaidTiles lifted;
    LaidTiles dropped;
    std::vector<Body> carried;
  };

  const Scene& scene_;
  const Backdrop::Content& old_;
  BodyTiles tiles_;
  std::map<std::size_t, Move> moves_;
  std::map<TilePlace, Vec2> moved_stamps_;
  std::set<TilePlace> gone_;
  bool is_too_far_ = false;
};

}  // namespace

std::optional<Vec2> step_for_moving(const Scene& scene, const Selection& selection) {
  if (!level_cell_size(scene.field)) return std::nullopt;
  if (is_whole_level(scene, selection)) return level_cell_size(scene.field);
  BodyTiles tiles(scene);
  std::optional<Vec2> step;
  for (const Body* body : selection.bodies(scene)) {
    if (const std::vector<TilePlace> places = tiles.of(*body); !places.empty())
      step = common_step(step.value_or(Vec2{1, 1}), tiles.step_for(places));
  }
  return step;
}

Edit with_tiles_following(const Scene& scene, Edit edit) {
  if (layers_of(scene.field).layers.empty()) return edit;
  TileMover mover(scene);
  const std::vector<BodyIndex> changed = find_bodies(scene, edit.changed);
  for (std::size_t i = 0; i < changed.size(); ++i) mover.follow(scene.bodies[changed[i]], &edit.changed[i]);
  for (const BodyIndex removed : find_bodies(scene, edit.removed))
    mover.follow(scene.bodies[removed], nullptr);
  return std::move(mover).finish(std::move(edit));
}

Result<CellTiles> make_room(Backdrop::Content& content, std::size_t layer, const LaidTiles& tiles) {
  CellTiles cells;
  if (tiles.empty()) return cells;
  const Layer& grid = content.layers[layer];
  Box area = box_at(tiles[0].first, grid.cell_size);
  for (const auto& [corner, tile] : tiles) area = united(area, box_at(corner, grid.cell_size));
  if (const auto grown = grow_layer(content, layer, area); !grown) return grown.error();
  for (const auto& [corner, tile] : tiles) cells[grid.index_of(grid.cell_at(corner))] = tile;
  return cells;
}

}  // namespace shadowbox
