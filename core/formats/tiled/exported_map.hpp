// Reads back what map_export.hpp writes.
#pragma once

#include "core/formats/level/map_element.hpp"

#include <filesystem>
#include <memory>
#include "core/formats/level/level.hpp"
#include "core/formats/tiled/tiled_tree.hpp"
#include "core/scene/body_types.hpp"

namespace shadowbox {

/// The map property that marks an export.
inline constexpr std::string_view export_mark = "shadowbox";
/// The property that holds, as JSON, the scene's unknown keys that would be mistaken for an export's own.
inline constexpr std::string_view clashing_keys = "shadowbox.keys";

/// The property that holds the scene's types, as JSON.
inline constexpr std::string_view export_types = "shadowbox.types";

/// The property that holds a hash of the whole file, as it would be with zeros there.
inline constexpr std::string_view export_seal = "shadowbox.seal";

inline bool is_export_name(std::string_view key) {
  return key.starts_with(export_mark) || key.starts_with("field.") || key.starts_with("rules.");
}

/// Of JSON that is known to be valid.
inline Json json_of(const std::string& text) { return parse_json(text)->root; }

/// If the map is an export, gives the level its scene, less the bodies. Returns the properties that are the
/// map's own.
std::vector<MapProperty> read_exported_scene(const MapElement& map, Level& level);
/// What an exported object's properties say of its body. Null if nothing.
std::shared_ptr<const Body> read_exported_body(const MapElement& object, std::string_view type, int version,
                                               const TypeIndex& types);

/// The text with its seal filled in. An export that nobody has changed stays as it is.
std::string sealed(std::string text);
bool is_untouched_export(const std::string& text);

/// What an export says of a tileset, a tile, a layer or a kept object, besides what Tiled knows. It may be
/// empty.
TiledObject mark_of(const MapElement& node);
/// Of the tiles in a layer and where they are.
std::string fingerprint(const Backdrop::Content& content, const Layer& layer);

void read_exported_traits(const MapElement& tile, TileTraits& traits);
/// The layers and the objects that an export wrote for the pictures' sake make no bodies, since it lists
/// those apart.
void read_exported_layer(const MapElement& node, MapLayer& layer, Level& level);
void read_exported_object(const TiledObject& mark, KeptObject kept, const MapObject& object, MapLayer& layer,
                          Level& level);
/// Brings the bodies up to date with what has been done to those in Tiled.
void follow_the_export(const Level& level, Scene& scene);

}  // namespace shadowbox
