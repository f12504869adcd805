#include "core/formats/level/hitboxes.hpp"

#include <algorithm>
#include <cmath>

#include "core/geometry/heading.hpp"
#include "core/geometry/shape.hpp"

namespace shadowbox {
namespace {

/// The box of an object or a tile, as it lies in the map.
struct ObjectFrame {
  Point corner;
  Point size;
  double degrees = 0;
  Flips flips = 0;
  /// The size that the project's numbers are measured in. It is a tile's own, before it is scaled or flipped.
  Point own_size = size;

  Point place(Point point) const {
    if (own_size.x > 0 && own_size.y > 0)
      point = scaled(flipped({point.x / own_size.x, point.y / own_size.y}, flips), size);
    return corner + rotated(point, degrees);
  }
};

/// A tile object of Tiled's is its picture, whatever collision shapes it has.
bool is_its_picture(const MapObject& object) { return object.number && object.stamps.size() == 1; }

ObjectFrame frame_of(const MapObject& object, const Level& level) {
  if (is_its_picture(object)) {
    const Stamp& stamp = object.stamps[0];
    return {to_point(stamp.place.min), to_point(stamp.place.size()), stamp.rotation / 100.0,
            level.pictures.content.tiles[stamp.tile].flips};
  }
  if (object.outlines.size() == 1 && object.outlines[0].form == Outline::Form::box) {
    const std::vector<Point>& points = object.outlines[0].points;
    const Point along = points[1] - points[0];
    return {points[0], {length(along), length(points[3] - points[0])}, heading_of(along)};
  }
  return {to_point(object.bounds().min), to_point(object.bounds().size())};
}

/// From the top left of an object of this size.
Outline hitbox_in(const ClassType& of_class, Point size) {
  const auto moved = [](Outline outline, Point by) {
    outline.transform([by](Point point) { return point + by; });
    return outline;
  };
  if (const auto& inset = of_class.inset) {
    const Point rest = size - to_point((*inset)[0] + (*inset)[1]);
    return moved(box_outline({std::max(rest.x, 1.0), std::max(rest.y, 1.0)}), to_point((*inset)[0]));
  }
  const Shape& shape = of_class.type.body.shape.unturned();
  if (shape.is_polygon()) {
    Outline outline{Outline::Form::polygon};
    for (const Vec2 point : shape.points()) outline.points.push_back(to_point(point));
    return moved(outline, to_point(of_class.offset.value_or(Vec2{})));
  }
  const Point own = to_point(shape.bounds().size());
  const Point spare = size - own;
  const Point usual{std::floor(spare.x / 2), size == Point{} ? std::floor(spare.y / 2) : spare.y};
  return moved(shape.is_circle() ? ellipse_outline(own) : box_outline(own),
               of_class.offset ? to_point(*of_class.offset) : usual);
}

Outline hitbox_in(const ClassType& of_class, const ObjectFrame& frame) {
  Outline outline = hitbox_in(of_class, frame.own_size);
  outline.transform([&](Point point) { return frame.place(point); });
  return outline;
}

void fit_objects(Level& level, const ClassTypes& types) {
  std::map<const ClassType*, Vec2> sizes;
  for (MapLayer& layer : level.layers) {
    for (MapObject& object : layer.objects) {
      const ClassType* of_class = find_class(types, object.type_name);
      if (of_class == nullptr || !of_class->has_hitbox() || object.is_text) continue;
      const ObjectFrame frame = frame_of(object, level);
      object.outlines = {hitbox_in(*of_class, frame)};
      if (of_class->type.body.shape.is_circle())
        object.details = std::make_shared<const Body>(Body{.shape = of_class->type.body.shape});
      const Vec2 size = nearest_pixel(frame.size);
      if (!of_class->inset && sizes.try_emplace(of_class, size).first->second != size)
        level.notes.add(
            "These classes have objects of several sizes, and one hitbox for all; inset would follow "
            "each one's size",
            in_quotes(of_class->type.name));
    }
  }
}

void fit_tiles(Level& level, const ClassTypes& types) {
  Backdrop::Content& content = level.pictures.content;
  for (CellKind& kind : level.kinds) {
    const ClassType* of_class = kind.is_value || !kind.tile ? nullptr : class_type_of(types, kind);
    if (of_class == nullptr || !of_class->has_hitbox()) continue;
    const Tile& tile = content.tiles[*kind.tile];
    const Point size = to_point(tile.place.size());
    const Point own_size = (tile.flips & flip_diagonal) != 0 ? Point{size.y, size.x} : size;
    kind.outlines = {hitbox_in(*of_class, {to_point(tile.place.min), size, 0, tile.flips, own_size})};
    // So that the tile collides alike when more of it are painted.
    content.sheets[tile.sheet].traits_for(tile.source.min).shapes =
        pieces_of(hitbox_in(*of_class, own_size), in_quotes(kind.type), level.notes);
  }
}

}  // namespace

const ClassType* class_type_of(const ClassTypes& types, const Traits& traits) {
  const ClassType* found = find_class(types, traits.type);
  return found != nullptr ? found : find_class(types, traits.name);
}

void fit_hitboxes(Level& level, const ClassTypes& types) {
  if (types.empty()) return;
  fit_objects(level, types);
  fit_tiles(level, types);
}

Piece hitbox_piece(const ClassType& of_class, Vec2 size) {
  const Outline outline = hitbox_in(of_class, to_point(size));
  if (of_class.type.body.shape.is_circle()) return circle_in(outline);
  Notes unread;
  return wrapped(pieces_of(outline, "", unread));
}

Vec2 picture_offset(const MapObject& object) {
  if (object.stamps.size() != 1 || is_its_picture(object)) return {};
  return object.stamps[0].place.min - nearest_pixel(object.anchor);
}

}  // namespace shadowbox
