#pragma once

#include "core/formats/open_scene.hpp"
#include "editor/document/document.hpp"

namespace shadowbox {

struct SharedType {
  /// Of the project file.
  std::filesystem::path path;
  /// The version of the map that was opened, as the project file now makes it.
  Scene imported;
  /// Gives the type and its bodies what that import has, and keeps the moves that were made by hand.
  Edit edit;
};

/// Writes the role of one of the scene's types into the project file, and whatever it has that the import did
/// not give it.
Result<SharedType> share_type(const MapOrigin& map, const Scene& imported, const Scene& scene,
                              const BodyType& type);

}  // namespace shadowbox
