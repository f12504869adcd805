#pragma once

// Finds the overlapping pairs among many boxes. It needs no scene, and takes any 32-bit coordinates.

#include <shadowbox/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace shadowbox {

/// Two boxes, by their places in the lists that were given.
struct BoxPair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;

  bool operator==(const BoxPair&) const = default;
};

/// Each pair appears once. The lists are not sorted, but equal input gives equal lists on every machine.
struct BoxPairs {
  /// Two moving boxes, with `first` below `second`.
  std::vector<BoxPair> moving;
  /// A moving box, then a fixed one.
  std::vector<BoxPair> fixed;
  /// Whether there were more pairs than were asked for. The lists then hold that many between them.
  bool cut = false;
};

/// Two boxes are a pair exactly when `overlap(a, b)` holds. So boxes that only touch are not, and a box of no
/// size is a point, which overlaps the boxes that it is strictly inside. A list holds under 2^30 boxes.
///
/// Its `const` functions may be called from several threads at once. One that has been moved from may only be
/// assigned to or destroyed.
class BroadPhase {
 public:
  /// Copies and indexes the boxes that never move. Pairs of two fixed boxes are not reported.
  explicit BroadPhase(std::span<const Box> fixed = {});
  BroadPhase(BroadPhase&&) noexcept;
  BroadPhase& operator=(BroadPhase&&) noexcept;
  ~BroadPhase();

  /// The pairs of one frame, up to `most` of them. Nothing carries over between frames but working memory, so
  /// boxes may jump, appear and vanish. The answer lasts until the next call.
  const BoxPairs& find_pairs(std::span<const Box> moving, std::size_t most = 10'000'000);

  /// Replaces the contents of `found` with the places of the fixed boxes that overlap `area`, unsorted.
  void find_fixed(const Box& area, std::vector<std::uint32_t>& found) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace shadowbox
