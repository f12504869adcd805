// A scene's layers and bodies, as Tiled's.
#pragma once

#include "core/formats/tiled/tileset_export.hpp"

namespace shadowbox {

/// `#rrggbb` if it is opaque, since most loaders take a fourth pair for the alpha, and otherwise `#aarrggbb`.
std::string tiled_color(Color color);
/// From 0 to 1, in the hundredths that people type.
double opacity_of(const Layer& layer);

/// A layer of this type, with all that the types share, and nothing in it.
TiledObject empty_layer(const Layer& layer, std::string_view type, std::int32_t id);

/// A layer's grid, whose cells must be of the map's size. `size` is the map's, in cells.
TiledObject tile_layer(const Backdrop::Content& content, const Layer& layer, std::int32_t id, Vec2 size,
                       TilesetExport& tilesets);

/// A body as an object: its name, role and shape, and a label's text.
TiledObject body_object(const Body& body, std::int64_t id);
/// Where a point beside the unturned body goes as the body turns. Tiled turns an object about its own x and
/// y.
Point turned_with(const Body& body, Point point);

}  // namespace shadowbox
