#pragma once

#include "editor/document/editing.hpp"
#include "editor/document/problems.hpp"

namespace shadowbox {

/// The problems of the scene being edited, found again when it or an image has changed.
class ProblemList {
 public:
  ProblemList(const Editing& editing, ImageStore& images) : editing_(editing), images_(images) {}

  const std::vector<Problem>& all() const {
    constexpr std::size_t large_scene = 5000;  // Its list waits for the end of a gesture.
    const bool waits = editing_.scene().bodies.size() > large_scene && editing_.in_gesture();
    if (revisions_ != std::pair{editing_.revision(), images_.revision()} && !waits) {
      problems_ = find_problems(editing_.scene(), images_);
      revisions_ = {editing_.revision(), images_.revision()};
    }
    return problems_;
  }

 private:
  const Editing& editing_;
  ImageStore& images_;
  mutable std::vector<Problem> problems_;
  mutable std::optional<std::pair<unsigned, unsigned>> revisions_;
};

}  // namespace shadowbox
