#pragma once

#include <array>
#include <map>
#include <memory>

#include "core/scene/backdrop.hpp"
#include "editor/document/images.hpp"

namespace shadowbox {

/// What stands for a tile whose image is missing.
inline constexpr Color missing_tile{0xff, 0xb0, 0xff, 0x14};

/// A backdrop's grids, painted into square blocks at a reduced scale. Seen from afar, a million cells are
/// then a few dozen pictures.
class TileBlocks {
 public:
  /// In texels. Each image has a further rim of one, so that neighbours blend without a seam.
  static constexpr std::int32_t side = 256;

  /// Begins a picture. Blocks are forgotten when their backdrop or an image changes, or when many lie unused.
  void use(const Backdrop& backdrop, ImageStore& images);

  /// Null if it is missing.
  const std::shared_ptr<const Image>& sheet(std::uint32_t index);
  /// The cells whose tiles may reach into a part of the field.
  Box cells_near(const Layer& layer, const Box& area) const;
  /// The part of the field that a layer's cells may draw on.
  Box reach_of(const Layer& layer) const;
  /// Blocks are counted from the top left of the layer's reach. `texel` is the field pixels to a texel.
  std::shared_ptr<const Image> block(std::size_t layer, std::int32_t texel, Vec2 place);

 private:
  struct Block {
    std::shared_ptr<const Image> image;
    unsigned last_use = 0;
  };

  /// At a place given in fractions of the tile's size, as it is drawn.
  Color sample(const Tile& tile, double across, double down);
  Color mean_color(std::uint32_t tile);
  void paint_means(Image& image, const Layer& layer, Vec2 corner, std::int32_t texel);
  void paint_tile(Image& image, const Tile& tile, Vec2 offset, std::int32_t texel);

  std::shared_ptr<const Backdrop::Content> content_;
  ImageStore* images_ = nullptr;
  unsigned images_revision_ = 0;
  unsigned uses_ = 0;
  /// Of all the tiles, from a cell's top left.
  Box overhang_;
  std::vector<std::optional<std::shared_ptr<const Image>>> sheets_;
  std::vector<std::optional<Color>> means_;
  std::map<std::array<std::int32_t, 4>, Block> blocks_;
};

/// The part of its image that a tile shows. It has no area if the image lacks some of it.
Box source_of(const Tile& tile, const Image& image);

}  // namespace shadowbox
