#include "core/geometry/box_index.hpp"

#include <bit>
#include <span>

#include "core/geometry/boxes.hpp"

namespace shadowbox {

void BoxIndex::assign(const std::vector<Box>& boxes) {
  entries_.resize(boxes.size());
  slots_.resize(boxes.size());
  for (std::uint32_t i = 0; i < boxes.size(); ++i) entries_[i] = {boxes[i], i};
  pack();
}

void BoxIndex::move(std::uint32_t number, const Box& box) {
  std::size_t slot = slots_[number];
  entries_[slot].box = box;
  for (std::vector<Box>& level : levels_) {
    slot /= fan_out;
    if (contains(level[slot], box)) return;
    level[slot] = united(level[slot], box);
    ++stretches_;
  }
}

void BoxIndex::tighten() {
  if (stretches_ > 4 * entries_.size()) pack();
}

/// Halves the range across its longer side, at a power of two so that no group straddles the cut.
void BoxIndex::arrange(std::size_t begin, std::size_t end) {
  if (end - begin <= fan_out) return;
  const std::span range(entries_.data() + begin, end - begin);
  Box corners{range[0].box.min, range[0].box.min};
  for (const Entry& entry : range) corners = united(corners, {entry.box.min, entry.box.min});
  const Axis axis = corners.size().x >= corners.size().y ? Axis::x : Axis::y;
  const std::size_t half = std::bit_floor(range.size() - 1);
  std::nth_element(range.begin(), range.subspan(half).begin(), range.end(),
                   [axis](const Entry& a, const Entry& b) { return a.box.min[axis] < b.box.min[axis]; });
  arrange(begin, begin + half);
  arrange(begin + half, end);
}

void BoxIndex::pack() {
  arrange(0, entries_.size());
  for (std::uint32_t i = 0; i < entries_.size(); ++i) slots_[entries_[i].number] = i;
  std::size_t height = 0;
  for (std::size_t count = entries_.size(); count > fan_out; count = levels_[height++].size()) {
    if (levels_.size() == height) levels_.emplace_back();
    std::vector<Box>& level = levels_[height];
    level.resize((count + fan_out - 1) / fan_out);
    for (std::size_t i = 0; i < count; ++i) {
      const Box& box = height == 0 ? entries_[i].box : levels_[height - 1][i];
      level[i / fan_out] = i % fan_out == 0 ? box : united(level[i / fan_out], box);
    }
  }
  levels_.resize(height);
  stretches_ = 0;
}

}  // namespace shadowbox
