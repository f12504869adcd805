#pragma once

#include "core/formats/tiled/patch/map_text.hpp"
#include "core/formats/tiled/tileset_export.hpp"

namespace shadowbox {

/// A map while a scene's edits are written into it: its text, and its layers and objects by the ids that the
/// scene knows them by.
class MapDraft {
 public:
  struct LayerPart {
    const MapText::Part* part = nullptr;
    /// Where its own (0, 0) is in the scene.
    Point origin;
  };

  struct NewLayer {
    std::string text;
    /// The layer or group that it goes under. Null for the top.
    const MapText::Part* next = nullptr;
  };

  MapDraft(const MapLink& map, const Scene& imported_scene, const Scene& edited_scene,
           const std::filesystem::path& folder);

  /// Whether the text has just the layers and objects that the import found. Nothing else may be done if not.
  bool matches_import() const { return matches_import_; }
  std::int64_t take_layer_id() { return next_layer_++; }
  std::int64_t take_object_id() { return next_object_++; }
  /// Adds the new tilesets and then the new layers, and returns the map's bytes.
  std::string finish();

  const MapLink& link;
  const Scene& imported;
  const Scene& edited;
  /// The layers of those two, with the tiles that bodies wear back in their cells.
  const Backdrop::Content old_layers;
  const Backdrop::Content new_layers;
  /// Whether the player's start is kept outside the map, so that a player with no object needs none.
  bool has_start = false;
  MapText text;
  TilesetExport tilesets;
  std::map<std::int32_t, LayerPart> layers;
  std::map<std::int32_t, const MapText::Part*> objects;
  std::vector<NewLayer> added_layers;
  /// What has been done to it, in a few words each.
  std::vector<std::string> changes;

 private:
  void find_parts(const MapText::Part& owner, std::vector<const MapText::Part*>& layer_parts,
                  std::vector<const MapText::Part*>& object_parts);

  bool matches_import_ = false;
  std::int64_t first_layer_ = 1;
  std::int64_t first_object_ = 1;
  std::int64_t next_layer_ = 1;
  std::int64_t next_object_ = 1;
};

/// Writes what has been done to the layers: their cells and settings, and those that are new or gone.
void patch_layers(MapDraft& draft);

/// How far some objects must be from where their bodies' moves would put them, by each one's first body.
using Corrections = std::map<BodyId, Vec2>;

/// Writes what has been done to the bodies that are not of tiles. Returns the edited scene as the map should
/// now give it: references name the new ids, and there may be a layer for the new objects.
Scene patch_objects(MapDraft& draft, const Corrections& corrections);

}  // namespace shadowbox
