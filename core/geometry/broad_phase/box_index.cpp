#include "core/geometry/broad_phase/box_index.hpp"

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/spread.hpp"

namespace shadowbox {
namespace {

/// The shadow of some boxes on one axis, with a gap in it: the widest that survives as boxes are added.
class Shadow {
 public:
  void add(Interval part) {
    const Interval before{gap_.min, std::min(gap_.max, part.min)};
    const Interval after{std::max(gap_.min, part.max), gap_.max};
    gap_ = wider(before, after);
    if (whole_ != none) gap_ = wider(gap_, wider({part.max, whole_.min}, {whole_.max, part.min}));
    whole_ = {std::min(whole_.min, part.min), std::max(whole_.max, part.max)};
  }
  /// Adds the parts on either side of a gap.
  void add(Interval whole, Interval gap) {
    if (gap.min >= gap.max) return add(whole);
    add({whole.min, gap.min});
    add({gap.max, whole.max});
  }
  Interval gap() const { return gap_; }

 private:
  static constexpr Interval none = interval(nowhere, Axis::x);
  static Interval wider(Interval a, Interval b) { return a.max - a.min >= b.max - b.min ? a : b; }

  Interval whole_ = none;
  Interval gap_ = none;
};

Interval find_gap(const BoxTree& tree, std::uint32_t node, Axis axis) {
  Shadow shadow;
  for (std::uint32_t k = 0; k < scan_width; ++k) {
    const std::uint32_t child = node * scan_width + 1 + k;
    const Box bounds = tree.nodes[node].get(k);
    if (bounds == nowhere) continue;
    if (child < tree.first_leaf) {
      shadow.add(interval(bounds, axis), interval(tree.gaps[child], axis));
    } else {
      for (std::uint32_t i = 0; i < scan_width; ++i) {
        if (const Box box = tree.nodes[child].get(i); box != nowhere) shadow.add(interval(box, axis));
      }
    }
  }
  return shadow.gap();
}

/// A node's bounds take in both sides of a corridor. Its gaps let a search along the corridor pass it by.
void find_gaps(BoxTree& tree) {
  tree.gaps.resize(tree.first_leaf);
  for (std::uint32_t node = tree.first_leaf; node-- > 0;) {
    for (const Axis axis : both_axes) {
      const Interval gap = find_gap(tree, node, axis);
      tree.gaps[node].min[axis] = static_cast<std::int32_t>(gap.min);
      tree.gaps[node].max[axis] = static_cast<std::int32_t>(gap.max);
    }
  }
}

}  // namespace

void BoxIndex::assign(std::span<const Box> boxes) {
  assert(boxes.size() < 1U << 30);
  boxes_.assign(boxes.begin(), boxes.end());
  stretches_ = 0;
  if (!has_tree()) return;
  order_.resize(size());
  for (std::uint32_t i = 0; i < size(); ++i) order_[i].number = i;
  pack();
  find_gaps(tree_);
}

void BoxIndex::move_in_tree(std::uint32_t number) {
  const Box box = boxes_[number];
  std::uint32_t node = tree_.first_leaf + slots_[number] / scan_width;
  tree_.nodes[node].set(slots_[number] % scan_width, box);
  tree_.gaps.clear();
  while (node != 0) {
    const std::uint32_t branch = (node - 1) % scan_width;
    node = (node - 1) / scan_width;
    const Box bounds = tree_.nodes[node].get(branch);
    if (contains(bounds, box)) return;
    tree_.nodes[node].set(branch, united(bounds, box));
    ++stretches_;
  }
}

void BoxIndex::add_pairs(std::span<const Box> areas, std::size_t most, std::vector<BoxPair>& pairs) const {
  if (has_tree()) return scan_tree(tree_, areas, most, pairs);
  if (size() == 0) return;
  for (std::uint32_t i = 0; i < areas.size() && pairs.size() <= most; ++i)
    search(areas[i], [&](std::uint32_t number) { pairs.push_back({i, number}); });
}

void BoxIndex::pack() {
  std::size_t child_size = 1;
  tree_.first_leaf = 0;
  for (; child_size * scan_width < size(); child_size *= scan_width)
    tree_.first_leaf = tree_.first_leaf * scan_width + 1;
  TreeNode unused;
  for (std::uint32_t k = 0; k < scan_width; ++k) unused.set(k, nowhere);
  tree_.nodes.assign(tree_.first_leaf + (size() + scan_width - 1) / scan_width, unused);
  tree_.numbers.resize(size());
  slots_.resize(size());
  spare_.resize(size());
  pack_node(0, order_, child_size);
  for (std::uint32_t slot = 0; slot < size(); ++slot) {
    tree_.numbers[slot] = order_[slot].number;
    slots_[order_[slot].number] = slot;
  }
  stretches_ = 0;
}

/// Sorts the group along one axis and deals it out, `child_size` boxes to a branch. Returns its bounds.
Box BoxIndex::pack_node(std::uint32_t node, std::span<Keyed> group, std::size_t child_size) {
  if (child_size > 1 && group.size() > child_size) {
    const Axis axis = sparser_axis(group.size(), [&](std::size_t i) { return boxes_[group[i].number]; });
    for (Keyed& item : group) item.key = centre(boxes_[item.number], axis);
    sort_by_key(group, spare_);
  }
  Box bounds = nowhere;
  for (std::uint32_t k = 0; !group.empty(); ++k) {
    const std::span<Keyed> share = group.first(std::min(child_size, group.size()));
    const Box box = child_size == 1 ? boxes_[share[0].number]
                                    : pack_node(node * scan_width + 1 + k, share, child_size / scan_width);
    tree_.nodes[node].set(k, box);
    bounds = united(bounds, box);
    group = group.subspan(share.size());
  }
  return bounds;
}

}  // namespace shadowbox
