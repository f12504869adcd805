#pragma once

#include <array>

#include "core/run/run_reader.hpp"
#include "core/sim/overlaps.hpp"

namespace shadowbox {

/// Tells what differs between the bodies of one name in two runs.
class Comparison {
 public:
  /// With `wants_all`, a body that only one run has is a difference too.
  Comparison(const World& first, const World& second, bool wants_all, double tolerance);

  /// Compares the two players with each other, if neither has a namesake.
  void pair_players(const World& first, const World& second);

  /// A sentence for each difference.
  std::vector<std::string> differences(const Snapshot& first, const Snapshot& second) const;

  bool shares_a_name() const { return shared_ > 0; }
  /// Of each run: the bodies that the other has none of the name of, unless those are differences.
  const std::vector<BodyIndex>& unmatched(std::size_t run) const { return unmatched_[run]; }

 private:
  std::vector<BodyPair> pairs_;
  std::array<std::vector<BodyIndex>, 2> unmatched_;
  std::size_t shared_ = 0;
  double tolerance_;
};

/// The body of the same name in another world, or `no_body`.
BodyIndex namesake_in(const World& other, const World& world, BodyIndex body);

}  // namespace shadowbox
