#include "editor/debugger/trail.hpp"

#include "editor/document/deadline.hpp"

namespace shadowbox {

bool Trail::follow(Cursor& cursor, const std::vector<BodyIndex>& bodies, Tick first, Tick last,
                   double seconds) {
  if (bodies != bodies_ || cursor.revision() != revision_ || first < first_ || first > end()) {
    bodies_ = bodies;
    revision_ = cursor.revision();
    first_ = first;
    boxes_.clear();
  }
  if (bodies_.empty()) return false;
  last = std::min(last, cursor.timeline().computed());
  for (const Deadline deadline(seconds); end() <= last && !deadline.passed();) {
    const Moment moment = cursor.at(end());
    for (const BodyIndex body : bodies_) boxes_.push_back(moment.placed(body).bounds());
  }
  return end() <= last;
}

}  // namespace shadowbox
