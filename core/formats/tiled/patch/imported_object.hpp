#pragma once

#include "core/formats/tiled/patch/map_draft.hpp"

namespace shadowbox {

/// An object of the map, and what the import made of it.
struct ImportedObject {
  const MapText::Part* part = nullptr;
  const KeptObject* kept = nullptr;
  std::int32_t layer = 0;
  /// Where its x and y are in the scene.
  Point anchor;
  std::vector<const Body*> bodies;
  /// The object whose points are the path of its bodies, or 0.
  std::int32_t line = 0;
  /// The point of the scene that the path is measured from.
  Vec2 path_start;

  /// Its fields, with those of its template.
  TiledObject fields() const { return TiledObject(kept->tiled); }
  /// Its properties that name another object, each with that one's id.
  Properties references() const;
};

/// By number.
std::map<std::int32_t, ImportedObject> imported_objects(const MapDraft& draft);

}  // namespace shadowbox
