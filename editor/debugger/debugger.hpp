#pragma once

#include "editor/debugger/mode.hpp"
#include "editor/debugger/run_follower.hpp"
#include "editor/debugger/what_if.hpp"

namespace shadowbox {

/// The mode, and whatever begins a run afresh from the scene.
class Debugger {
 public:
  Debugger(Editing& editing, Playback& playback, WhatIf& what_if, Selection& selection, Prompts& prompts)
      : editing_(editing),
        playback_(playback),
        what_if_(what_if),
        selection_(selection),
        prompts_(prompts),
        follower_(editing, playback, selection) {}

  /// Puts another scene in, with a new history and a new run.
  void open(Scene scene, RunLog log = {});

  const Mode& mode() const { return mode_; }
  void set_mode(Mode mode);
  void leave_play() { set_mode(mode_before_play_); }

  void restart() { playback_.restart(editing_.start().world); }
  /// Brings back the last run that was replaced, or if the scene has changed since, plays its keys again.
  void restore_run();
  bool can_restore_run() const {
    return playback_.can_restore() || (playback_.playable() && !playback_.replaced_keys().empty());
  }
  /// Whether Undo brings back a run, and not the scene.
  bool undoes_run() const { return mode_ == Mode::debug && playback_.can_restore(); }

  /// Plays keys from the start, and stops at a phase of the last tick or else at its end.
  void show(const std::vector<Keys>& keys, std::optional<PhaseKind> phase);
  /// Puts keys in the timeline, and stops at once at the phase of their last tick that has this fault.
  void show_fault(const std::vector<Keys>& keys, EventKind kind);

  /// Puts keys in the timeline, and stops at once after one of their ticks.
  void show_until(const std::vector<Keys>& keys, Tick tick);

  /// Lets time pass, and does a slice of any long work. Returns why the run stopped, if it did.
  std::optional<Halt> update(double seconds);
  bool working() const { return working_; }
  /// Whether time moves the run on. A question holds it up, and so does a win or a loss in play mode.
  bool advancing() const;

 private:
  void select(const Halt& halt);

  Editing& editing_;
  Playback& playback_;
  WhatIf& what_if_;
  Selection& selection_;
  Prompts& prompts_;
  RunFollower follower_;
  Mode mode_ = Mode::debug;
  Mode mode_before_play_ = Mode::debug;
  bool working_ = false;
};

}  // namespace shadowbox
