#pragma once

#include "editor/debugger/cursor.hpp"

#include <map>

namespace shadowbox {

/// Where a few bodies were, and their numbers, on each tick of a stretch of a run, for paths and
/// plots. It is filled in slices and kept until the run, the bodies or the stretch change.
class Trail {
 public:
  /// Returns whether there is more to fill.
  bool follow(const Cursor& cursor, const std::vector<BodyIndex>& bodies, Tick first, Tick last,
              double seconds);

  const std::vector<BodyIndex>& bodies() const { return bodies_; }
  Tick first() const { return first_; }
  /// One past the last tick that is filled.
  Tick end() const { return bodies_.empty() ? first_ : first_ + boxes_.size() / bodies_.size(); }
  /// The bounding box of `bodies()[which]`.
  const Rect& box(Tick tick, std::size_t which) const {
    return boxes_[(tick - first_) * bodies_.size() + which];
  }

  /// In pixels a tick. Where the run holds none, it is how far the body went in the tick.
  Point velocity(Tick tick, std::size_t which) const {
    return velocities_[(tick - first_) * bodies_.size() + which];
  }

  /// What else the run knows of `bodies()[which]`, by name, with a value for each tick.
  const std::map<std::string, std::vector<double>>& numbers(std::size_t which) const {
    return numbers_[which];
  }

 private:
  std::vector<BodyIndex> bodies_;
  unsigned revision_ = 0;
  Tick first_ = 0;
  std::vector<Rect> boxes_;
  std::vector<Point> velocities_;
  std::vector<std::map<std::string, std::vector<double>>> numbers_;
};

}  // namespace shadowbox
