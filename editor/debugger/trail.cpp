#include "editor/debugger/trail.hpp"

#include "core/sim/ruleset.hpp"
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
    values_.clear();
    numbers_.assign(bodies.size(), {});
  }
  if (bodies_.empty()) return false;
  last = std::min(last, cursor.run().computed());
  for (const Deadline deadline(seconds); end() <= last && !deadline.passed();) {
    const Moment moment = cursor.at(end());
    const World& world = *moment.world;
    if (boxes_.empty()) variables_ = world.ruleset().variables();
    const std::size_t filled = end() - first_;
    for (std::size_t which = 0; which < bodies_.size(); ++which) {
      const BodyIndex body = bodies_[which];
      for (auto& [name, series] : numbers_[which]) series.push_back(0);
      for (const auto& [name, value] : cursor.run().numbers(moment, body))
        numbers_[which].try_emplace(name, filled + 1).first->second.back() = value;
      boxes_.push_back(moment.bounds(body));
      for (const StateVariable& variable : variables_)
        values_.push_back(world.moves(body) && variable.owner != StateVariable::Owner::pickup
                              ? variable.value(moment.state, world.slot(body))
                              : 0);
    }
  }
  return end() <= last;
}

}  // namespace shadowbox
