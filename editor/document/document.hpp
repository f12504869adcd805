#pragma once

#include "core/geometry/broad_phase/box_scans.hpp"
#include "core/scene/edit.hpp"

namespace shadowbox {

/// A scene and its history. A gesture shows its edit at once, replaces it as it goes on, and becomes one step
/// when it is committed.
class Document {
 public:
  struct Step {
    std::string name;
    /// Undoes the step while it is done, and redoes it while it is undone.
    Edit reverse;
    unsigned serial = 0;
  };

  /// All that happened to the scene since someone last asked.
  struct Changes {
    /// Bodies were added, removed, reordered or given another kind.
    bool recast = false;
    /// The other changes.
    Edit edit;
    /// A trial ended, and the scene is the document's again.
    bool ends_trial = false;

    void add(const Changes& later);
  };

  explicit Document(Scene scene = {}) : scene_(std::move(scene)) {}

  const Scene& scene() const { return scene_; }
  /// Changes whenever the scene does.
  unsigned revision() const { return revision_; }

  /// Replaces the gesture's edit. Compute it after `cancel()`, which brings back the scene that it starts
  /// from.
  void preview(std::string name, const Edit& edit);
  void commit();
  void cancel();
  /// The same script, read again. It is no step, and no change to the file.
  void renew_script(const Script& script) {
    if (scene_.rules.script == script) scene_.rules.script = script;
  }
  /// The name of the gesture under way, or nothing.
  const std::string& gesture() const { return gesture_.name; }

  const std::vector<Step>& steps() const { return steps_; }
  /// How many of the steps are done. The rest can be redone.
  std::size_t done() const { return done_; }
  /// These name the step that they would take back or bring back, or nothing.
  std::string undo_name() const { return done_ > 0 ? steps_[done_ - 1].name : ""; }
  std::string redo_name() const { return done_ < steps_.size() ? steps_[done_].name : ""; }
  /// Undoes or redoes until this many are done.
  void go_to(std::size_t count);

  /// Names the last step that is done, for as long as the history has it. It is 0 before the first.
  unsigned current_serial() const { return done_ == 0 ? 0 : steps_[done_ - 1].serial; }
  /// Whether the scene has come through the step with this serial.
  bool has_done(unsigned serial) const;

  bool modified() const { return saved_ != current_serial() || !gesture_.reverse.empty(); }
  void mark_saved() { saved_ = current_serial(); }
  /// For a scene that no file holds, whatever is undone.
  void mark_unsaved() { saved_.reset(); }

  std::optional<Changes> take_changes() { return std::exchange(changes_, std::nullopt); }

 private:
  Edit make(const Edit& edit);

  Scene scene_;
  std::vector<Step> steps_;
  std::size_t done_ = 0;
  Step gesture_;
  std::optional<unsigned> saved_ = 0;
  unsigned revision_ = 0;
  std::optional<Changes> changes_;
};

}  // namespace shadowbox
