// An export has our keys and the user's properties in one list. The user's keep their names, and a further
// property tells the two apart wherever the names alone do not.
#pragma once

#include <set>
#include "core/formats/tiled/tiled_properties.hpp"

namespace shadowbox {

enum class Owner : std::uint8_t { map, body };

struct SharedProperties {
  /// Members of a scene file that have a meaning.
  std::vector<Json> keys;
  /// Those that have none, and are only kept.
  std::vector<Json> unknown;
  std::vector<MapProperty> own;
};

/// A property that has to be renamed gets a note.
void write_shared(TiledObject& element, Owner owner, const SharedProperties& properties,
                  std::set<std::string>& notes);
/// The unknown keys come back among the `keys`. `version` is the export's: before 3, every property was a
/// key.
SharedProperties read_shared(const MapElement& element, Owner owner, int version);

}  // namespace shadowbox
