#include "core/geometry/broad_phase/strip_sweep.hpp"

#include "core/geometry/boxes.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t most_entries_a_box = 3;
/// The steps that the sweep may take for each box and each pair: about what an index would cost instead.
constexpr std::size_t most_steps_a_box = 40;
constexpr std::size_t most_steps_a_pair = 2;
constexpr std::size_t prefetch_distance = 32;

template <class T>
void grow(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
}

/// Asks for the memory that the next pushes will fill. A processor cannot follow so many lists unasked.
void prefetch_room(const std::vector<Keyed>& list) {
  constexpr std::size_t line = 64 / sizeof(Keyed);
  const std::size_t end = std::min(list.size() + 4 * line, list.capacity());
  for (std::size_t i = list.size() + line; i < end; i += line) __builtin_prefetch(list.data() + i, 1);
}

}  // namespace

/// Strips keep their memory, unless a crowd that wanders has left each of them large.
void StripSweep::empty_strips(std::size_t most_entries) {
  std::size_t room = 0;
  for (std::vector<Keyed>& entries : entries_) {
    room += entries.capacity();
    entries.clear();
  }
  if (room > 4 * most_entries + 65'536) entries_.clear();
  grow(entries_, strips_.count);
}

/// Returns false if so many boxes cross the strips that it would take too many entries.
bool StripSweep::deal(std::span<const Box> boxes) {
  const Strips strips = strips_;
  const Axis width = across(strips.length);
  const std::size_t most_entries = most_entries_a_box * boxes.size();
  empty_strips(most_entries);
  std::vector<Keyed>* const entries = entries_.data();
  keys_ = {};
  std::size_t total = boxes.size();
  for (std::uint32_t first = 0; first < boxes.size(); first += Hand::most) {
    take_hand(boxes, first, strips, hand_, keys_);
    const std::span<const Keyed> dealt(hand_.entries.data(), hand_.count);
    if (strips.count == 1) {  // Each push would wait for the last.
      entries[0].insert(entries[0].end(), dealt.begin(), dealt.end());
      continue;
    }
    for (std::uint32_t strip = 0; strip < strips.count; ++strip) prefetch_room(entries[strip]);
    for (std::size_t i = 0; i < dealt.size(); ++i) entries[hand_.strips[i]].push_back(dealt[i]);
    for (const std::uint32_t number : std::span(hand_.crossers).first(hand_.crossing)) {
      const std::uint32_t further = strips.further(boxes[number].min[width], boxes[number].max[width]);
      if ((total += further) > most_entries) return false;
      for (std::uint32_t i = 1; i <= further; ++i)
        entries[strips.strip(hand_.strips[number - first] + i)].push_back(dealt[number - first]);
    }
  }
  return true;
}

void StripSweep::load(std::span<const Box> boxes, std::uint32_t strip) {
  grow(spare_, entries_[strip].size());
  const std::span<const Keyed> entries = sorted_by_key(entries_[strip], spare_, keys_);

  auto& [min_x, min_y, max_x, max_y] = sorted_.boxes;
  const std::size_t padded = entries.size() + scan_width;
  for (auto* column : {&min_x, &min_y, &max_x, &max_y}) grow(*column, padded);
  grow(sorted_.numbers, padded);
  BoxColumns<std::int32_t*> turned{min_x.data(), min_y.data(), max_x.data(), max_y.data()};
  if (strips_.length == Axis::y) turned = {turned.min_y, turned.min_x, turned.max_y, turned.max_x};
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i + prefetch_distance < entries.size())
      __builtin_prefetch(&boxes[entries[i + prefetch_distance].number]);
    const std::uint32_t number = entries[i].number;
    turned.set(i, boxes[number]);
    sorted_.numbers[i] = number;
  }
  for (std::size_t i = entries.size(); i < padded; ++i) turned.set(i, nowhere);
  sorted_.count = entries.size();
  sorted_.y_mask = static_cast<std::int32_t>((strips_.count - 1) << strips_.width_bits);
  sorted_.y_bits = static_cast<std::int32_t>(strip << strips_.width_bits);
}

bool StripSweep::add_pairs(std::span<const Box> boxes, std::size_t most, std::vector<BoxPair>& pairs) {
  assert(boxes.size() < 1U << 30);
  if (boxes.size() < 2) return true;
  strips_ = choose_strips(boxes);
  while (!deal(boxes)) {
    ++strips_.width_bits;
    strips_.count /= 2;
  }
  std::size_t steps = 0;
  for (std::uint32_t strip = 0; strip < strips_.count; ++strip) {
    load(boxes, strip);
    for (Step next; next.box < sorted_.count;) {
      steps += scan_strip(sorted_, next, pairs);
      if (pairs.size() > most) return true;
      if (steps > most_steps_a_box * boxes.size() + most_steps_a_pair * pairs.size()) return false;
    }
  }
  return true;
}

}  // namespace shadowbox
