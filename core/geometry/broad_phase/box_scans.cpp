#include "core/geometry/broad_phase/box_scans.hpp"

// Highway compiles this file once for each instruction set. Eight 32-bit lanes gain nothing from AVX-512, and
// SSE4 serves nearly every processor that has SSSE3.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/geometry/broad_phase/box_scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shadowbox::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
// Vectors of up to eight lanes. A loop over eight values takes as many of them as it needs.
using Coordinates = hn::CappedTag<std::int32_t, scan_width>;
using Numbers = hn::CappedTag<std::uint32_t, scan_width>;

/// For each set of eight bits, the places of its ones.
constexpr auto places_of_ones = [] {
  std::array<std::array<std::uint32_t, scan_width>, 256> table{};
  for (std::uint32_t bits = 0; bits < table.size(); ++bits) {
    for (std::uint32_t place = 0, count = 0; place < scan_width; ++place) {
      if ((bits >> place & 1U) != 0) table[bits][count++] = place;
    }
  }
  return table;
}();

HWY_INLINE std::uint32_t bits_of(hn::Mask<Coordinates> mask) {
  std::uint8_t bytes[8];
  hn::StoreMaskBits(Coordinates(), mask, bytes);
  return bytes[0];
}

/// A bit for each of the eight boxes from `first` that overlaps the area.
template <class Column>
HWY_INLINE std::uint32_t overlap_bits(const BoxColumns<Column>& boxes, std::size_t first, const Box& area) {
  const Coordinates d;
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < scan_width; i += hn::Lanes(d)) {
    const auto on_x = hn::And(hn::Gt(hn::LoadU(d, &boxes.max_x[first + i]), hn::Set(d, area.min.x)),
                              hn::Lt(hn::LoadU(d, &boxes.min_x[first + i]), hn::Set(d, area.max.x)));
    const auto on_y = hn::And(hn::Gt(hn::LoadU(d, &boxes.max_y[first + i]), hn::Set(d, area.min.y)),
                              hn::Lt(hn::LoadU(d, &boxes.min_y[first + i]), hn::Set(d, area.max.y)));
    bits |= bits_of(hn::And(on_x, on_y)) << i;
  }
  return bits;
}

/// Writes `first` plus the place of each one, and returns how many. To save a branch that no processor could
/// predict, it always writes eight values.
HWY_INLINE std::size_t write_places(std::uint32_t bits, std::uint32_t first, std::uint32_t* out) {
  const Numbers d;
  for (std::size_t i = 0; i < scan_width; i += hn::Lanes(d))
    hn::StoreU(hn::Add(hn::LoadU(d, &places_of_ones[bits][i]), hn::Set(d, first)), d, out + i);
  return hwy::PopCount(bits);
}

HWY_INLINE void write_eight(std::uint32_t value, std::uint32_t* out) {
  const Numbers d;
  for (std::size_t i = 0; i < scan_width; i += hn::Lanes(d)) hn::StoreU(hn::Set(d, value), d, out + i);
}

HWY_INLINE std::uint32_t lowest_one(std::uint32_t bits) {
  return static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
}

HWY_INLINE bool in_gap(const Box& gap, const Box& area) {
  return (area.min.x >= gap.min.x && area.max.x <= gap.max.x) ||
         (area.min.y >= gap.min.y && area.max.y <= gap.max.y);
}

void scan_one(const BoxTree& tree, const Box& wanted, VisitNumber visit, void* context) {
  const Box area = wanted;
  std::array<std::uint32_t, 12 * scan_width> waiting;  // 2^32 boxes make eleven levels.
  std::size_t count = 0;
  const TreeNode* const nodes = tree.nodes.data();
  const std::uint32_t first_leaf = tree.first_leaf;
  for (std::uint32_t node = 0;;) {
    std::uint32_t bits = overlap_bits(nodes[node], 0, area);
    if (node >= first_leaf) {
      const std::size_t first = std::size_t{node - first_leaf} * scan_width;
      for (; bits != 0; bits &= bits - 1) visit(context, tree.numbers[first + lowest_one(bits)]);
    } else if (bits != 0 &&
               (hwy::PopCount(bits) < 3 || tree.gaps.empty() || !in_gap(tree.gaps[node], area))) {
      // Going straight to the first child spares it a trip through memory.
      const std::uint32_t children = node * scan_width + 1;
      count += write_places(bits & (bits - 1), children, &waiting[count]);
      node = children + lowest_one(bits);
      continue;
    }
    if (count == 0) return;
    node = waiting[--count];
  }
}

/// Takes areas down the tree together, a level at a time, so that no test waits for the one before it.
class Descent {
 public:
  static constexpr std::size_t batch = 64;

  Descent(const BoxTree& tree, std::span<const Box> areas, std::size_t most, std::vector<BoxPair>& pairs)
      : tree_(tree), areas_(areas), most_(most), pairs_(pairs) {}

  /// Tests each area against the node beside it. The nodes are all on one level.
  void descend(const std::uint32_t* areas, const std::uint32_t* nodes, std::size_t count) {
    std::array<std::uint32_t, batch * scan_width> hit_areas;
    std::array<std::uint32_t, batch * scan_width> children;
    std::size_t hits = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t bits = overlap_bits(tree_.nodes[nodes[i]], 0, areas_[areas[i]]);
      write_eight(areas[i], &hit_areas[hits]);
      hits += write_places(bits, nodes[i] * scan_width + 1, &children[hits]);
    }
    if (nodes[0] >= tree_.first_leaf) {
      const std::uint32_t first_box = tree_.first_leaf * scan_width + 1;
      for (std::size_t i = 0; i < hits; ++i)
        pairs_.push_back({hit_areas[i], tree_.numbers[children[i] - first_box]});
      return;
    }
    for (std::size_t i = 0; i < hits && pairs_.size() <= most_; i += batch)
      descend(&hit_areas[i], &children[i], std::min(batch, hits - i));
  }

 private:
  const BoxTree& tree_;
  std::span<const Box> areas_;
  std::size_t most_;
  std::vector<BoxPair>& pairs_;
};

void scan_many(const BoxTree& tree, std::span<const Box> areas, std::size_t most,
               std::vector<BoxPair>& pairs) {
  Descent descent(tree, areas, most, pairs);
  const std::array<std::uint32_t, Descent::batch> roots{};
  std::array<std::uint32_t, Descent::batch> numbers;
  for (std::uint32_t next = 0; next < areas.size() && pairs.size() <= most;) {
    const std::size_t count = std::min(numbers.size(), areas.size() - next);
    for (std::size_t i = 0; i < count; ++i) numbers[i] = next++;
    descent.descend(numbers.data(), roots.data(), count);
  }
}

void fill_hand(std::span<const Box> boxes, std::uint32_t first, const Strips& strips, Hand& hand,
               KeyRange& keys) {
  const Coordinates d;
  const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(Hand::most, boxes.size() - first));
  const bool along_x = strips.length == Axis::x;
  const int width_bits = strips.width_bits;
  const auto strip_mask = hn::Set(d, static_cast<std::int32_t>(strips.count - 1));
  auto least = hn::Set(d, keys.least);
  auto greatest = hn::Set(d, keys.greatest);
  std::size_t crossing = 0;
  std::array<Box, scan_width> last_few;
  for (std::uint32_t i = 0; i < count; i += static_cast<std::uint32_t>(hn::Lanes(d))) {
    const Box* some = &boxes[first + i];
    if (count - i < hn::Lanes(d)) {  // The lanes left over get a point, which crosses nothing.
      last_few.fill({some->min, some->min});
      std::copy_n(some, count - i, last_few.begin());
      some = last_few.data();
    }
    hn::Vec<Coordinates> min_x, min_y, max_x, max_y;
    hn::LoadInterleaved4(d, reinterpret_cast<const std::int32_t*>(some), min_x, min_y, max_x, max_y);
    const auto key = along_x ? min_x : min_y;
    const auto band = hn::ShiftRightSame(along_x ? min_y : min_x, width_bits);
    const auto last_band = hn::ShiftRightSame(along_x ? max_y : max_x, width_bits);
    least = hn::Min(least, key);
    greatest = hn::Max(greatest, key);
    hn::StoreInterleaved2(key, hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<std::int32_t>(first + i))), d,
                          reinterpret_cast<std::int32_t*>(&hand.entries[i]));
    hn::StoreU(hn::BitCast(Numbers(), hn::And(band, strip_mask)), Numbers(), &hand.strips[i]);
    crossing += write_places(bits_of(hn::Gt(last_band, band)), first + i, &hand.crossers[crossing]);
  }
  hand.count = count;
  hand.crossing = crossing;
  keys = {hn::GetLane(hn::MinOfLanes(d, least)), hn::GetLane(hn::MaxOfLanes(d, greatest))};
}

/// A bit for each of eight boxes whose overlap with a box, if they had one, would start in the strip.
HWY_INLINE std::uint32_t start_bits(const std::int32_t* min_y, const Box& box, std::int32_t y_mask,
                                    std::int32_t y_bits) {
  const Coordinates d;
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < scan_width; i += hn::Lanes(d)) {
    const auto start = hn::Max(hn::LoadU(d, min_y + i), hn::Set(d, box.min.y));
    bits |= bits_of(hn::Eq(hn::And(start, hn::Set(d, y_mask)), hn::Set(d, y_bits))) << i;
  }
  return bits;
}

/// The steps that found something. Testing first and listing the pairs afterwards keeps each loop free of
/// waits.
struct Tests {
  static constexpr std::size_t batch = 256;

  std::size_t count = 0;
  std::array<std::uint32_t, batch> box;
  std::array<std::uint32_t, batch> others;
  std::array<std::uint8_t, batch> bits;
};

/// Returns how many it took, with or without a find.
HWY_INLINE std::size_t take_steps(const SortedStrip& strip, Step& next, Tests& tests) {
  // Copies, which the compiler need not read again after every store.
  const BoxColumns<const std::int32_t*> boxes{strip.boxes.min_x.data(), strip.boxes.min_y.data(),
                                              strip.boxes.max_x.data(), strip.boxes.max_y.data()};
  const std::int32_t y_mask = strip.y_mask;
  const std::int32_t y_bits = strip.y_bits;
  const std::size_t end = strip.count;
  std::size_t steps = 0;
  std::size_t count = 0;
  for (std::size_t place = next.box, others = next.others; place < end; others = ++place + 1) {
    const Box box = boxes.get(place);
    do {
      if (steps == Tests::batch) {
        next = {static_cast<std::uint32_t>(place), static_cast<std::uint32_t>(others)};
        tests.count = count;
        return steps;
      }
      const std::uint32_t bits =
          overlap_bits(boxes, others, box) & start_bits(boxes.min_y + others, box, y_mask, y_bits);
      tests.box[count] = static_cast<std::uint32_t>(place);
      tests.others[count] = static_cast<std::uint32_t>(others);
      tests.bits[count] = static_cast<std::uint8_t>(bits);
      count += bits != 0 ? 1 : 0;
      ++steps;
      others += scan_width;
    } while (boxes.min_x[others - 1] < box.max.x);
  }
  next.box = static_cast<std::uint32_t>(end);
  tests.count = count;
  return steps;
}

/// Like `write_places`, but it writes those of eight values that have a one.
HWY_INLINE std::size_t write_chosen(std::uint32_t bits, const std::uint32_t* values, std::uint32_t* out) {
  const Numbers d;
  std::size_t count = 0;
  for (std::size_t i = 0; i < scan_width; i += hn::Lanes(d)) {
    const std::uint32_t chosen = bits >> i & ((1U << hn::Lanes(d)) - 1);
    const auto places = hn::IndicesFromVec(d, hn::LoadU(d, places_of_ones[chosen].data()));
    hn::StoreU(hn::TableLookupLanes(hn::LoadU(d, values + i), places), d, out + count);
    count += hwy::PopCount(chosen);
  }
  return count;
}

std::size_t scan_steps(const SortedStrip& strip, Step& next, std::vector<BoxPair>& pairs) {
  Tests tests;
  const std::size_t steps = take_steps(strip, next, tests);

  const std::uint32_t* const numbers = strip.numbers.data();
  std::array<std::uint32_t, (Tests::batch + 1) * scan_width> ones;
  std::array<std::uint32_t, (Tests::batch + 1) * scan_width> others;
  std::size_t count = 0;
  for (std::size_t i = 0; i < tests.count; ++i) {
    const std::uint32_t number = numbers[tests.box[i]];
    const std::size_t found = write_chosen(tests.bits[i], numbers + tests.others[i], &others[count]);
    write_eight(number, &ones[count]);
    count += found;
  }

  const Numbers d;
  const std::size_t known = pairs.size();
  pairs.resize(known + count + scan_width);
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto a = hn::LoadU(d, &ones[i]);
    const auto b = hn::LoadU(d, &others[i]);
    hn::StoreInterleaved2(hn::Min(a, b), hn::Max(a, b), d,
                          reinterpret_cast<std::uint32_t*>(&pairs[known + i]));
  }
  pairs.resize(known + count);
  return steps;
}

}  // namespace
}  // namespace shadowbox::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shadowbox {

HWY_EXPORT(scan_one);
HWY_EXPORT(scan_many);
HWY_EXPORT(fill_hand);
HWY_EXPORT(scan_steps);

void scan_tree(const BoxTree& tree, const Box& area, VisitNumber visit, void* context) {
  HWY_DYNAMIC_DISPATCH(scan_one)(tree, area, visit, context);
}

void scan_tree(const BoxTree& tree, std::span<const Box> areas, std::size_t most,
               std::vector<BoxPair>& pairs) {
  HWY_DYNAMIC_DISPATCH(scan_many)(tree, areas, most, pairs);
}

void take_hand(std::span<const Box> boxes, std::uint32_t first, const Strips& strips, Hand& hand,
               KeyRange& keys) {
  HWY_DYNAMIC_DISPATCH(fill_hand)(boxes, first, strips, hand, keys);
}

std::size_t scan_strip(const SortedStrip& strip, Step& next, std::vector<BoxPair>& pairs) {
  return HWY_DYNAMIC_DISPATCH(scan_steps)(strip, next, pairs);
}

}  // namespace shadowbox
#endif
