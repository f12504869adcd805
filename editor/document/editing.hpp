#pragma once

#include "core/run/simulation.hpp"
#include "editor/document/document.hpp"
#include "editor/document/prompts.hpp"

#include <algorithm>
#include <functional>
#include <memory>

namespace shadowbox {

/// The scene that is being edited, and the one route by which it changes. During a trial, edits go to a copy.
class Editing {
 public:
  struct NamedEdit {
    std::string name;
    Edit edit;
  };

  explicit Editing(Prompts& prompts) : prompts_(prompts) {}

  const Scene& scene() const { return history().scene(); }
  /// The trial's while there is one, and otherwise the document's.
  const Document& history() const { return trial_ ? *trial_ : document_; }
  /// What is saved.
  const Document& document() const { return document_; }
  /// Of `scene()`.
  const Snapshot& start() const;
  /// The scene as it was when the keys of Show me were written or opened. Null if it has none.
  const std::shared_ptr<const World>& show_me_world() const { return show_me_world_; }
  /// Changes whenever `scene()` does.
  unsigned revision() const { return revision_; }
  /// Counts the scenes opened, so that a view can tell when to start afresh.
  unsigned openings() const { return openings_; }

  /// Puts another scene in, with a new history. The listener is not told.
  void open(Scene scene);
  void mark_saved() { document_.mark_saved(); }
  void mark_unsaved() { document_.mark_unsaved(); }
  /// As `Document::renew_script`. The listener is not told.
  void renew_script(const Script& script);

  /// One whole step.
  void change(std::string name, Edit edit);
  /// Begins or continues the gesture of this name. `make` is given the scene as it was when that began.
  void adjust(std::string name, const std::function<Edit(const Scene&)>& make);
  /// Continues whatever gesture is under way, which may change its name.
  void revise(const std::function<NamedEdit(const Scene&)>& make);
  void commit();
  void cancel();
  bool in_gesture() const { return !history().gesture().empty(); }
  /// Undoes or redoes until this many steps are done.
  void go_to(std::size_t count);
  void undo() { go_to(std::max<std::size_t>(history().done(), 1) - 1); }
  void redo() { go_to(history().done() + 1); }

  bool on_trial() const { return trial_.has_value(); }
  /// The copy must have the document's bodies. The listener is not told.
  void begin_trial(Scene copy);
  /// Drops the copy, and makes this edit to the document as one step.
  void end_trial(std::string name, const Edit& kept);

  struct Listener {
    /// Hears of every change, and with none of the end of a gesture.
    std::function<void(const std::optional<Document::Changes>&)> hear;
    /// May add what follows from an edit of `scene()`, before it is made.
    std::function<void(Edit&)> complete;
    /// May refuse a trial's rules.
    std::function<Result<void>(const Rules&)> check_trial;
  };
  Listener listener;

 private:
  Document& edited() { return trial_ ? *trial_ : document_; }
  Result<void> check(const Edit& edit) const;
  void offer(std::string name, Edit edit);
  void outdate();
  void publish(const std::optional<Document::Changes>& changes);

  Prompts& prompts_;
  Document document_;
  std::optional<Document> trial_;
  // These two are made when first asked for.
  mutable std::shared_ptr<World> start_world_;
  mutable SnapshotPtr start_;
  std::shared_ptr<const World> show_me_world_;
  unsigned revision_ = 0;
  unsigned openings_ = 0;
};

/// The rules that an edit would leave.
Rules rules_after(const Edit& edit, Rules rules);

}  // namespace shadowbox
