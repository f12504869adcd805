#include "editor/document/document.hpp"

#include "core/run/run.hpp"

namespace shadowbox {

Edit Document::make(const Edit& edit) {
  const bool recasts = !keeps_cast(edit, scene_);
  Edit reverse = apply(edit, scene_);
  if (reverse.empty()) return reverse;
  ++revision_;
  if (!changes_) changes_ = Changes{};
  if (recasts) {
    changes_->recast = true;
  } else {
    merge(changes_->edit, edit);
  }
  return reverse;
}

void Document::change(std::string name, const Edit& edit) {
  commit();
  preview(std::move(name), edit);
  commit();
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

void Document::go_to(std::size_t count) {
  cancel();
  while (done_ != std::min(count, steps_.size())) {
    Step& step = steps_[done_ < count ? done_++ : --done_];
    step.reverse = make(step.reverse);
  }
}

}  // namespace shadowbox
