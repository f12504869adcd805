#pragma once

#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "core/search/code_set.hpp"

namespace shadowbox {

/// A state, as the numbers of its two halves.
struct Pair {
  std::uint32_t player = 0;
  std::uint32_t rest = 0;

  bool operator==(const Pair&) const = default;
};

/// A pair's place in a `PairSet`, by which more can be kept about it.
using Place = std::uint32_t;

/// A set of pairs, as a word of bits for each block of 64 that differ only in the player's last bits.
class PairSet {
 public:
  static constexpr std::size_t most_blocks = std::size_t{1} << 26U;

  PairSet() : slots_(table_memory(capacity_ * sizeof(Slot))), blocks_(capacity_) {}

  std::size_t blocks() const { return keys_.size(); }
  std::size_t memory() const {
    return capacity_ * (sizeof(Slot) + sizeof(std::uint32_t)) + keys_.size() * sizeof(Word);
  }

  Pair pair_at(Place place) const {
    const Word key = keys_[place / 64];
    return {static_cast<std::uint32_t>(key) * 64 + place % 64, static_cast<std::uint32_t>(key >> 32U)};
  }

  void prefetch(Pair pair) const { __builtin_prefetch(&slot(home(key_of(pair)))); }

  std::optional<Place> find(Pair pair) const {
    const std::size_t i = slot_for(key_of(pair));
    return (slot(i).bits >> pair.player % 64 & 1U) != 0 ? std::optional{blocks_[i] * 64 + pair.player % 64}
                                                        : std::nullopt;
  }

  /// Returns whether it is new.
  [[gnu::always_inline]] bool insert(Pair pair) {
    const Word key = key_of(pair);
    const std::size_t i = slot_for(key);
    const Word old = slot(i).bits;
    const Word bit = Word{1} << pair.player % 64;
    slot(i).bits = old | bit;
    if (old == 0) add_block(i, key);
    return (old & bit) == 0;
  }

  /// By block.
  std::vector<Word> bits() const {
    std::vector<Word> all(blocks());
    for (std::size_t i = 0; i < capacity_; ++i) {
      if (slot(i).bits != 0) all[blocks_[i]] = slot(i).bits;
    }
    return all;
  }

  /// How many of its pairs another set lacks.
  std::size_t count_outside(const PairSet& other) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < capacity_; ++i) {
      if (slot(i).bits != 0)
        count += static_cast<std::size_t>(
            std::popcount(slot(i).bits & ~other.slot(other.slot_for(slot(i).key)).bits));
    }
    return count;
  }

 private:
  struct Slot {
    Word bits;
    Word key;
  };

  Slot& slot(std::size_t index) const { return reinterpret_cast<Slot*>(slots_.get())[index]; }
  static Word key_of(Pair pair) { return Word{pair.rest} << 32U | pair.player / 64; }
  /// Four blocks in a row share a cache line.
  std::size_t home(Word key) const {
    return static_cast<std::size_t>((mixed(0, key >> 2U) >> shift_) ^ (key & 3U));
  }

  std::size_t slot_for(Word key) const {
    std::size_t i = home(key);
    while (slot(i).key != key && slot(i).bits != 0) i = (i + 5) & (capacity_ - 1);
    return i;
  }

  [[gnu::noinline]] void add_block(std::size_t index, Word key) {
    slot(index).key = key;
    blocks_[index] = static_cast<std::uint32_t>(keys_.size());
    keys_.push_back(key);
    if (keys_.size() * 8 <= capacity_ * 5) return;
    std::vector<std::uint32_t> old_blocks(capacity_ * 2);
    const TableMemory old = std::exchange(slots_, table_memory(capacity_ * 2 * sizeof(Slot)));
    blocks_.swap(old_blocks);
    capacity_ *= 2;
    --shift_;
    for (std::size_t i = 0; i < old_blocks.size(); ++i) {
      const Slot& each = reinterpret_cast<const Slot*>(old.get())[i];
      if (each.bits == 0) continue;
      const std::size_t fresh = slot_for(each.key);
      slot(fresh) = each;
      blocks_[fresh] = old_blocks[i];
    }
  }

  std::size_t capacity_ = 16;
  unsigned shift_ = 60;
  TableMemory slots_;
  /// By slot.
  std::vector<std::uint32_t> blocks_;
  std::vector<Word> keys_;
};

/// A bit for each place.
struct PlaceMarks {
  bool has(Place place) const {
    return place / 64 < words.size() && (words[place / 64] >> place % 64 & 1U) != 0;
  }
  /// Returns whether it is new.
  bool add(Place place) {
    if (place / 64 >= words.size()) words.resize(place / 64 + 1);
    const Word bit = Word{1} << place % 64;
    return (std::exchange(words[place / 64], words[place / 64] | bit) & bit) == 0;
  }
  template <class Visit>
  void each(Visit visit) const {
    for (std::size_t block = 0; block < words.size(); ++block) {
      for (Word bits = words[block]; bits != 0; bits &= bits - 1)
        visit(static_cast<Place>(block * 64) + static_cast<Place>(std::countr_zero(bits)));
    }
  }

  std::vector<Word> words;
};

}  // namespace shadowbox
