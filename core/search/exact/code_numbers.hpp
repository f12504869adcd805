#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/search/code_set.hpp"

namespace shadowbox {

/// Numbers codes from 0, in the order in which they come.
class CodeNumbers {
 public:
  explicit CodeNumbers(std::size_t words) : words_(words), table_(table_memory(capacity_ * sizeof(Word))) {}

  std::uint32_t size() const { return size_; }
  const Word* code(std::uint32_t number) const { return &codes_[number * words_]; }
  std::size_t memory() const { return (codes_.size() + capacity_) * sizeof(Word); }

  void prefetch(Word hash) const { __builtin_prefetch(&slots()[home(hash)]); }

  /// Its number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(const Word* wanted, Word hash) {
    std::size_t i = home(hash);
    for (; slots()[i] != 0; i = (i + 1) & (capacity_ - 1)) {
      const auto number = static_cast<std::uint32_t>(slots()[i] - 1);
      if ((slots()[i] ^ hash) >> 32U == 0 && is_same_code(wanted, code(number), words_))
        return {number, false};
    }
    slots()[i] = hash >> 32U << 32U | ++size_;
    for (std::size_t word = 0; word < words_; ++word) codes_.push_back(wanted[word]);
    if (std::size_t{size_} * 8 > capacity_ * 5) grow();
    return {size_ - 1, true};
  }

 private:
  /// Each has the upper half of a hash, and the number plus 1.
  Word* slots() const { return reinterpret_cast<Word*>(table_.get()); }
  std::size_t home(Word hash) const { return static_cast<std::size_t>(hash >> shift_); }

  void grow() {
    const TableMemory old = std::exchange(table_, table_memory(capacity_ * 2 * sizeof(Word)));
    capacity_ *= 2;
    --shift_;
    for (const Word slot : std::span(reinterpret_cast<const Word*>(old.get()), capacity_ / 2)) {
      if (slot == 0) continue;
      std::size_t i = home(slot);
      while (slots()[i] != 0) i = (i + 1) & (capacity_ - 1);
      slots()[i] = slot;
    }
  }

  std::size_t words_;
  std::vector<Word> codes_;
  std::size_t capacity_ = 16;
  TableMemory table_;
  unsigned shift_ = 60;
  std::uint32_t size_ = 0;
};

}  // namespace shadowbox
