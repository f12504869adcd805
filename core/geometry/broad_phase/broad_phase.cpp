#include <shadowbox/broad_phase.hpp>

#include "core/geometry/broad_phase/box_index.hpp"
#include "core/geometry/broad_phase/strip_sweep.hpp"

namespace shadowbox {
namespace {

/// Several times slower than the sweep, but at home with any arrangement.
void add_pairs_by_index(std::span<const Box> boxes, std::size_t most, BoxIndex& index,
                        std::vector<BoxPair>& pairs) {
  index.assign(boxes);
  for (std::uint32_t first = 0; first < boxes.size() && pairs.size() <= most; ++first) {
    index.search(boxes[first], [&](std::uint32_t second) {
      if (first < second) pairs.push_back({first, second});
    });
  }
}

/// Says whether any had to go.
bool keep_at_most(std::size_t most, std::vector<BoxPair>& pairs) {
  if (pairs.size() <= most) return false;
  pairs.resize(most);
  return true;
}

}  // namespace

struct BroadPhase::Parts {
  BoxIndex fixed;
  StripSweep sweep;
  BoxIndex moving;  // Only for frames on which the sweep gives up.
  BoxPairs pairs;
};

BroadPhase::BroadPhase(std::span<const Box> fixed) : parts_(std::make_unique<Parts>()) {
  parts_->fixed.assign(fixed);
}
BroadPhase::BroadPhase(BroadPhase&&) noexcept = default;
BroadPhase& BroadPhase::operator=(BroadPhase&&) noexcept = default;
BroadPhase::~BroadPhase() = default;

const BoxPairs& BroadPhase::find_pairs(std::span<const Box> moving, std::size_t most) {
  BoxPairs& pairs = parts_->pairs;
  pairs.moving.clear();
  pairs.fixed.clear();
  if (!parts_->sweep.add_pairs(moving, most, pairs.moving)) {
    pairs.moving.clear();
    add_pairs_by_index(moving, most, parts_->moving, pairs.moving);
  }
  pairs.cut = keep_at_most(most, pairs.moving);
  if (pairs.cut) return pairs;

  const std::size_t rest = most - pairs.moving.size();
  parts_->fixed.add_pairs(moving, rest, pairs.fixed);
  pairs.cut = keep_at_most(rest, pairs.fixed);
  return pairs;
}

void BroadPhase::find_fixed(const Box& area, std::vector<std::uint32_t>& found) const {
  found.clear();
  parts_->fixed.search(area, [&](std::uint32_t number) { found.push_back(number); });
}

}  // namespace shadowbox
