#include "core/geometry/broad_phase/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace shadowbox {
namespace {

constexpr int most_digit_bits = 12;

/// One counting sort, on `bits` bits of each key's distance from `least`, starting `shift` bits up.
///
/// It reads four items before it writes any. That doubles its speed where the processor holds back each read
/// until it knows where all earlier writes go, as it does in many virtual machines.
void sort_by_digit(std::span<const Keyed> from, std::span<Keyed> to, std::int32_t least, int shift,
                   int bits) {
  const std::uint32_t values = 1U << bits;
  const auto digit = [=](std::size_t i) {
    return (static_cast<std::uint32_t>(from[i].key) - static_cast<std::uint32_t>(least)) >> shift &
           (values - 1);
  };
  std::array<std::uint32_t, 1U << most_digit_bits> places;
  std::fill_n(places.begin(), values, 0);
  std::size_t i = 0;
  for (; i + 4 <= from.size(); i += 4) {
    const std::uint32_t a = digit(i), b = digit(i + 1), c = digit(i + 2), d = digit(i + 3);
    ++places[a], ++places[b], ++places[c], ++places[d];
  }
  for (; i < from.size(); ++i) ++places[digit(i)];

  std::exclusive_scan(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(values), places.begin(),
                      0U);
  for (i = 0; i + 4 <= from.size(); i += 4) {
    const std::uint32_t a = digit(i), b = digit(i + 1), c = digit(i + 2), d = digit(i + 3);
    const std::array at{places[a]++, places[b]++, places[c]++, places[d]++};
    const Keyed first = from[i], second = from[i + 1], third = from[i + 2], fourth = from[i + 3];
    to[at[0]] = first, to[at[1]] = second, to[at[2]] = third, to[at[3]] = fourth;
  }
  for (; i < from.size(); ++i) to[places[digit(i)]++] = from[i];
}

}  // namespace

std::span<const Keyed> sorted_by_key(std::span<Keyed> items, std::span<Keyed> spare, KeyRange keys) {
  if (items.empty()) return items;
  // A pass costs by the items and by the values of a digit, so a short list gets short digits.
  const int widest = std::clamp(64 - std::countl_zero(std::uint64_t{items.size()}), 4, most_digit_bits);
  const int key_bits = distance_bits(keys.least, keys.greatest);
  const int passes = (key_bits + widest - 1) / widest;
  std::span<Keyed> from = items;
  std::span<Keyed> to = spare.first(items.size());
  for (int pass = 0; pass < passes; ++pass) {
    const int bits = (key_bits + passes - 1) / passes;
    sort_by_digit(from, to, keys.least, pass * bits, bits);
    std::swap(from, to);
  }
  return from;
}

void sort_by_key(std::span<Keyed> items, std::span<Keyed> spare) {
  KeyRange keys;
  for (const Keyed& item : items) keys = {std::min(keys.least, item.key), std::max(keys.greatest, item.key)};
  const std::span<const Keyed> sorted = sorted_by_key(items, spare, keys);
  if (sorted.data() != items.data()) std::ranges::copy(sorted, items.begin());
}

}  // namespace shadowbox
