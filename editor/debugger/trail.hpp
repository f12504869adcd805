#pragma once

#include "core/sim/state_variable.hpp"
#include "editor/debugger/cursor.hpp"

#include <map>
#include <span>

namespace shadowbox {

/// Where a few bodies were, and their state variables, on each tick of a stretch of a run, for paths and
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

  /// Those of the ruleset on the first tick.
  std::span<const StateVariable> variables() const { return variables_; }
  /// Of `variables()[variable]`. It is 0 for a body that does not move.
  std::int64_t value(Tick tick, std::size_t which, std::size_t variable) const {
    return values_[((tick - first_) * bodies_.size() + which) * variables_.size() + variable];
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
  std::vector<std::map<std::string, std::vector<double>>> numbers_;
  std::span<const StateVariable> variables_;
  std::vector<std::int64_t> values_;
};

}  // namespace shadowbox
