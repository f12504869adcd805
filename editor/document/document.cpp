#include "editor/document/document.hpp"

#include "core/run/run.hpp"

#include <algorithm>

namespace shadowbox {

void Document::Changes::add(const Changes& later) {
  recast = recast || later.recast;
  ends_trial = ends_trial || later.ends_trial;
  if (!recast) merge(edit, later.edit);
}

Edit Document::make(const Edit& edit) {
  const bool recasts = !keeps_cast(edit, scene_);
  Edit reverse = apply(edit, scene_);
  if (!reverse.empty()) ++revision_;
  // A value that the scene has already is news to a run that is at an earlier tick.
  if (recasts ? !reverse.empty() : !edit.empty()) {
    if (!changes_) changes_ = Changes{};
    Changes news{recasts};
    if (!recasts)
      news.edit = {edit.about, edit.field,  edit.unknown_rules, edit.script, edit.script_parameters,
                   edit.rules, edit.changed};
    // Whoever follows shares the layers, and need not paint them again.
    if (!recasts && edit.painting != Painting{}) news.edit.field = scene_.field;
    changes_->add(news);
  }
  return reverse;
}

void Document::preview(std::string name, const Edit& edit) {
  cancel();
  gesture_ = {std::move(name), make(edit), revision_};
}

void Document::commit() {
  Step step = std::exchange(gesture_, {});
  if (step.reverse.empty()) return;
  steps_.resize(done_++);
  steps_.push_back(std::move(step));
}

void Document::cancel() { make(std::exchange(gesture_, {}).reverse); }

bool Document::has_done(unsigned serial) const {
  return serial == 0 || std::ranges::count(std::span(steps_).first(done_), serial, &Step::serial) > 0;
}

void Document::go_to(std::size_t count) {
  cancel();
  while (done_ != std::min(count, steps_.size())) {
    Step& step = steps_[done_ < count ? done_++ : --done_];
    step.reverse = make(step.reverse);
  }
}

}  // namespace shadowbox
