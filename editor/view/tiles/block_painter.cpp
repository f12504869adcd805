#include "editor/view/tiles/block_painter.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

// Work is counted in looks at an empty cell.
constexpr std::int64_t work_of_look = 3;
constexpr std::int64_t work_of_paint = 9;
constexpr std::int64_t work_of_turned_look = 16;
constexpr std::int64_t work_of_cell_tile = 192;
constexpr std::int64_t most_block_work =
    24 * (work_of_look + work_of_paint) * TileBlock::side * TileBlock::side;

/// Red, green and blue from 0 to 255, each already multiplied by the opacity, which is from 0 to 1.
struct Paint {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 0;

  /// The mean of two colours.
  static Paint of(Color one, Color other) {
    const auto sum = [&](int first, int second) {
      return static_cast<float>(first * one.a + second * other.a);
    };
    return Paint{sum(one.r, other.r), sum(one.g, other.g), sum(one.b, other.b), sum(1, 1)} * (1.0F / 510);
  }
  Paint operator+(const Paint& other) const { return {r + other.r, g + other.g, b + other.b, a + other.a}; }
  Paint operator*(const Paint& other) const { return {r * other.r, g * other.g, b * other.b, a * other.a}; }
  Paint operator*(float factor) const { return {r * factor, g * factor, b * factor, a * factor}; }
  bool is_opaque() const { return a > 0.998F; }
  void put_under(const Paint& other) { *this = *this + other * (1 - a); }

  Color color() const {
    if (a < 0.002F) return {0, 0, 0, 0};
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F)); };
    return {byte(r / a), byte(g / a), byte(b / a), byte(a * 255)};
  }
};

/// Texels of a row, from `min` up to `max`.
struct Stretch {
  std::int32_t min = 0;
  std::int32_t max = 0;
};

/// A texel's two samples of a tile.
struct Samples {
  Color one{0, 0, 0, 0};
  Color other{0, 0, 0, 0};
  float opacity = 1;
};

/// A value for each column of a block, or for each row.
template <class Value>
using ByTexel = std::array<Value, TileBlock::side + 2>;

/// Paints from the top down, so that what is hidden costs nothing.
class BlockPainter {
 public:
  /// `side` is in texels, and takes in the rim.
  BlockPainter(TileArt& art, Vec2 corner, std::int32_t texel, std::int32_t side, std::int64_t most_work)
      : art_(art),
        corner_(corner),
        texel_(texel),
        side_(side),
        work_left_(most_work),
        open_(static_cast<std::size_t>(side), {0, side}),
        open_rows_(side) {}

  /// Returns false if that is too much work.
  bool paint(CoatRange coats) {
    for (std::size_t number = coats.highest + 1; number-- > coats.lowest && goes_on();) {
      if (!art_.is_empty({number})) paint(Coat{number});
    }
    return work_left_ >= 0 || open_rows_ == 0;
  }

  std::shared_ptr<const Image> image() const {
    if (texels_.empty()) return nullptr;
    Image image{{side_, side_}, std::vector<Color>(texels_.size())};
    std::ranges::transform(texels_, image.pixels.begin(), &Paint::color);
    return std::make_shared<const Image>(std::move(image));
  }

 private:
  bool goes_on() const { return work_left_ >= 0 && open_rows_ > 0; }

  void paint(Coat coat) {
    const Layer& layer = art_.layer(coat);
    tint_ = Paint::of(layer.tint, layer.tint) * Paint{1.0F / 255, 1.0F / 255, 1.0F / 255, 1};
    if (coat.is_grid() && texel_ >= std::min(layer.cell_size.x, layer.cell_size.y)) return paint_means(layer);
    const Box area = box_at(corner_, Vec2{side_, side_} * texel_);
    const Vec2 cells = art_.cells_near(coat, area).size();
    work_left_ -= std::int64_t{cells.x} * cells.y;
    art_.from_top(coat, area, [&](const Stamp& stamp) {
      // Larger texels make for fewer cells to visit, but never for fewer stamps.
      if (coat.is_grid()) work_left_ -= work_of_cell_tile;
      paint_tile(layer, stamp);
      return goes_on();
    });
  }

  /// The texels whose middles are in a part of the field.
  Box texels_in(const Rect& area) const {
    const auto edge = [&](Point pixel) {
      const Point texels = (pixel - to_point(corner_)) * (1.0 / texel_) + Point{0.5, 0.5};
      return Vec2{static_cast<std::int32_t>(std::clamp<double>(texels.x, 0, side_)),
                  static_cast<std::int32_t>(std::clamp<double>(texels.y, 0, side_))};
    };
    return {edge(area.min), edge(area.max)};
  }

  /// Puts `samples_at(x, y)` under each of these texels that can still be seen through.
  template <class SamplesAt>
  void fill(const Box& area, std::int64_t work_of_each, SamplesAt samples_at) {
    const Paint tint = tint_;
    if (area.size().x <= 0 || area.size().y <= 0) return;
    texels_.resize(open_.size() * open_.size());
    for (std::int32_t y = area.min.y; y < area.max.y; ++y) {
      Stretch& open = open_[static_cast<std::size_t>(y)];
      const Stretch part{std::max(area.min.x, open.min), std::min(area.max.x, open.max)};
      work_left_ -= 2;
      if (part.min >= part.max) continue;
      Paint* row = &texels_[static_cast<std::size_t>(y) * open_.size()];
      std::int64_t painted = 0;
      for (std::int32_t x = part.min; x < part.max; ++x) {
        if (row[x].is_opaque()) continue;
        const Samples samples = samples_at(x, y);
        if ((samples.one.a | samples.other.a) == 0) continue;
        row[x].put_under(Paint::of(samples.one, samples.other) * tint * samples.opacity);
        ++painted;
      }
      work_left_ -= (part.max - part.min) * work_of_each + painted * work_of_paint;
      while (open.min < open.max && row[open.min].is_opaque()) ++open.min;
      while (open.min < open.max && row[open.max - 1].is_opaque()) --open.max;
      if (open.min == open.max) --open_rows_;
    }
  }

  /// For texels that are as large as a cell: each shows the cell at its middle.
  void paint_means(const Layer& layer) {
    const Box area = texels_in(to_rect({layer.position, layer.cell_box(layer.cells.size() - 1).max}));
    const Vec2 first = corner_ - layer.position + Vec2{texel_ / 2, texel_ / 2};
    const Vec2 last{layer.columns - 1, layer.rows() - 1};
    ByTexel<std::int32_t> columns;
    const auto cell_at = [&](Axis axis, std::int32_t texel) {
      return std::clamp((first[axis] + texel * texel_) / layer.cell_size[axis], 0, last[axis]);
    };
    for (std::int32_t x = area.min.x; x < area.max.x; ++x)
      columns[static_cast<std::size_t>(x)] = cell_at(Axis::x, x);
    for (std::int32_t y = area.min.y; y < area.max.y; ++y) {
      const std::size_t row = layer.index_of({0, cell_at(Axis::y, y)});
      fill({{area.min.x, y}, {area.max.x, y + 1}}, 1, [&](std::int32_t x, std::int32_t) {
        const std::uint32_t cell =
            layer.cells[row + static_cast<std::size_t>(columns[static_cast<std::size_t>(x)])];
        if (cell == 0) return Samples{};
        const TileArt::Look& look = art_.look(cell - 1);
        return Samples{look.mean, look.mean, look.opacity};
      });
    }
  }

  /// The texels that a tile can change. `pixel` is where the top left pixel of its source lies.
  Box texels_under(const Layer& layer, const Stamp& stamp, const Quad& pixel) const {
    const TileArt::Look& look = art_.look(stamp.tile);
    const Point skipped = to_point(look.ink.min - look.source.min);
    const Quad ink{pixel.corner + pixel.right * skipped.x + pixel.down * skipped.y,
                   pixel.right * look.ink.size().x, pixel.down * look.ink.size().y};
    // A texel is sampled up to a quarter of its width from its middle.
    const Rect near_ink = ink.bounds().grown(texel_ * 0.3);
    if (stamp.rotation != 0) return texels_in(near_ink);
    Box area = texels_in(common_part(near_ink, to_rect(stamp.place)));
    if (layer.repeat_x) area = {{0, area.min.y}, {side_, area.max.y}};
    if (layer.repeat_y) area = {{area.min.x, 0}, {area.max.x, side_}};
    return area;
  }

  void paint_tile(const Layer& layer, const Stamp& stamp) {
    const TileArt::Look& look = art_.look(stamp.tile);
    if (look.ink == Box{}) return;
    const Point size = to_point(look.source.size());
    const Quad whole = Quad::over(to_rect(stamp.place), stamp.rotation / 100.0)
                           .flipped(art_.content().tiles[stamp.tile].flips);
    const Quad pixel{whole.corner, whole.right * (1 / size.x), whole.down * (1 / size.y)};
    const Box area = texels_under(layer, stamp, pixel);

    const Point across = pixel.right * (1 / dot(pixel.right, pixel.right));
    const Point along = pixel.down * (1 / dot(pixel.down, pixel.down));
    // Samples lie a quarter of the way along a texel's diagonal from either end. They often fall just on a
    // pixel's edge, where rounding must not choose the side.
    const Point first = to_point(corner_) - whole.corner + Point{0.25, 0.25} * texel_;
    const double to_second = texel_ > 1 ? 0.5 : 0;
    const auto in_source = [&](double x, double y) {
      const Point offset = first + Point{x, y} * texel_;
      return Point{dot(offset, across) + 1e-6, dot(offset, along) + 1e-6};
    };
    if (stamp.rotation != 0) {
      const auto color_at = [&](Point at) {
        if (!Rect{{}, size}.contains(at)) return Color{0, 0, 0, 0};
        return look.image->at(look.source.min +
                              Vec2{static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)});
      };
      return fill(area, work_of_turned_look, [&](std::int32_t x, std::int32_t y) {
        return Samples{color_at(in_source(x, y)), color_at(in_source(x + to_second, y + to_second)),
                       look.opacity};
      });
    }

    // In an upright tile, a pixel's index is a part for the texel's column plus a part for its row.
    const bool repeats = layer.repeat_x || layer.repeat_y;
    const auto index_parts = [&](Axis axis) {
      const Axis own = across[axis] != 0 ? Axis::x : Axis::y;
      const auto index_at = [&](double texel) {
        double at = in_source(texel, texel)[own];
        if (repeats) at -= size[own] * std::floor(at / size[own]);
        const std::int32_t place =
            look.source.min[own] + static_cast<std::int32_t>(std::clamp(at, 0.0, size[own] - 1));
        return own == Axis::x ? place : place * look.image->size.x;
      };
      ByTexel<std::array<std::int32_t, 2>> parts;
      for (std::int32_t texel = area.min[axis]; texel < area.max[axis]; ++texel)
        parts[static_cast<std::size_t>(texel)] = {index_at(texel), index_at(texel + to_second)};
      return parts;
    };
    const auto columns = index_parts(Axis::x);
    const auto rows = index_parts(Axis::y);
    fill(area, work_of_look,
         [&, pixels = look.image->pixels.data(), opacity = look.opacity](std::int32_t x, std::int32_t y) {
           const auto& column = columns[static_cast<std::size_t>(x)];
           const auto& row = rows[static_cast<std::size_t>(y)];
           return Samples{pixels[column[0] + row[0]], pixels[column[1] + row[1]], opacity};
         });
  }

  TileArt& art_;
  Vec2 corner_;
  std::int32_t texel_;
  std::int32_t side_;
  std::int64_t work_left_;
  /// For each row, the texels outside which it is opaque.
  std::vector<Stretch> open_;
  std::int32_t open_rows_;
  /// Empty until something is painted.
  std::vector<Paint> texels_;
  /// Of the layer in hand, as factors from 0 to 1.
  Paint tint_;
};

}  // namespace

TileBlock paint_block(TileArt& art, CoatRange coats, Vec2 corner, std::int32_t texel) {
  for (std::int32_t side = TileBlock::side;; side /= 2, texel *= 2) {
    BlockPainter painter(art, corner - Vec2{texel, texel}, texel, side + 2,
                         side > 1 ? most_block_work : std::numeric_limits<std::int64_t>::max());
    if (painter.paint(coats)) return {painter.image(), texel};
  }
}

}  // namespace shadowbox
