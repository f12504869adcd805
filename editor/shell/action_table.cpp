// Every action, by group.

#include "editor/widgets/actions.hpp"

#include <fmt/core.h>

#include "editor/document/operations.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

using Bench = Editor;
using Actions = std::vector<Action>;

constexpr Modes in_editing = only(Mode::edit);
constexpr Modes in_debugging = only(Mode::debug);
constexpr Modes in_playing = only(Mode::play);
constexpr Modes panels = in_editing | in_debugging;

constexpr Shortcut ctrl(Key pressed) { return {pressed, {.ctrl = true}}; }
constexpr Shortcut shift(Key pressed) { return {pressed, {.shift = true}}; }
constexpr Shortcut ctrl_shift(Key pressed) { return {pressed, {.ctrl = true, .shift = true}}; }

bool has_selection(Bench& b) { return !b.session.selection.empty(); }
bool playable(Bench& b) { return b.session.playback().playable(); }
bool has_run(Bench& b) { return b.session.playback().timeline().length() > 0; }
bool past_start(Bench& b) { return b.session.cursor().tick() > 0; }
bool has_future(Bench& b) { return b.session.cursor().in_past(); }
std::string selected(Bench& b) { return subject(b.session.scene(), b.session.selection); }

Actions file_actions() {
  return {
      {"new", "New top-down scene", ctrl('N'), panels, [](Bench& b) { b.desk.create(Model::swept); }},
      {"new_platformer", "New platformer", ctrl_shift('N'), panels,
       [](Bench& b) { b.desk.create(Model::platformer); }},
      {"open", "Open…", ctrl('O'), panels, [](Bench& b) { b.desk.browse(); }},
      {"import", "Import from Tiled, LDtk or Sokoban…", ctrl('I'), panels,
       [](Bench& b) { b.desk.browse_maps(); }},
      {"import_options", "Import options…", ctrl_shift('I'), panels, [](Bench& b) { b.desk.change_import(); },
       [](Bench& b) { return b.desk.is_imported(); }},
      {"export_map", "Export for Tiled…", {}, panels, [](Bench& b) { b.desk.export_map(); }},
      {"save", "Save", ctrl('S'), panels,
       [](Bench& b) { b.session.settle_what_if([&b] { b.desk.save(); }); }},
      {"save_as", "Save as…", ctrl_shift('S'), panels,
       [](Bench& b) { b.session.settle_what_if([&b] { b.desk.save_as(); }); }},
      {"save_run", "Save the run…", {}, panels, &Bench::save_run, has_run},
      {"export_trace", "Export the trace as CSV…", {}, panels, &Bench::export_trace, has_run},
      {"export_view", "Save the view as PNG…", {}, panels, &Bench::export_view},
      {"copy_keys", "Copy the key script", ctrl_shift('C'), panels, &Bench::copy_key_script, has_run},
      {"quit", "Quit", ctrl('Q'), panels | in_playing, [](Bench& b) { b.desk.quit(); }},
  };
}

void delete_selection(Bench& b, std::string_view verb) {
  const Edit edit = delete_bodies(b.session.scene(), b.session.selection);
  if (edit.removed.size() < b.session.selection.size())
    b.session.prompts.tell("Locked bodies stay; unlock them in the list");
  b.session.change(fmt::format("{} {}", verb, selected(b)), edit);
}

void select_all(Bench& b) {
  b.session.selection = {};
  for (const Body& body : b.session.scene().bodies) {
    if (!body.hidden && !body.locked) b.session.selection.add(body.id);
  }
}

void duplicate(Bench& b) {
  const Scene& scene = b.session.scene();
  const std::int32_t cell = b.preferences().grid;
  b.add("Duplicate " + selected(b), add_copies(scene, copies_of(scene, b.session.selection), {cell, cell}));
}

Action reorder(const char* id, const char* label, Shortcut shortcut, Order order) {
  const auto run = [order](Bench& b) {
    b.session.change("Reorder " + selected(b), reorder_bodies(b.session.scene(), b.session.selection, order));
  };
  return {id, label, shortcut, in_editing, run, has_selection};
}

Actions edit_actions() {
  const auto cut = [](Bench& b) {
    b.copy();
    delete_selection(b, "Cut");
  };
  return {
      {.id = "undo",
       .label = "Undo",
       .shortcut = ctrl('Z'),
       .modes = panels,
       .run = [](Bench& b) { b.session.undo(); },
       .enabled = [](Bench& b) { return !b.session.undo_name().empty(); },
       .repeats = true},
      {.id = "redo",
       .label = "Redo",
       .shortcut = ctrl('Y'),
       .modes = panels,
       .run = [](Bench& b) { b.session.redo(); },
       .enabled = [](Bench& b) { return !b.session.redo_name().empty(); },
       .repeats = true,
       .other_shortcut = ctrl_shift('Z')},
      {"cut", "Cut", ctrl('X'), in_editing, cut, has_selection},
      {"copy", "Copy", ctrl('C'), panels, &Bench::copy, has_selection},
      {"paste", "Paste", ctrl('V'), in_editing, &Bench::paste},
      {"duplicate", "Duplicate", ctrl('D'), in_editing, duplicate, has_selection},
      {.id = "delete",
       .label = "Delete",
       .shortcut = {key::del},
       .modes = in_editing,
       .run = [](Bench& b) { delete_selection(b, "Delete"); },
       .enabled = has_selection,
       .other_shortcut = {key::backspace}},
      {"rename",
       "Rename",
       {key::function(2)},
       in_editing,
       [](Bench& b) { b.panels.focus = "name"; },
       [](Bench& b) { return b.session.selection.size() == 1; }},
      {"select_all", "Select all", ctrl('A'), panels, select_all},
      reorder("raise", "Bring forward", {key::page_up}, Order::later),
      reorder("lower", "Send backward", {key::page_down}, Order::earlier),
      reorder("to_front", "Bring to front", {key::home}, Order::last),
      reorder("to_back", "Send to back", {key::end}, Order::first),
  };
}

Action toggle(const char* id, const char* label, Shortcut shortcut, bool Preferences::*flag) {
  return {id,
          label,
          shortcut,
          panels,
          [flag](Bench& b) { b.preferences().*flag = !(b.preferences().*flag); },
          {},
          [flag](Bench& b) { return b.preferences().*flag; }};
}

Actions view_actions() {
  const auto zoom = [](int steps) {
    return [steps](Bench& b) { b.zoom_view(b.camera.viewport.centre(), steps); };
  };
  const auto rescale = [](int by) {
    return [by](Bench& b) { b.preferences().ui_scale = std::clamp(b.preferences().ui_scale + by, 75, 300); };
  };
  const auto actual_size = [](Bench& b) {
    b.camera.zoom = 1;
    b.fitted = false;
  };
  return {
      {"fit", "Fit the field", {'F'}, panels, &Bench::fit_view, {}, {}, icon::fit},
      {"close_in",
       "Zoom to the pair",
       {'Z'},
       panels,
       &Bench::close_in,
       [](Bench& b) { return b.session.pair().has_value(); }},
      {"zoom_in", "Zoom in", {'='}, panels, zoom(1), {}, {}, icon::plus, "", true, {'+'}},
      {"zoom_out", "Zoom out", {'-'}, panels, zoom(-1), {}, {}, icon::minus, "", true},
      {"actual_size", "Actual size", {'0'}, panels, actual_size},
      toggle("projections", "Projections", {'J'}, &Preferences::show_projections),
      toggle("outlines", "Outlines", {'O'}, &Preferences::show_outlines),
      toggle("jump_arc", "Jump arc", {}, &Preferences::show_jump),
      toggle("grid", "Grid, while editing", {'G'}, &Preferences::show_grid),
      toggle("snap_grid", "Snap to the grid", shift('G'), &Preferences::snap_to_grid),
      toggle("snap_bodies", "Snap to bodies", {}, &Preferences::snap_to_bodies),
      toggle("smooth", "Smooth between ticks in play", {}, &Preferences::smooth_play),
      {"larger", "Larger interface", ctrl('='), panels, rescale(25), {}, {}, "", "", false, ctrl('+')},
      {"smaller", "Smaller interface", ctrl('-'), panels, rescale(-25)},
      toggle("welcome", "Things to try", {}, &Preferences::show_welcome),
      {"help", "Shortcuts", {key::f1}, panels, [](Bench& b) { b.panels.help_open = true; }},
  };
}

Action mode_action(const char* id, const char* label, int function, Mode mode, const char* icon,
                   const char* help) {
  return {id,
          label,
          {key::function(function)},
          mode == Mode::play ? panels : panels | in_playing,
          [mode](Bench& b) { b.set_mode(mode); },
          [](Bench& b) { return !b.play_only; },
          [mode](Bench& b) { return b.session.mode() == mode; },
          icon,
          help};
}

Actions mode_actions() {
  const auto leave = [](Bench& b) { b.play_only ? b.desk.quit() : b.session.leave_play(); };
  const auto next_level = [](Bench& b) { b.desk.open_next_level(); };
  const auto has_next = [](Bench& b) { return !b.session.scene().about.next.empty(); };
  return {
      mode_action("edit", "Edit", 3, Mode::edit, icon::pencil,
                  "Build the level. Bodies are where they start"),
      mode_action("debug", "Debug", 4, Mode::debug, icon::bug,
                  "Run and step the level. Bodies are where they are now"),
      mode_action("play", "Play", 5, Mode::play, icon::game, "Only the game. Esc comes back"),
      {.id = "leave_play",
       .label = "Leave the game",
       .shortcut = {key::escape},
       .modes = in_playing,
       .run = leave,
       .other_shortcut = {key::function(5)}},
      {"next_level", "Next level", {'N'}, in_playing, next_level, has_next},
  };
}

Action step(const char* id, const char* label, Shortcut shortcut, void (Playback::*move)(),
            bool (*enabled)(Bench&), const char* icon, const char* help) {
  return {id,      label, shortcut, in_debugging, [move](Bench& b) { (b.session.playback().*move)(); },
          enabled, {},    icon,     help,         true};
}

Actions run_actions() {
  const auto run_or_pause = [](Bench& b) {
    b.session.playback().running() ? b.session.playback().pause() : b.session.playback().run();
  };
  const auto slow = [](Bench& b) { b.session.playback().slow_motion = !b.session.playback().slow_motion; };
  const auto jump = [](bool forward) {
    return [forward](Bench& b) { b.session.playback().jump_to_event(forward); };
  };
  const auto what_if = [](Bench& b) {
    if (b.session.what_if() != nullptr) return b.session.settle_what_if([] {});
    b.session.begin_what_if();
    b.fitted = true;  // The two runs will part.
  };
  return {
      {"run", "Run or pause", {' '}, in_debugging, run_or_pause, playable, {}, icon::play},
      {"restart",
       "Restart",
       {'R'},
       in_debugging | in_playing,
       [](Bench& b) { b.session.restart(); },
       {},
       {},
       icon::restart,
       "Begin a new run from the scene's start"},
      step("next_phase", "Next phase", {'.'}, &Playback::step_phase, playable, icon::forward,
           "Do one step of the tick's logic"),
      step("back_phase", "Previous phase", {','}, &Playback::back_phase, past_start, icon::back, ""),
      step("next_tick", "Next tick", shift('.'), &Playback::step_tick, playable, icon::forward_more,
           "Finish this tick, or play the next"),
      step("back_tick", "Previous tick", shift(','), &Playback::back_tick, past_start, icon::back_more, ""),
      step("contact", "Next contact", {'N'}, &Playback::run_to_contact, playable, icon::contact,
           "Run until two bodies come into contact"),
      {"slow",
       "Slow motion",
       {'M'},
       in_debugging,
       slow,
       {},
       [](Bench& b) { return b.session.playback().slow_motion; },
       icon::slow,
       "Slow motion: running plays the phases one by one"},
      {"back_event",
       "Previous event",
       {key::page_up},
       in_debugging,
       jump(false),
       past_start,
       {},
       icon::first,
       "Back to the last contact, fault, win or edit",
       true},
      {"next_event",
       "Next event",
       {key::page_down},
       in_debugging,
       jump(true),
       has_future,
       {},
       icon::last,
       "On to the next contact, fault, win or edit",
       true},
      {"to_start",
       "Go to the start",
       {key::home},
       in_debugging,
       [](Bench& b) { b.session.playback().seek(0); },
       past_start},
      {"to_end",
       "Go to the end",
       {key::end},
       in_debugging,
       [](Bench& b) { b.session.playback().seek(max_ticks); },
       has_future},
      {"cut_run",
       "Cut the run here",
       {},
       in_debugging,
       [](Bench& b) { b.session.playback().drop_future(); },
       has_future,
       {},
       icon::cut,
       "Drop the recording after this tick. Undo brings it back"},
      {"what_if",
       "What if…",
       {'I'},
       in_debugging,
       what_if,
       [](Bench& b) { return has_run(b) || b.session.what_if() != nullptr; },
       [](Bench& b) { return b.session.what_if() != nullptr; },
       icon::flask,
       "Pin this run, then change any value and see the same keys played again"},
      {"show_me",
       "Show me",
       {},
       panels,
       [](Bench& b) { b.show_me(); },
       [](Bench& b) { return playable(b) && !b.session.scene().about.script.empty(); },
       {},
       icon::play,
       "Play this scene's own keys to the moment that matters"},
  };
}

Actions proof_actions() {
  return {
      {"check",
       "Check for faults",
       {key::function(6)},
       panels,
       &Bench::check,
       playable,
       {},
       icon::check,
       "Try every key sequence for a tunnel, an overlap or an escape"},
      {"solve",
       "Solve",
       {key::function(7)},
       panels,
       &Bench::solve,
       playable,
       {},
       icon::flag,
       "Find the fewest ticks to a win"},
      {"sweep", "Sweep parameters…", {}, panels, [](Bench& b) { b.panels.tab = Tab::sweep; }},
  };
}

Action tool(const char* id, const char* label, Key pressed, ToolKind kind, const char* icon,
            const char* help) {
  return {id,
          label,
          {pressed},
          in_editing,
          [kind](Bench& b) { b.tools.choose(kind); },
          {},
          [kind](Bench& b) { return b.tools.kind() == kind; },
          icon,
          help};
}

Actions tool_actions() {
  return {
      tool("select", "Select", 'V', ToolKind::select, icon::pointer,
           "Click or drag a box to select, drag to move, pull a handle to resize. Click again for the body "
           "beneath"),
      tool("points", "Points", 'N', ToolKind::points, icon::points,
           "Drag a body's corners. Drag a dot to add one, double-click one to remove it"),
      tool("player", "Player", '1', ToolKind::player, icon::person, "Click to place the player"),
      tool("ball", "Ball", '2', ToolKind::ball, icon::ball, "Click to place a ball, or drag to size it"),
      tool("crate", "Crate", '3', ToolKind::crate, icon::crate, "Click to place a crate, or drag to size it"),
      tool("wall", "Wall", '4', ToolKind::wall, icon::wall, "Drag out a wall"),
      tool("one_way", "One-way", '5', ToolKind::one_way, icon::arrow_up,
           "Drag out a platform that is solid only from above"),
      tool("goal", "Goal", '6', ToolKind::goal, icon::flag, "Click to place a goal, or drag to size it"),
      tool("label", "Label", '7', ToolKind::label, icon::letter, "Click to place text, then type it"),
      tool("polygon", "Polygon", 'P', ToolKind::polygon, icon::polygon,
           "Click each corner of a wall, then the first again or Enter. Backspace takes one back"),
      tool("paint", "Paint", 'B', ToolKind::paint, icon::brush,
           "Drag to paint walls on the grid; with Shift, a rectangle"),
      tool("erase", "Erase", 'E', ToolKind::erase, icon::eraser,
           "Drag to erase walls on the grid; with Shift, a rectangle"),
      tool("measure", "Measure", 'M', ToolKind::measure, icon::measure, "Drag to measure a distance"),
  };
}

}  // namespace

const std::vector<ActionGroup>& action_groups() {
  static const std::vector<ActionGroup> groups{{"Modes", mode_actions()},  {"Run", run_actions()},
                                               {"Prove", proof_actions()}, {"View", view_actions()},
                                               {"Tools", tool_actions()},  {"Edit", edit_actions()},
                                               {"File", file_actions()}};
  return groups;
}

}  // namespace shadowbox
