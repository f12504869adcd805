#pragma once

#include "editor/debugger/playback.hpp"
#include "editor/document/editing.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// Keeps a run in step with the scene: every change to the scene reaches the run, and playing never reaches
/// the scene.
class RunFollower {
 public:
  /// Makes itself the listener.
  RunFollower(Editing& editing, Playback& playback, Selection& selection);
  RunFollower(const RunFollower&) = delete;
  RunFollower& operator=(const RunFollower&) = delete;

  /// While the start is on show and not the run, the run hears of a gesture only when that ends.
  void set_start_on_show(bool on_show);

 private:
  void tell_the_run();
  void pass_on(const Document::Changes& changes);
  void change_layers(const Backdrop& layers);
  void rerun(bool keep_scene_edits);
  void end_as_the_scene();

  const Editing& editing_;
  Playback& playback_;
  Selection& selection_;
  std::optional<Document::Changes> untold_;
  bool start_on_show_ = false;
};

}  // namespace shadowbox
