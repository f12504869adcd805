#include "editor/files/map_saver.hpp"

#include <fmt/format.h>
#include "core/formats/tiled/map_export.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {

namespace {

constexpr const char* not_saved_to_map = "The map was not changed";

std::string bulleted(std::string_view heading, const std::vector<std::string>& items) {
  constexpr std::size_t most = 9;
  std::string text(items.empty() ? "" : heading);
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) text += "\n  •  " + items[i];
  return items.size() > most ? fmt::format("{}\n  •  and {} more", text, items.size() - most) : text;
}

}  // namespace

Result<std::string> MapSaver::unchanged_map() const {
  const FollowedMap& map = *file_.map;
  const std::vector<FileStamp> now = map.stamps_now();
  for (std::size_t i = 0; i < map.agreed.size(); ++i) {
    if (const std::filesystem::path& source = map.origin.contents.sources[i];
        now[i] != map.agreed[i] && source != map.origin.contents.project)
      return Error{source.string() +
                   " has been changed by another program since it was read. Save as a scene keeps your work, "
                   "and opening the map again takes in theirs."};
  }
  return read_file(map.origin.path);
}

void MapSaver::save() {
  editing_.commit();
  FollowedMap& map = *file_.map;
  const auto bytes = unchanged_map();
  if (!bytes) return prompts_.alert(not_saved_to_map, bytes.error().message);
  // Each save is worked out afresh from the map as it was opened, which is what the scene's bodies and layers
  // refer to.
  const bool is_first = !map.first_bytes;
  const auto update =
      update_map(map.first_bytes.value_or(*bytes), map.origin, map.imported, editing_.document().scene());
  if (!update) return prompts_.alert(not_saved_to_map, update.error().message);
  const std::string rest = bulleted(
      "The map cannot hold these, so they stay only here. Save as a scene keeps them:", update->left_out);
  if (update->bytes == *bytes)
    return rest.empty() ? prompts_.tell("The map already has all of this")
                        : prompts_.alert(not_saved_to_map, rest);
  prompts_.questions.push_back(
      {"Save to " + map.origin.path.filename().string() + '?',
       fmt::format(
           "{}\n\n{}{}All else in it stays as it is, and the old file is kept beside it as a backup.",
           update->changes.empty()
               ? "It goes back to what it was when it was opened."
               : bulleted(is_first ? "This will change:" : "It will differ so from the map that was opened:",
                          update->changes),
           rest, rest.empty() ? "" : "\n\n"),
       {{"Save to map", [this, agreed = *update] { write(agreed); }}, {"Cancel"}}});
}

void MapSaver::write(const MapUpdate& update) {
  FollowedMap& map = *file_.map;
  const std::filesystem::path& path = map.origin.path;
  const auto old = unchanged_map();
  if (!old) return prompts_.alert(not_saved_to_map, old.error().message);
  // One backup for each time that it is opened, and none takes the place of another.
  std::string backup = path.string() + ".bak";
  for (int number = 2; FileStamp::of(backup).exists; ++number)
    backup = fmt::format("{}.{}.bak", path.string(), number);
  Result<void> written = map.first_bytes ? Result<void>{} : write_file(backup, *old);
  if (written && update.uses_builtin_tiles) written = write_builtin_tiles(path.parent_path());
  if (written) written = write_file(path, update.bytes);
  if (!written) return prompts_.alert(not_saved_to_map, written.error().message);
  prompts_.tell(
      "Saved to " + path.string() +
      (map.first_bytes ? "" : ". The old one is " + std::filesystem::path(backup).filename().string()));
  if (!map.first_bytes) map.first_bytes = *old;
  map.seen = map.agreed = map.stamps_now();
  if (update.left_out.empty() && file_.path.empty()) editing_.mark_saved();
}

}  // namespace shadowbox
