#pragma once

#include "core/formats/tiled/patch/map_update.hpp"
#include "editor/document/editing.hpp"
#include "editor/files/open_file.hpp"
#include "editor/files/saver.hpp"

namespace shadowbox {

/// Writes a scene's edits back into the Tiled map that it was imported from.
class MapSaver {
 public:
  /// The import's choices are kept in `config`, unless that is empty.
  MapSaver(Editing& editing, OpenFile& file, Saver& saver, Prompts& prompts, std::filesystem::path config)
      : editing_(editing), file_(file), saver_(saver), prompts_(prompts), config_(std::move(config)) {}

  /// Shows what will change and asks, or says why it cannot.
  void save();

 private:
  std::string why_there_is_no_map() const;
  /// Says why the map is left as it is, with buttons for the other ways to keep the work.
  void offer_other_files(std::string title, const std::string& why);
  /// Fails if another program has changed the map.
  Result<void> check_unchanged() const;
  std::string question_for(const MapUpdate& update, const MapLink& base) const;
  void write(const MapUpdate& update);
  Result<void> write_start(Vec2 start);
  void note_what_is_saved(const MapUpdate& update);

  Editing& editing_;
  OpenFile& file_;
  Saver& saver_;
  Prompts& prompts_;
  std::filesystem::path config_;
};

}  // namespace shadowbox
