#include "core/scene/tiles/backdrop.hpp"
#include <algorithm>

namespace shadowbox {

bool Backdrop::operator==(const Backdrop& other) const {
  return content == other.content || (content && other.content && *content == *other.content);
}

const TileTraits& Sheet::traits_at(Vec2 corner) const {
  static const TileTraits none;
  const auto found = traits.find({corner.y, corner.x});
  return found == traits.end() ? none : found->second;
}

Vec2 Sheet::count_in(Vec2 image_size) const {
  Vec2 count;
  for (const Axis axis : both_axes)
    count[axis] = std::max(image_size[axis] - margin + spacing, 0) / std::max(tile_size[axis] + spacing, 1);
  return count;
}

std::optional<Vec2> Sheet::place_of(const Box& source) const {
  if (tile_size.x == 0 || source.min.x < margin || source.min.y < margin) return std::nullopt;
  const Vec2 place = count_in(source.min + tile_size) - Vec2{1, 1};
  return source_at(place) == source ? std::optional{place} : std::nullopt;
}

std::optional<std::size_t> Backdrop::Content::find_layer(std::int32_t id) const {
  const auto found = std::ranges::find(layers, id, &Layer::id);
  return id == 0 || found == layers.end() ? std::nullopt
                                          : std::optional{static_cast<std::size_t>(found - layers.begin())};
}

const Backdrop::Content& layers_of(const Field& field) {
  static const Backdrop::Content none;
  return field.backdrop.content ? *field.backdrop.content : none;
}

Field with_layers(Field field, Backdrop::Content content) {
  field.backdrop.content = content == Backdrop::Content{}
                               ? nullptr
                               : std::make_shared<const Backdrop::Content>(std::move(content));
  return field;
}

Tile tile_in_cell(const Backdrop::Content& content, std::uint32_t sheet, const Box& source, Flips flips,
                  Vec2 cell_size) {
  Vec2 size = source.size();
  if ((flips & flip_diagonal) != 0) std::swap(size.x, size.y);
  return {sheet, source, flips,
          box_at(within_limits(content.sheets[sheet].offset + Vec2{0, cell_size.y - size.y}), size)};
}

}  // namespace shadowbox
