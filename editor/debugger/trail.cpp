#include "editor/debugger/trail.hpp"

#include "editor/document/deadline.hpp"

#include <algorithm>

namespace shadowbox {

bool Trail::follow(const Cursor& cursor, const std::vector<BodyIndex>& bodies, Tick first, Tick last,
                   double seconds) {
  if (bodies != bodies_ || cursor.revision() != revision_ || first < first_ || first > end()) {
    bodies_ = bodies;
    revision_ = cursor.revision();
    first_ = first;
    boxes_.clear();
    velocities_.clear();
    numbers_.assign(bodies.size(), {});
  }
  if (bodies_.empty()) return false;
  last = std::min(last, cursor.run().computed());
  for (const Deadline deadline(seconds); end() <= last && !deadline.passed();) {
    const SnapshotPtr snapshot = cursor.at(end());
    const std::size_t filled = end() - first_;
    for (std::size_t which = 0; which < bodies_.size(); ++which) {
      const BodyIndex body = bodies_[which];
      for (auto& [name, series] : numbers_[which]) series.push_back(0);
      for (const BodyNumber& number : snapshot->numbers(body))
        numbers_[which].try_emplace(number.name, filled + 1).first->second.back() = number.value;
      const Rect now = snapshot->bounds(body);
      const Point moved = filled == 0 ? Point{} : now.min - boxes_[boxes_.size() - bodies_.size()].min;
      velocities_.push_back(snapshot->velocity(body).value_or(moved));
      boxes_.push_back(now);
    }
  }
  return end() <= last;
}

}  // namespace shadowbox
