#include "editor/files/watcher.hpp"

#include "editor/document/operations.hpp"

#include <fmt/core.h>
#include "core/formats/open_scene.hpp"

namespace shadowbox {

bool Watcher::look() {
  return !prompts_.waiting() && !editing_.in_gesture() && (look_at_file() || look_at_map());
}

/// Comes as one step, so that Undo brings back what was here. The run starts afresh.
void Watcher::replace_scene(std::string step_name, const Scene& fresh) {
  selection_ = {};
  editing_.change(std::move(step_name), recast_as(editing_.scene(), fresh));
}

bool Watcher::look_at_file() {
  if (file_.path.empty()) return false;
  const FileStamp now = FileStamp::of(file_.path);
  if (std::exchange(file_.seen, now) == now) return false;
  if (!now.exists) {
    prompts_.tell(file_.path.string() + " is gone from the disk; Save writes it again", true);
  } else if (!editing_.document().modified() && !editing_.on_trial()) {
    reload_file();
  } else {
    prompts_.questions.push_back(
        {"Reload the scene?",
         fmt::format("{} was changed by another program. Reloading drops the changes made here.",
                     file_.path.string()),
         {{"Reload", [this] { reload_file(); }}, {"Keep mine", [this] { editing_.mark_unsaved(); }}}});
  }
  return true;
}

void Watcher::reload_file() {
  const FileStamp stamp = FileStamp::of(file_.path);
  auto read = load_scene(file_.path);
  if (!read) return prompts_.tell("Not reloaded. " + read.error().message, true);
  attach_scripts(*read, file_.path.string());
  what_if_.end(false);
  replace_scene("Reload from disk", read->scene);
  if (file_.map) file_.map->unlink(editing_.document());
  editing_.mark_saved();
  file_.seen = stamp;
  if (!read->run) file_.agreed = stamp;  // Save would drop the run.
  file_.warnings = read->warnings;
  file_.had_comments = read->had_comments;
  prompts_.tell("Reloaded " + file_.path.string());
}

bool Watcher::look_at_map() {
  if (!file_.map) return false;
  const std::vector<std::filesystem::path> changed = file_.map->take_changed_sources();
  if (changed.empty()) return false;
  const bool is_all_in_the_map = file_.path.empty() && !editing_.document().modified();
  if ((is_all_in_the_map || !file_.map->differs_from(editing_.document().scene())) && !editing_.on_trial()) {
    reload_map();
    return true;
  }
  const std::string others =
      changed.size() > 1 ? " and " + counted(changed.size() - 1, "more file") + " were" : " was";
  prompts_.questions.push_back({"Reload the map?",
                                fmt::format("{}{} changed by another program. Reloading keeps your rules, "
                                            "and drops the other changes made here.",
                                            changed[0].string(), others),
                                {{"Reload", [this] { reload_map(); }}, {"Keep mine"}}});
  return true;
}

void Watcher::reload_map() {
  FollowedMap& map = *file_.map;
  const auto opened = open_scene(map.origin.path.string(), map.origin.options);
  if (!opened || !opened->map)
    return prompts_.tell("Not reloaded. " + (opened ? map.origin.path.string() + " is no longer a map"
                                                    : opened.error().message),
                         true);
  what_if_.end(false);
  Scene fresh = opened->file.scene;
  const Rules& tuned = editing_.scene().rules;
  const bool was_tuned = tuned != map.imported.rules;
  // Rules that were scaled to the player stay together once any is tuned. An export's own may be edited
  // there.
  if (was_tuned) fresh.rules = opened->map->contents.has_rules ? map.with_tuning(fresh.rules, tuned) : tuned;
  replace_scene("Reload the map", fresh);
  if (!was_tuned && file_.path.empty()) editing_.mark_saved();
  map.reload(*opened, editing_.document());

  prompts_.tell(
      fmt::format("Reloaded {}{}", map.origin.path.string(), was_tuned ? ", and kept your rules" : ""));
}

}  // namespace shadowbox
