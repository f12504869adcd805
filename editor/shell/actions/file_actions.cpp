#include <filesystem>
#include "editor/shell/actions/action_groups.hpp"
#include "editor/shell/clipboard.hpp"
#include "editor/shell/links.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

void export_view(Editor& e) {
  e.saver.export_file("view", ".png", [&e](const Destination& to) -> Result<void> {
    const Rect area{{}, e.view.area().size()};
    Camera moved = e.view.camera();
    moved.viewport = {moved.viewport.min - e.view.area().min, area.max};
    const auto image = e.host.render(e.painter.field_picture(moved, area, e.scale), to_pixel(area.max));
    return image ? save_png(to, *image) : image.error();
  });
}

/// A linked game's rules are not ours, so its run is saved as a recording.
void save_run(Editor& e) {
  if (!e.link.is_open()) return e.saver.export_run();
  e.saver.export_file("run", ".jsonl", [&e](const Destination& to) {
    return write_user_file(to, recording_of(e.link.run().frames(), to.path));
  });
  if (e.prompts.file_request) e.prompts.file_request->suggested_name = "run.jsonl";
}

/// It is always on offer, so that it can say why it cannot act.
void save_to_map(Editor& e) {
  if (e.play_only) return e.prompts.alert("Nothing can be saved", "This window only plays the game.");
  if (!e.can_edit())
    return e.prompts.alert("There is no map to save to",
                           "This is a recording or a linked game, which cannot be edited.");
  e.what_if.settle([&e] { e.map_saver.save(); });
}

}  // namespace

std::vector<Action> file_actions(Editor& e) {
  const auto recover = [&e] {
    if (!e.recovery.offer_all()) e.prompts.tell("There is no unsaved work to recover");
  };
  return {
      {"new", "New top-down scene", ctrl('N'), with_panels, [&e] { e.opener.create(Model::swept); }},
      {"new_platformer", "New platformer", ctrl_shift('N'), with_panels,
       [&e] { e.opener.create(Model::platformer); }},
      {.id = "open",
       .label = "Open…",
       .shortcut = ctrl('O'),
       .modes = with_panels,
       .run = [&e] { e.opener.browse(); },
       .help = "Open a scene, a map from Tiled, LDtk or Sokoban, or a recording of your game"},
      {.id = "link_game",
       .label = "Link a game…",
       .modes = with_panels,
       .run = [&e] { e.ask_for_a_game(); },
       .icon = icon::linked,
       .help = "Step, rewind, tune and check your own game, in any engine"},
      {.id = "new_script",
       .label = "New script…",
       .modes = with_panels,
       .run = [&e] { e.scripts.create(); },
       .help = "Write this scene's rules yourself, in Lua, from a commented starter"},
      {.id = "choose_script",
       .label = "Choose a script…",
       .modes = with_panels,
       .run = [&e] { e.scripts.browse(); },
       .help = "Play this scene by a Lua file"},
      {"recover", "Recover unsaved work…", {}, with_panels, recover},
      {"import_options", "Import options…", ctrl_shift('I'), with_panels, [&e] { e.opener.change_import(); },
       [&e] { return e.file.map.has_value(); }},
      {.id = "share_rules",
       .label = "Save the rules for the whole game",
       .modes = with_panels,
       .run = [&e] { e.opener.share_rules(); },
       .enabled = [&e] { return e.file.map && !e.file.map->origin.contents.has_rules; },
       .help = "Put these rules in the project file beside the maps, so that every level plays by them"},
      {"export_map", "Export for Tiled…", {}, with_panels, [&e] { e.saver.export_map(); }},
      {"export_json_map", "Export as Tiled's JSON…", {}, with_panels, [&e] { e.saver.export_json_map(); }},
      {.id = "save_to_map",
       .label = "Save to map…",
       .shortcut = ctrl('M'),
       .modes = with_panels | in_playing,
       .run = [&e] { save_to_map(e); },
       .help = "Write your edits into the Tiled map that this scene came from"},
      {"save_with_art",
       "Save with art…",
       {},
       with_panels,
       [&e] { e.what_if.settle([&e] { e.saver.save_with_art(); }); }},
      {"save_preset",
       "Save as preset…",
       {},
       with_panels,
       [&e] { e.what_if.settle([&e] { e.saver.save_as_preset(e.folders.presets()); }); },
       [&e] { return !e.folders.config.empty(); }},
      {"save", "Save", ctrl('S'), with_panels, [&e] { e.what_if.settle([&e] { e.saver.save(); }); }},
      {"save_as", "Save as…", ctrl_shift('S'), with_panels,
       [&e] { e.what_if.settle([&e] { e.saver.save_as(); }); }},
      {"save_run", "Save the run…", {}, with_panels, [&e] { save_run(e); }, has_run(e)},
      {"export_trace",
       "Export the trace as CSV…",
       {},
       with_panels,
       [&e] { e.saver.export_trace(); },
       has_run(e)},
      {"export_view", "Save the view as PNG…", {}, with_panels, [&e] { export_view(e); }},
      {"copy_keys", "Copy the key script", ctrl_shift('C'), with_panels, [&e] { copy_key_script(e); },
       has_run(e)},
      {.id = "copy_link",
       .label = "Copy link",
       .modes = with_panels,
       .run = [&e] { copy_link(e); },
       .enabled = [&e] { return e.host.page && can_copy_link(e); },
       .help = "An address that opens this scene, with its script and its keys, at the tick on show"},
      {"quit", "Quit", ctrl('Q'), with_panels | in_playing, [&e] { e.quit(); },
       [&e] { return !e.host.page; }},
  };
}

}  // namespace shadowbox
