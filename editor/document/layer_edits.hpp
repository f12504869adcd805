// What the editor can do to layers and tilesets.
#pragma once

#include <functional>
#include "core/scene/tiles/tile_bodies.hpp"
#include "editor/document/layer_grids.hpp"

namespace shadowbox {

/// The field with a new, empty grid at this place in the list.
Result<Field> with_new_layer(const Field& field, std::size_t place, Vec2 cell_size);

/// Says why a layer cannot be painted.
Result<void> check_paintable(const Layer& layer);
/// The field in which a layer can be painted with tiles of this size: it has an id and covers the field, and
/// if it is new and empty its cells are of that size.
Result<Field> ready_to_paint(const Field& field, std::size_t layer, Vec2 tile_size);

/// If its role changes, so do its bodies.
Edit change_layer(const Scene& scene, std::size_t layer, const std::function<void(Layer&)>& change);
/// The bodies that came of it go with it.
Edit remove_layer(const Scene& scene, std::size_t layer);
/// One place toward the front or the back, where the bodies count as a place. `layer` follows it.
Edit move_layer(const Scene& scene, std::size_t& layer, bool forward);

/// `wanted`, or if a tileset has that name, the same with a number.
std::string free_sheet_name(const Backdrop::Content& content, const std::string& wanted);
/// Its name is made its own.
Edit add_sheet(const Scene& scene, Sheet sheet);
/// Wherever a tile's role or shapes change, so do the bodies.
Edit change_sheet(const Scene& scene, std::uint32_t sheet, const std::function<void(Sheet&)>& change);

}  // namespace shadowbox
