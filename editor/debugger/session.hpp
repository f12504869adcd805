#pragma once

#include "core/sim/overlaps.hpp"
#include "editor/checking/background_search.hpp"
#include "editor/debugger/playback.hpp"
#include "editor/debugger/what_if.hpp"
#include "editor/document/body_finder.hpp"
#include "editor/document/document.hpp"
#include "editor/document/problems.hpp"
#include "editor/document/prompts.hpp"
#include "editor/document/selection.hpp"
#include "editor/view/tile_blocks.hpp"

namespace shadowbox {

enum class Mode : std::uint8_t { edit, debug, play };

/// A document and a run of it, kept in step: every change to the scene reaches the run, and playing never
/// reaches the scene.
class Session {
 public:
  Session();

  /// Puts another scene in, with a new history and a new run.
  void open(Scene scene, RunLog log = {});
  /// Counts the scenes opened, so that a view can tell when to start afresh.
  unsigned openings() const { return openings_; }

  /// Changes whenever `scene()` does.
  unsigned revision() const { return revision_; }

  Document& document() { return document_; }
  /// What edits go to: the what-if copy while there is one, and otherwise the document.
  Document& edited() { return what_if_ ? what_if_->copy() : document_; }
  const Scene& scene() { return edited().scene(); }
  Playback& playback() { return playback_; }
  Cursor& cursor() { return playback_.cursor(); }

  /// One whole step.
  void change(std::string name, const Edit& edit);
  /// Begins or continues a gesture. `make` is given the scene as it was when the gesture began.
  void adjust(std::string name, const std::function<Edit(const Scene&)>& make);
  /// Passes on what was done to `edited()` directly. In Edit mode the run is not on show, so it hears of a
  /// gesture only when that ends.
  void sync();
  /// These name what they would take back or bring back, or nothing.
  std::string undo_name();
  std::string redo_name();
  void undo();
  void redo();

  /// Moves bodies in the run only.
  void place(std::vector<Placement> placements);

  Mode mode() const { return mode_; }
  void set_mode(Mode mode);
  void leave_play() { set_mode(mode_before_play_); }
  void restart();
  /// Brings back the last run that was replaced, or if the scene has changed since, plays its keys again.
  void restore_run();
  bool can_restore_run() const {
    return playback_.can_restore() || (playback_.playable() && !playback_.replaced_keys().empty());
  }
  /// Plays keys from the start, and stops at a phase of the last tick or else at its end.
  void show(const std::vector<Keys>& keys, std::optional<PhaseKind> phase);
  /// Puts keys in the timeline, and stops at once at the phase of their last tick that has this fault.
  void show_fault(const std::vector<Keys>& keys, EventKind kind);
  /// Shows the scene's own script.
  void show_me();

  WhatIf* what_if() { return what_if_ ? &*what_if_ : nullptr; }
  void begin_what_if();
  void end_what_if(bool keep);
  /// Ends any what-if, asking whether to keep its changes, and goes on unless that is cancelled.
  void settle_what_if(const std::function<void()>& then);

  /// Of the scene as it is now.
  const Moment& start();
  /// What the field shows: the start in Edit mode, and otherwise the run.
  const Moment& shown();
  /// Finds the bodies of `shown()` by place.
  const BodyFinder& finder();
  /// The phase on show, of `cursor().record()`.
  std::optional<std::size_t> shown_phase();
  /// The selection, or else the phase's pair, or else the player and its nearest body.
  std::optional<BodyPair> pair();
  const std::vector<Problem>& problems();

  /// Lets time pass, and does a slice of any long work. Returns why the run stopped, if it did.
  std::optional<Halt> update(double seconds);
  bool working() const { return working_; }
  /// Whether time moves the run on. A question holds it up, and so does a win in play mode.
  bool advancing();
  /// Why the run last stopped by itself, while the cursor is still there.
  std::string halt_reason();

  Selection selection;
  Prompts prompts;
  ImageStore images;
  BackgroundSearch prover;
  TileBlocks tile_blocks;
  /// A phase to show in place of the cursor's, while the pointer is over its line.
  std::optional<std::size_t> hovered_phase;

 private:
  void take_in(const Document::Changes& changes);
  void outdate();
  void tell_the_run();
  void pass_on(const Document::Changes& changes);
  void note(const Halt& halt);
  void rerun(bool keep_scene_edits);

  Document document_;
  std::optional<WhatIf> what_if_;
  std::shared_ptr<World> start_world_;
  std::optional<Moment> start_;
  std::optional<Document::Changes> untold_;
  BodyFinder finder_;
  unsigned revision_ = 0;
  unsigned proved_revision_ = 0;
  Playback playback_;
  Mode mode_ = Mode::debug;
  Mode mode_before_play_ = Mode::debug;
  Moment hovered_;
  std::vector<Problem> problems_;
  std::optional<std::pair<unsigned, unsigned>> problems_revisions_;  // Of the scene and the images.
  std::string halt_reason_;
  std::tuple<Tick, std::optional<std::size_t>, unsigned> halt_place_;
  unsigned openings_ = 0;
  bool working_ = false;
};

}  // namespace shadowbox
