#pragma once

#include <memory>

#include "core/geometry/rect.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "editor/document/images.hpp"
#include "editor/view/draw_list.hpp"

namespace shadowbox {

/// What stands for a tile whose image is missing.
inline constexpr Color missing_tile{0xff, 0xb0, 0xff, 0x14};

/// The part of its image that a tile shows. It has no area if the image lacks some of it.
Box source_of(const Tile& tile, const Image& image);

/// Where a picture lies: its own top left, and its top and left edges from there.
struct Quad {
  Point corner;
  Point right;
  Point down;

  /// `degrees` turn it clockwise about the area's top left.
  static Quad over(const Rect& area, double degrees);
  Quad flipped(Flips flips) const;
  Rect bounds() const;
};

/// Lays a part of an image over the screen.
Texturing laid(const std::shared_ptr<const Image>& image, const Box& source, const Quad& quad,
               bool repeats = false);

/// A layer's grid or its stamps. They are numbered in the order of drawing, two to a layer.
struct Coat {
  std::size_t number = 0;

  std::size_t layer() const { return number / 2; }
  bool is_grid() const { return number % 2 == 0; }
};

/// Neighbouring coats, by their numbers. Both are included.
struct CoatRange {
  std::size_t lowest = 0;
  std::size_t highest = 0;
};

/// Says where a backdrop's tiles lie and what they look like, and remembers what is slow to work out.
class TileArt {
 public:
  struct Look {
    /// Never null: a missing image is one pixel of `missing_tile`.
    const Image* image = nullptr;
    Box source;
    /// The part of `source` outside which it is transparent.
    Box ink;
    /// From 0 to 1.
    float opacity = 1;
    Color mean;
  };

  /// Begins a picture. Returns the parts of the field that have been painted on since the last, or nothing if
  /// more than that has changed.
  std::optional<std::vector<Box>> use(const Backdrop& backdrop, ImageStore& images);

  const Backdrop::Content& content() const { return *content_; }
  const Layer& layer(Coat coat) const { return content_->layers[coat.layer()]; }
  bool is_empty(Coat coat) const {
    return layer(coat).hidden || (coat.is_grid() ? !overhangs_[coat.layer()] : layer(coat).stamps.empty());
  }
  /// Null if it is missing.
  const std::shared_ptr<const Image>& sheet(std::uint32_t index);
  const Look& look(std::uint32_t tile) { return looks_[tile].image != nullptr ? looks_[tile] : study(tile); }

  /// The cells whose tiles may reach into a part of the field. None for stamps.
  Box cells_near(Coat coat, const Box& area) const;

  /// Gives each tile that may reach into a part of the field as a stamp with a size, from the topmost down,
  /// for as long as `visit` returns true.
  template <class Visit>
  void from_top(Coat coat, const Box& area, Visit visit) {
    const Layer& tiles = layer(coat);
    for (std::size_t index = coat.is_grid() ? 0 : tiles.stamps.size(); index-- > 0;) {
      const auto stamp = within(area, tiles, tiles.stamps[index]);
      if (stamp && !visit(*stamp)) return;
    }
    const Box range = cells_near(coat, area);
    for (std::int32_t row = range.max.y; row-- > range.min.y;) {
      const std::size_t first = tiles.index_of({0, row});
      for (std::int32_t column = range.max.x; column-- > range.min.x;) {
        const std::uint32_t value = tiles.cells[first + static_cast<std::size_t>(column)];
        if (value == 0) continue;
        const std::uint32_t tile = value - 1;
        const Vec2 cell = tiles.position + Vec2{column * tiles.cell_size.x, row * tiles.cell_size.y};
        const auto stamp = within(area, tiles, {tile, shifted(content_->tiles[tile].place, cell)});
        if (stamp && !visit(*stamp)) return;
      }
    }
  }

 private:
  std::optional<Stamp> within(const Box& area, const Layer& tiles, Stamp stamp);
  std::optional<std::vector<Box>> follow_painting(const Backdrop::Content& next);
  const Look& study(std::uint32_t tile);

  std::shared_ptr<const Backdrop::Content> content_;
  ImageStore* images_ = nullptr;
  unsigned images_revision_ = 0;
  std::vector<std::optional<std::shared_ptr<const Image>>> sheets_;
  std::vector<Look> looks_;
  /// For each layer, what its grid's tiles cover from a cell's top left. None if it has no tiles.
  std::vector<std::optional<Box>> overhangs_;
  std::int64_t pixels_studied_ = 0;
};

}  // namespace shadowbox
