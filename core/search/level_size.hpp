// Whether a level is too large for a search of all its states, and why.
#pragma once

#include "core/run/snapshot.hpp"
#include "core/search/findings.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

class CoarseMap;

/// What multiplies its states most, the greatest first, as in "`acceleration` 0.0833". At most three.
std::vector<std::string> causes_of_size(const World& world);

/// Whether speed gathers by fractions so fine that each pixel has thousands of states.
bool has_fine_speeds(const World& world);

/// How a level opens out: the tick on which a coarse map first comes to each of its places.
class Spread {
 public:
  Spread() = default;
  Spread(const CoarseMap& map, std::int32_t cell);

  /// Roughly how many states there are, by those of a search that has come so far.
  double states_in_all(const Progress& so_far) const { return states_within(max_ticks, so_far); }
  /// Whether a search that has come so far would need many times the budget, both to end and to come upon a
  /// shortest win that is not known. It is an estimate, and errs toward no.
  bool is_beyond(const Budget& budget, const World& world, const Findings& known,
                 const Progress& so_far) const;

 private:
  double places_within(double ticks) const;
  double states_within(double ticks, const Progress& so_far) const;

  /// In rising order.
  std::vector<std::uint32_t> arrivals_;
  std::int32_t cell_ = 1;
};

}  // namespace shadowbox
