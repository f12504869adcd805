#pragma once

#include "core/run/run.hpp"

#include <algorithm>

namespace shadowbox {

struct Breakpoints {
  EventMask events = 0;
  /// With one body, events must involve it. With more, every body that an event involves must be among them.
  std::vector<BodyId> bodies;
  std::optional<Tick> tick;

  bool matches(const Event& event, const World& world) const {
    if ((events & mask_of(event.kind)) == 0) return false;
    if (bodies.empty() || event.body == no_body) return true;
    const auto chosen = [&](BodyIndex body) { return std::ranges::count(bodies, world.body(body).id) > 0; };
    if (event.other == no_body) return chosen(event.body);
    return bodies.size() == 1 ? chosen(event.body) || chosen(event.other)
                              : chosen(event.body) && chosen(event.other);
  }
};

}  // namespace shadowbox
