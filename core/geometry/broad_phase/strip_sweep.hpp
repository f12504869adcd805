#pragma once

#include <shadowbox/broad_phase.hpp>

#include "core/geometry/broad_phase/box_scans.hpp"
#include "core/geometry/broad_phase/radix_sort.hpp"
#include "core/geometry/broad_phase/strips.hpp"

namespace shadowbox {

/// Finds the overlapping pairs of a list of boxes, from scratch. It deals them into strips, sorts each strip
/// along its length, and tests each box against those that start before it ends.
class StripSweep {
 public:
  /// Stops soon after there are more than `most` pairs. Returns false, with only some of the pairs, if the
  /// boxes lie so that it tests far more pairs than it finds: a long row with a long column, for one.
  bool add_pairs(std::span<const Box> boxes, std::size_t most, std::vector<BoxPair>& pairs);

 private:
  void empty_strips(std::size_t most_entries);
  bool deal(std::span<const Box> boxes);
  void load(std::span<const Box> boxes, std::uint32_t strip);

  Strips strips_;
  /// For each strip, the boxes that reach it, keyed by where they start along it.
  std::vector<std::vector<Keyed>> entries_;
  KeyRange keys_;
  Hand hand_;
  std::vector<Keyed> spare_;
  SortedStrip sorted_;
};

}  // namespace shadowbox
