#pragma once

#include "core/formats/class_types.hpp"
#include "core/formats/tiled/patch/map_text.hpp"
#include "core/formats/tiled/patch/save_record.hpp"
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

  struct GoneObject {
    std::int64_t id = 0;
    /// For a message.
    std::string name;
    /// Of the change that deletes it.
    std::string topic;
    /// The id of the copy that takes its place, if it was cut and pasted. Otherwise 0.
    std::int64_t heir = 0;
  };

  MapDraft(const MapLink& map, const Scene& imported_scene, const Scene& edited_scene,
           const std::filesystem::path& folder, SaveRecord earlier);

  /// Whether the text has just the layers and objects that the import found. Nothing else may be done if not.
  bool matches_import() const { return matches_import_; }
  /// The id of a new layer, or of a body's new object: the one that an earlier save gave it, or else one that
  /// has never been used. `part` tells the objects of one body apart.
  std::int64_t id_for(const Layer& layer);
  std::int64_t id_for(const Body& body, std::string_view part = "object");
  /// Lists what has been written since the last note. With no topic, the line is its own.
  void note(std::string line, const std::string& topic = "");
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
  /// What the project file says of the classes.
  ClassTypes classes;
  MapText text;
  TilesetExport tilesets;
  std::map<std::int32_t, LayerPart> layers;
  std::map<std::int32_t, const MapText::Part*> objects;
  std::vector<NewLayer> added_layers;
  std::vector<MapChange> changes;
  /// By id.
  std::map<std::int64_t, GoneObject> gone;
  SaveRecord record;

 private:
  void find_parts(const MapText::Part& owner, std::vector<const MapText::Part*>& layer_parts,
                  std::vector<const MapText::Part*>& object_parts);

  bool matches_import_ = false;
  std::int64_t first_layer_ = 1;
  std::int64_t first_object_ = 1;
};

/// Writes what has been done to the map's size and to the layers: their cells, places and settings, and those
/// that are new or gone. Fails if the map would lose tiles that the scene still has.
Result<void> patch_layers(MapDraft& draft);

/// How far some objects must be from where their bodies' moves would put them, by each one's first body.
using Corrections = std::map<BodyId, Vec2>;

/// Writes what has been done to the bodies that are not of tiles. Returns the edited scene as the map should
/// now give it: references name the new ids, and there may be a layer for the new objects.
Scene patch_objects(MapDraft& draft, const Corrections& corrections);

/// In the finished map and in the scene that it should give, makes each reference to an object that was cut
/// and pasted name the pasted one. Lists those that name an object which is simply gone.
std::string follow_gone_objects(MapDraft& draft, std::string bytes, Scene& wanted);

}  // namespace shadowbox
