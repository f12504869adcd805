#include <functional>
#include "editor/checking/show_me.hpp"
#include "editor/shell/actions/action_groups.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

auto past_start(Editor& e) {
  return [&e] { return e.playback.cursor().tick() > 0; };
}
auto has_future(Editor& e) {
  return [&e] { return e.playback.cursor().in_past(); };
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

}  // namespace

std::vector<Action> mode_actions(Editor& e) {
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

std::vector<Action> stepping_actions(Editor& e) {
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

std::vector<Action> run_actions(Editor& e) {
  const auto what_if = [&e] {
    if (e.what_if.pinned() != nullptr) return e.what_if.settle([] {});
    e.link.is_open() ? e.link.begin_what_if() : e.what_if.begin();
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
       [&e] { e.link.is_open() ? e.link.restart() : e.debugger.restart(); },
       {},
       {},
       icon::restart,
       "Begin a new run from the scene's start. A linked game is started again, and plays the same keys"},
      {.id = "new_run",
       .label = "New run",
       .shortcut = shift('R'),
       .modes = in_debugging,
       .run = [&e] { e.link.new_run(e.link.run().level()); },
       .enabled = [&e] { return e.link.is_open(); },
       .help = "Take a linked game to its start, with no keys"},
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
       [&e] { return has_run(e)() || e.what_if.pinned() != nullptr; },
       [&e] { return e.what_if.pinned() != nullptr; },
       icon::flask,
       "Pin this run, then change any value and see the same keys played again"},
      {"show_me",
       "Show me",
       {},
       with_panels,
       show,
       [&e] { return e.playback.playable() && e.editing.show_me_world(); },
       {},
       icon::play,
       "Play this scene's own keys to the moment that matters"},
  };
}

}  // namespace shadowbox
