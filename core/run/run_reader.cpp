#include "core/run/run_reader.hpp"

namespace shadowbox {

std::optional<Tick> first_difference(const RunReader& a, const RunReader& b) {
  for (Tick tick = 1; tick <= std::min(a.computed(), b.computed()); ++tick) {
    if (a.digest(tick) != b.digest(tick)) return tick;
  }
  return std::nullopt;
}

}  // namespace shadowbox
