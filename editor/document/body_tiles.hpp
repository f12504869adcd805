// Which tiles belong to a body.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/scene/tiles/tile_bodies.hpp"
#include "editor/document/layer_grids.hpp"

namespace shadowbox {

/// Whether a body is only a shape, and no layer that shows has made it: a wall of an LDtk IntGrid, of a
/// hidden layer of tiles, or of a map's objects. Its picture is among tiles that know nothing of it.
bool is_bare(const Backdrop::Content& content, const Body& body);

/// A cell of a layer, or one of its stamps.
struct TilePlace {
  std::size_t layer = 0;
  std::size_t index = 0;
  bool is_stamp = false;

  bool operator<(const TilePlace& other) const {
    return std::tie(layer, index, is_stamp) < std::tie(other.layer, other.index, other.is_stamp);
  }
};

/// Takes out those of these that are stamps.
void remove_stamps(Backdrop::Content& content, const std::set<TilePlace>& places);

class BodyTiles {
 public:
  explicit BodyTiles(const Scene& scene) : scene_(scene), content_(layers_of(scene.field)) {}

  /// Those that go wherever the body goes. A map's object has none, since it is moved to fit its picture.
  std::vector<TilePlace> of(const Body& body);
  /// The least move that keeps these in their layers' cells.
  Vec2 step_for(const std::vector<TilePlace>& places) const;
  /// The layers that show the bare bodies of a role. No file says so, so they are those that best cover such
  /// bodies and leave the rest of the field clear. The stack is empty if none does.
  LayerStack pictures_of(Role role);
  /// The tiles that lie off a layer's grid, as some of LDtk's do, and have their middles in an area.
  std::vector<TilePlace> loose_tiles_in(std::size_t layer, const Box& area);

 private:
  LayerStack find_pictures(Role role) const;

  const Scene& scene_;
  const Backdrop::Content& content_;
  std::map<Role, LayerStack> pictures_;
  std::map<std::size_t, BoxIndex> stamps_;
};

}  // namespace shadowbox
