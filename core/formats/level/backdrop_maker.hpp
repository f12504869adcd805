#pragma once

#include "core/formats/level/casting.hpp"
#include "core/formats/level/level.hpp"

namespace shadowbox {

/// A body that moves or goes takes its picture along, and so does an object.
bool wears_its_picture(const Member& member);

/// Gathers a level's pictures into a scene's layers, while its bodies are made. Its notes go to the level.
class BackdropMaker {
 public:
  explicit BackdropMaker(Level& level);

  const Backdrop::Content& content() const { return backdrop_; }

  /// Gives a body the picture that the map drew for it, at `place` in the map's coordinates.
  void dress(Body& body, std::uint32_t tile_index, const Box& place) const;

  void draw(const MapLayer& layer, Layer picture);
  /// The layer's own, less the tiles of the cells whose bodies move or go.
  void draw_pictures(const MapLayer& layer, std::span<const Member> members);
  /// Gives the first layer that was drawn for one of the map's all else that is known of it.
  void keep_layer(const MapLayer& layer, std::int32_t id, std::span<const Member> members, std::size_t first);

  /// Hands the layers to the scene. `origins` has the member that each body came from.
  Result<void> finish(Scene& scene, std::span<const Member* const> origins) &&;

 private:
  void settle_roles();
  bool is_pictured(const Member& member) const;

  Level& level_;
  Backdrop::Content backdrop_;
  std::vector<bool> sheet_found_;
  /// Each grid of the backdrop whose tiles may make bodies, and what became of them.
  std::vector<std::pair<std::size_t, std::span<const Member>>> cast_layers_;
  /// Whether any layer of tiles is drawn.
  bool covered_ = false;
  bool is_too_far_ = false;
  std::size_t stamps_ = 0;
};

}  // namespace shadowbox
