#pragma once

#include "core/formats/open_scene.hpp"

namespace shadowbox {

/// Writes a type's role into the project file, and whatever it has that the import did not give it.
/// `imported` is null for a type that was made here. Returns the file's path.
Result<std::filesystem::path> share_type(const MapOrigin& map, const BodyType* imported,
                                         const BodyType& type);

/// The version of the map that was opened, as the project file now makes it.
Result<Scene> import_again(const MapOrigin& map);

}  // namespace shadowbox
