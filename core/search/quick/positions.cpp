#include "core/search/quick/positions.hpp"

namespace shadowbox {

std::span<const Stretch> Positions::row(std::int32_t y, Stretch columns) const {
  if (columns.empty()) return {};
  const std::span<const Stretch> all = row(y);
  const auto first = std::ranges::upper_bound(all, columns.from, {}, &Stretch::to);
  auto last = first;
  while (last != all.end() && last->from < columns.to) ++last;
  return {first, last};
}

bool Positions::touches(const Box& box) const {
  if (!overlap(box, bounds_)) return false;
  for (std::int32_t y = std::max(box.min.y, bounds_.min.y); y < std::min(box.max.y, bounds_.max.y); ++y) {
    if (!row(y, columns_of(box)).empty()) return true;
  }
  return false;
}

bool Positions::add(std::int32_t y, Stretch stretch) {
  if (stretch.empty() || !has_row(y)) return false;
  const Box box{{stretch.from, y}, {stretch.to, y + 1}};
  bounds_ = empty() ? box : united(bounds_, box);
  std::vector<Stretch>& held = rows_[static_cast<std::size_t>(y - top_)];
  const std::int64_t before = count_;
  const auto first = std::ranges::lower_bound(held, stretch.from, {}, &Stretch::to);
  auto last = first;
  for (; last != held.end() && last->from <= stretch.to; ++last) {
    stretch = {std::min(stretch.from, last->from), std::max(stretch.to, last->to)};
    count_ -= last->to - last->from;
  }
  count_ += stretch.to - stretch.from;
  if (first == last) {
    held.insert(first, stretch);
  } else {
    *first = stretch;
    held.erase(first + 1, last);
  }
  return count_ > before;
}

void Positions::clear() {
  for (std::int32_t y = bounds_.min.y; y < bounds_.max.y; ++y)
    rows_[static_cast<std::size_t>(y - top_)].clear();
  bounds_ = {};
  count_ = 0;
}

}  // namespace shadowbox
