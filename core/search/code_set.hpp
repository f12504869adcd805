#pragma once

#include <bit>
#include <cstring>

#include "core/platform/table_memory.hpp"
#include "core/sim/state_code.hpp"

namespace shadowbox {

constexpr Word mixed(Word hash, Word word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
  return (hash ^ hash >> 32U) * 0xD6E8FEB86659FD93ULL;
}

inline Word hash_of(const Word* code, std::size_t words) {
  Word hash = 0;
  for (std::size_t i = 0; i < words; ++i) hash = mixed(hash, code[i]);
  return hash;
}

inline bool is_same_code(const Word* a, const Word* b, std::size_t words) {
  for (std::size_t i = 0; i < words; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

/// A set of codes, each held in its own few bytes and nothing more: open addressing, with linear probing.
class CodeSet {
 public:
  /// Codes are this many bytes long, and their first word is never 0.
  explicit CodeSet(std::size_t bytes, std::size_t capacity = 16);

  std::size_t size() const { return size_; }
  std::size_t memory() const { return capacity_ * bytes_; }

  /// Asks for the memory that an insertion will soon need.
  void prefetch(Word hash) const { __builtin_prefetch(slot(home(hash))); }
  bool contains(const Word* code, Word hash) const { return first_word(find(code, hash)) != 0; }
  /// Returns whether it is new.
  bool insert(const Word* code, Word hash) {
    unsigned char* place = find(code, hash);
    if (first_word(place) != 0) return false;
    store(code, place);
    if (++size_ * 5 > capacity_ * 4) grow();
    return true;
  }

  /// Calls `visit(code)` for each. It may change the code, which is a copy.
  template <class Visit>
  void for_each(Visit visit) const {
    std::vector<Word> code(words());
    for (std::size_t i = 0; i < capacity_; ++i) {
      code[0] = first_word(slot(i));
      if (code[0] == 0) continue;
      if (bytes_ > sizeof(Word)) {
        code.back() = 0;
        std::memcpy(code.data(), slot(i), bytes_);
      }
      visit(code.data());
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little, "a code's unused bytes must come last");

  std::size_t words() const { return (bytes_ + sizeof(Word) - 1) / sizeof(Word); }
  /// Keeps the order of hashes, so that growing writes the new table from one end to the other.
  std::size_t home(Word hash) const {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::size_t>(Wide{hash} * capacity_ >> 64U);
  }
  unsigned char* slot(std::size_t index) const { return slots_.get() + index * bytes_; }

  Word first_word(const unsigned char* place) const {
    Word word = 0;
    std::memcpy(&word, place, sizeof word);
    return word & first_mask_;
  }

  /// The code's slot, or else the empty one where it belongs.
  unsigned char* find(const Word* code, Word hash) const {
    for (std::size_t i = home(hash);; i = i + 1 == capacity_ ? 0 : i + 1) {
      const Word first = first_word(slot(i));
      if (first == 0 ||
          (first == code[0] && (bytes_ <= sizeof(Word) || std::memcmp(slot(i), code, bytes_) == 0)))
        return slot(i);
    }
  }

  void store(const Word* code, unsigned char* place) const {
    Word word = 0;  // A short code shares its word with the next slot.
    std::memcpy(&word, place, sizeof word);
    word |= code[0];
    std::memcpy(place, &word, sizeof word);
    if (bytes_ > sizeof(Word)) std::memcpy(place, code, bytes_);
  }

  void grow();

  std::size_t bytes_;
  Word first_mask_;
  std::size_t capacity_;
  std::size_t size_ = 0;
  TableMemory slots_;
};

}  // namespace shadowbox
