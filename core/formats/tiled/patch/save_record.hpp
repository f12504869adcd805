#pragma once

#include <map>
#include "core/formats/tiled/patch/map_update.hpp"

namespace shadowbox {

/// One thing that has been done to a map.
struct MapChange {
  /// In a few words.
  std::string line;
  /// What it is about, which is the same in every save however the line is worded.
  std::string topic;
  /// A hash of what was written for it, which tells two changes with one line apart.
  std::size_t trace = 0;
};

/// What a save must know of the earlier ones, since each is worked out afresh from the map as it was opened.
struct SaveRecord {
  /// The ids that have been given to new objects, or to new layers. An id stays with its owner, and goes to
  /// no other even once that is gone.
  struct Ids {
    std::map<std::string, std::int64_t> by_identity;
    /// Those of the last save, by their owners' names. Only these outlast a crash.
    std::map<std::string, std::int64_t> by_name;
    /// Those from before a crash that no owner has taken back yet.
    std::map<std::string, std::int64_t> recovered;
    /// Above all that have been given. It is 0 if none has.
    std::int64_t next = 0;
    /// No lower one is given, since another version of the map may have used it.
    std::int64_t least = 0;
  };

  Ids objects;
  Ids layers;
  /// The serial of the step that made each body and layer, if one did. A scene hands out its own ids again,
  /// so it takes this too to tell a body from an earlier one.
  std::map<BodyId, unsigned> body_births;
  std::map<std::int32_t, unsigned> layer_births;
  /// All in which the last save differed from the map as it was opened, and a hash of the file that it gave.
  std::vector<MapChange> changes;
  std::size_t file_hash = 0;
};

/// As the other `update_map`, for a map that may have been saved to before. The record becomes that of this
/// save.
Result<MapUpdate> update_map(const MapLink& link, const std::filesystem::path& path,
                             const ImportOptions& options, const Scene& imported, const Scene& edited,
                             SaveRecord& record);

/// Keeps new ids above all that this version of the map has used.
void avoid_ids_of(const std::string& map, SaveRecord& record);

}  // namespace shadowbox
