#include "editor/shell/action_table.hpp"

#include "editor/checking/show_me.hpp"
#include "editor/document/operations.hpp"
#include "editor/files/import_choices.hpp"
#include "editor/shell/clipboard.hpp"
#include "editor/shell/tool_actions.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <functional>

namespace shadowbox {
namespace {

using Group = std::vector<Action>;

constexpr ModeSet in_editing = only(Mode::edit);
constexpr ModeSet in_debugging = only(Mode::debug);
constexpr ModeSet in_playing = only(Mode::play);
constexpr ModeSet with_panels = in_editing | in_debugging;

constexpr Shortcut ctrl(Key pressed) { return {pressed, {.ctrl = true}}; }
constexpr Shortcut shift(Key pressed) { return {pressed, {.shift = true}}; }
constexpr Shortcut ctrl_shift(Key pressed) { return {pressed, {.ctrl = true, .shift = true}}; }

auto has_selection(Editor& e) {
  return [&e] { return !e.selection.empty(); };
}
auto playable(Editor& e) {
  return [&e] { return e.playback.playable(); };
}
auto has_run(Editor& e) {
  return [&e] { return e.playback.timeline().length() > 0; };
}
auto past_start(Editor& e) {
  return [&e] { return e.playback.cursor().tick() > 0; };
}
auto has_future(Editor& e) {
  return [&e] { return e.playback.cursor().in_past(); };
}

std::string selected(const Editor& e) { return subject(e.editing.scene(), e.selection); }

Action open_tab(Editor& e, const char* id, const char* label, Tab tab) {
  return {id, label, {}, with_panels, [&e, tab] { e.tab() = tab; }};
}

void export_view(Editor& e) {
  e.saver.export_file("view", ".png", [&e](const std::filesystem::path& path) -> Result<void> {
    const Rect area{{}, e.view.area().size()};
    Camera moved = e.view.camera();
    moved.viewport = inside_rulers(area, e.scale);
    const auto image = e.host.render(e.painter.field_picture(moved, area, e.scale), to_pixel(area.max));
    return image ? save_png(path, *image) : image.error();
  });
}

Group file_actions(Editor& e) {
  const auto recover = [&e] {
    if (!e.recovery.offer_all()) e.prompts.tell("There is no unsaved work to recover");
  };
  return {
      {"new", "New top-down scene", ctrl('N'), with_panels, [&e] { e.opener.create(Model::swept); }},
      {"new_platformer", "New platformer", ctrl_shift('N'), with_panels,
       [&e] { e.opener.create(Model::platformer); }},
      {"open", "Open a scene, a map or a recording…", ctrl('O'), with_panels, [&e] { e.opener.browse(); }},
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
       .enabled = [&e] { return e.file.map && !e.file.map->origin.contents.has_rules; }},
      {"export_map", "Export for Tiled…", {}, with_panels, [&e] { e.saver.export_map(); }},
      {"export_json_map", "Export as Tiled's JSON…", {}, with_panels, [&e] { e.saver.export_json_map(); }},
      {.id = "save_to_map",
       .label = "Save to map…",
       .shortcut = ctrl('M'),
       .modes = with_panels,
       .run = [&e] { e.what_if.settle([&e] { e.map_saver.save(); }); },
       .enabled = [&e] { return e.map_saver.is_possible(); }},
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
      {"save_run", "Save the run…", {}, with_panels, [&e] { e.saver.export_run(); }, has_run(e)},
      {"export_trace",
       "Export the trace as CSV…",
       {},
       with_panels,
       [&e] { e.saver.export_trace(); },
       has_run(e)},
      {"export_view", "Save the view as PNG…", {}, with_panels, [&e] { export_view(e); }},
      {"copy_keys", "Copy the key script", ctrl_shift('C'), with_panels, [&e] { copy_key_script(e); },
       has_run(e)},
      {"quit", "Quit", ctrl('Q'), with_panels | in_playing, [&e] { e.quit(); }},
  };
}

void delete_selection(Editor& e, std::string_view verb) {
  const Edit edit = delete_bodies(e.editing.scene(), e.selection);
  if (edit.removed.size() < e.selection.size()) e.prompts.tell("Locked bodies stay; unlock them in the list");
  e.editing.change(fmt::format("{} {}", verb, selected(e)), edit);
}

void select_all(Editor& e) {
  e.selection = {};
  for (const Body& body : e.editing.scene().bodies) {
    if (!body.hidden && !body.locked) e.selection.add(body.id);
  }
}

void duplicate(Editor& e) {
  const Scene& scene = e.editing.scene();
  const Edit edit =
      add_copies(scene, copies_of(scene, e.selection), {e.preferences.grid, e.preferences.grid});
  e.editing.change("Duplicate " + selected(e), edit);
  e.selection = touched_by(edit);
}

Action reorder(Editor& e, const char* id, const char* label, Shortcut shortcut, Order order) {
  const auto run = [&e, order] {
    e.editing.change("Reorder " + selected(e), reorder_bodies(e.editing.scene(), e.selection, order));
  };
  return {id, label, shortcut, in_editing, run, has_selection(e)};
}

Group edit_actions(Editor& e) {
  const auto cut = [&e] {
    copy_selection(e);
    delete_selection(e, "Cut");
  };
  return {
      {.id = "undo",
       .label = "Undo",
       .shortcut = ctrl('Z'),
       .modes = with_panels,
       .run = [&e] { e.debugger.undoes_run() ? e.playback.restore() : e.editing.undo(); },
       .enabled = [&e] { return e.debugger.undoes_run() || !e.editing.history().undo_name().empty(); },
       .repeats = true},
      {.id = "redo",
       .label = "Redo",
       .shortcut = ctrl('Y'),
       .modes = with_panels,
       .run = [&e] { e.editing.redo(); },
       .enabled = [&e] { return !e.editing.history().redo_name().empty(); },
       .repeats = true,
       .other_shortcut = ctrl_shift('Z')},
      open_tab(e, "history", "History", Tab::history),
      {"cut", "Cut", ctrl('X'), in_editing, cut, has_selection(e)},
      {"copy", "Copy", ctrl('C'), with_panels, [&e] { copy_selection(e); }, has_selection(e)},
      {"paste", "Paste", ctrl('V'), in_editing, [&e] { paste_bodies(e); }},
      {"duplicate", "Duplicate", ctrl('D'), in_editing, [&e] { duplicate(e); }, has_selection(e)},
      {.id = "delete",
       .label = "Delete",
       .shortcut = {key::del},
       .modes = in_editing,
       .run = [&e] { delete_selection(e, "Delete"); },
       .enabled = has_selection(e),
       .other_shortcut = {key::backspace}},
      {"rename",
       "Rename",
       {key::function(2)},
       in_editing,
       [&e] { e.panels.focus = "name"; },
       [&e] { return e.selection.size() == 1; }},
      {"select_all", "Select all", ctrl('A'), with_panels, [&e] { select_all(e); }},
      open_tab(e, "sprite", "Sprite", Tab::sprite),
      reorder(e, "raise", "Bring forward", {key::page_up}, Order::later),
      reorder(e, "lower", "Send backward", {key::page_down}, Order::earlier),
      reorder(e, "to_front", "Bring to front", {key::home}, Order::last),
      reorder(e, "to_back", "Send to back", {key::end}, Order::first),
  };
}

Action toggle(const char* id, const char* label, Shortcut shortcut, bool& flag) {
  return {id, label, shortcut, with_panels, [&flag] { flag = !flag; }, {}, [&flag] { return flag; }};
}

Group view_actions(Editor& e) {
  Preferences& preferences = e.preferences;
  const auto zoom = [&e](int steps) {
    return [&e, steps] { e.view.zoom_at(e.view.camera().viewport.centre(), steps); };
  };
  const auto rescale = [&preferences](int by) {
    return [&preferences, by] { preferences.ui_scale = std::clamp(preferences.ui_scale + by, 75, 300); };
  };
  return {
      {"fit", "Fit the field", {'F'}, with_panels, [&e] { e.view.fit(); }, {}, {}, icon::fit},
      {"close_in",
       "Zoom to the pair",
       {'Z'},
       with_panels,
       [&e] { e.view.close_in(); },
       [&e] { return e.shown.pair().has_value(); }},
      {"zoom_in", "Zoom in", {'='}, with_panels, zoom(1), {}, {}, icon::plus, "", true, {'+'}},
      {"zoom_out", "Zoom out", {'-'}, with_panels, zoom(-1), {}, {}, icon::minus, "", true},
      {"actual_size", "Actual size", {'0'}, with_panels, [&e] { e.view.actual_size(); }},
      toggle("projections", "Projections", {'X'}, preferences.show_projections),
      toggle("outlines", "Outlines", {'O'}, preferences.show_outlines),
      toggle("jump_arc", "Jump arc", {}, preferences.show_jump),
      toggle("grid", "Grid, while editing", {'G'}, preferences.show_grid),
      toggle("snap_grid", "Snap to the grid", shift('G'), preferences.snap_to_grid),
      toggle("snap_bodies", "Snap to bodies", {}, preferences.snap_to_bodies),
      toggle("smooth", "Smooth between ticks in play", {}, preferences.smooth_play),
      toggle("seconds", "Speeds in pixels a second", {}, preferences.speeds_by_the_second),
      open_tab(e, "performance", "Performance", Tab::performance),
      {"larger", "Larger interface", ctrl('='), with_panels, rescale(25), {}, {}, "", "", false, ctrl('+')},
      {"smaller", "Smaller interface", ctrl('-'), with_panels, rescale(-25)},
      toggle("welcome", "Things to try", {}, preferences.show_welcome),
      {"help", "Shortcuts", {key::f1}, with_panels, [&e] { e.dialog_state.help_open = true; }},
  };
}

Action mode_action(Editor& e, const char* id, const char* label, int function, Mode mode, const char* icon,
                   const char* help) {
  const auto run = [&e, mode] {
    e.tools.cancel();
    e.panels.play_seconds = 0;
    e.debugger.set_mode(mode);
  };
  return {id,
          label,
          {key::function(function)},
          mode == Mode::play ? with_panels : with_panels | in_playing,
          run,
          [&e] { return !e.play_only; },
          [&e, mode] { return e.mode() == mode; },
          icon,
          help};
}

Group mode_actions(Editor& e) {
  return {
      mode_action(e, "edit", "Edit", 3, Mode::edit, icon::pencil,
                  "Build the level. Bodies are where they start"),
      mode_action(e, "debug", "Debug", 4, Mode::debug, icon::bug,
                  "Run and step the level. Bodies are where they are now"),
      mode_action(e, "play", "Play", 5, Mode::play, icon::game, "Only the game. Esc comes back"),
      {.id = "leave_play",
       .label = "Leave the game",
       .shortcut = {key::escape},
       .modes = in_playing,
       .run = [&e] { e.play_only ? e.quit() : e.debugger.leave_play(); },
       .other_shortcut = {key::function(5)}},
      {"next_level",
       "Next level",
       {'N'},
       in_playing,
       [&e] { e.opener.open_next_level(); },
       [&e] { return !e.editing.scene().about.next.empty(); }},
  };
}

Group stepping_actions(Editor& e) {
  const auto step = [&e](const char* id, const char* label, Shortcut shortcut,
                         const std::function<void(Playback&)>& move, std::function<bool()> enabled,
                         const char* icon, const char* help) {
    return Action{id, label, shortcut, in_debugging, [&e, move] { move(e.playback); }, std::move(enabled),
                  {}, icon,  help,     true};
  };
  const auto jump = [](bool forward) {
    return [forward](Playback& playback) { playback.jump_to_event(forward); };
  };
  const auto seek = [](Tick tick) { return [tick](Playback& playback) { playback.seek(tick); }; };
  return {
      step("next_phase", "Next phase", {'.'}, &Playback::step_phase, playable(e), icon::forward,
           "Do one step of the tick's logic"),
      step("back_phase", "Previous phase", {','}, &Playback::back_phase, past_start(e), icon::back, ""),
      step("next_tick", "Next tick", shift('.'), &Playback::step_tick, playable(e), icon::forward_more,
           "Finish this tick, or play the next"),
      step("back_tick", "Previous tick", shift(','), &Playback::back_tick, past_start(e), icon::back_more,
           ""),
      step("contact", "Next contact", {'N'}, &Playback::run_to_contact, playable(e), icon::contact,
           "Run until two bodies come into contact"),
      step("back_event", "Previous event", {key::page_up}, jump(false), past_start(e), icon::first,
           "Back to the last contact, fault, pickup, loss, win or edit"),
      step("next_event", "Next event", {key::page_down}, jump(true), has_future(e), icon::last,
           "On to the next contact, fault, pickup, loss, win or edit"),
      step("to_start", "Go to the start", {key::home}, seek(0), past_start(e), "", ""),
      step("to_end", "Go to the end", {key::end}, seek(max_ticks), has_future(e), "", ""),
  };
}

Group run_actions(Editor& e) {
  const auto what_if = [&e] {
    if (e.editing.on_trial()) return e.what_if.settle([] {});
    e.what_if.begin();
    e.view.fit();  // The two runs will part.
  };
  const auto show = [&e] {
    e.view.fit();
    show_me(e.editing, e.debugger, e.prompts);
  };
  return {
      {"run",
       "Run or pause",
       {' '},
       in_debugging,
       [&e] {
         if (e.viewer.is_open() && e.viewer.keeps_up() && e.viewer.is_live()) return e.viewer.pause();
         e.playback.running() ? e.playback.pause() : e.playback.run();
       },
       playable(e),
       {},
       icon::play},
      {"restart",
       "Restart",
       {'R'},
       in_debugging | in_playing,
       [&e] { e.debugger.restart(); },
       {},
       {},
       icon::restart,
       "Begin a new run from the scene's start"},
      {"slow",
       "Slow motion",
       {'M'},
       in_debugging,
       [&e] { e.playback.slow_motion = !e.playback.slow_motion; },
       {},
       [&e] { return e.playback.slow_motion; },
       icon::slow,
       "Slow motion: running plays the phases one by one"},
      {"cut_run",
       "Cut the run here",
       {},
       in_debugging,
       [&e] { e.playback.drop_future(); },
       has_future(e),
       {},
       icon::cut,
       "Drop the recording after this tick. Undo brings it back"},
      {"what_if",
       "What if…",
       {'I'},
       in_debugging,
       what_if,
       [&e] { return has_run(e)() || e.editing.on_trial(); },
       [&e] { return e.editing.on_trial(); },
       icon::flask,
       "Pin this run, then change any value and see the same keys played again"},
      {"show_me",
       "Show me",
       {},
       with_panels,
       show,
       [&e] { return e.playback.playable() && e.editing.scripted(); },
       {},
       icon::play,
       "Play this scene's own keys to the moment that matters"},
  };
}

void check_levels(Editor& e) {
  e.tab() = Tab::levels;
  e.levels.start(e.file.source(), e.preferences.search_budget(),
                 [config = e.folders.config](const std::string& source) -> Result<OpenedScene> {
                   auto opened = open_scene(source);
                   return opened ? with_last_choices(config, *std::move(opened)) : opened;
                 });
}

Group proof_actions(Editor& e) {
  const auto start = [&e](void (BackgroundSearch::*search)(const Budget&)) {
    return [&e, search] {
      e.tab() = Tab::check;
      (e.searches.*search)(e.preferences.search_budget());
    };
  };
  return {
      {"check",
       "Check the level",
       {key::function(6)},
       with_panels,
       start(&BackgroundSearch::start_check),
       playable(e),
       {},
       icon::check,
       "Try every key sequence: faults, a win, dead ends and pickups"},
      {"solve",
       "Solve",
       {key::function(7)},
       with_panels,
       start(&BackgroundSearch::start_solve),
       playable(e),
       {},
       icon::flag,
       "Find the fewest ticks to a win"},
      open_tab(e, "sweep", "Sweep parameters…", Tab::sweep),
      {.id = "check_levels",
       .label = "Check all levels",
       .modes = with_panels,
       .run = [&e] { check_levels(e); },
       .help = "Check every level of this game, as it is saved"},
  };
}

}  // namespace

std::vector<ActionGroup> action_table(Editor& editor) {
  return {{"Modes", mode_actions(editor)},
          {"Run", run_actions(editor)},
          {"Step", stepping_actions(editor)},
          {"Prove", proof_actions(editor)},
          {"Tiles", tile_actions(editor.tools, editor.editing)},
          {"View", view_actions(editor)},
          {"Tools", tool_actions(editor.tools)},
          {"Bodies", body_actions(editor.tools)},
          {"Edit", edit_actions(editor)},
          {"File", file_actions(editor)}};
}

bool suits_a_recording(const Action& action) {
  constexpr std::string_view ids =
      " new new_platformer open recover export_view quit fit close_in zoom_in zoom_out actual_size "
      "projections outlines larger smaller help "
      "debug run slow next_phase back_phase next_tick back_tick contact back_event next_event to_start "
      "to_end ";
  return ids.find(' ' + action.id + ' ') != std::string_view::npos;
}

}  // namespace shadowbox
