#pragma once

#include "core/formats/tiled/map_update.hpp"
#include "editor/document/editing.hpp"
#include "editor/files/open_file.hpp"

namespace shadowbox {

/// Writes a scene's edits back into the Tiled map that it was imported from.
class MapSaver {
 public:
  MapSaver(Editing& editing, OpenFile& file, Prompts& prompts)
      : editing_(editing), file_(file), prompts_(prompts) {}

  bool is_possible() const { return file_.map && file_.map->origin.contents.link; }
  /// Shows what will change, and asks.
  void save();

 private:
  /// Its bytes, unless another program has changed it or its tilesets.
  Result<std::string> unchanged_map() const;
  void write(const MapUpdate& update);

  Editing& editing_;
  OpenFile& file_;
  Prompts& prompts_;
};

}  // namespace shadowbox
