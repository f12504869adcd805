#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/ruleset.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// A code is one or more of these.
using Word = std::uint64_t;

/// Packs into a few bits the variables that a state's ruleset declares, and nothing else. Two states with one
/// code have one future. Its first word is never 0.
class StateCoder {
 public:
  enum class Twins : std::uint8_t {
    told_apart,
    /// Where the ruleset allows, pushables that play alike and do not drift may change places without
    /// changing the code.
    alike,
  };

  /// The world must be playable, and outlive it.
  StateCoder(const World& world, Twins twins);

  std::size_t words() const { return position_masks_.size(); }
  /// Less the last word's unused bytes.
  std::size_t bytes() const { return bytes_; }
  /// For each word, the bits that hold positions.
  const std::vector<Word>& position_masks() const { return position_masks_; }

  /// The state must be one that play can reach. It is simplified, and twins in it may be reordered.
  void encode(State& state, Word* code) const;
  /// The state must be one of this world's: what no tick changes is left as it is.
  void decode(const Word* code, State& state) const;

 private:
  /// Where one number goes.
  struct Slot {
    std::uint32_t word = 0;
    std::uint32_t shift = 0;
    std::uint32_t mask = 0;
    std::int32_t low = 0;
    std::uint32_t stride = 1;

    /// Just over 2^32 / stride, which divides any multiple of the stride exactly.
    std::uint64_t reciprocal = 0;

    /// The value's bits, in their place in the word.
    Word bits_of(std::int32_t value) const;
    std::int32_t get(const Word* code) const;
  };

  struct MoverSlot {
    std::uint32_t mover = 0;
    Vec2 Mover::*part = nullptr;
    Axis axis = Axis::x;
    Slot slot;
  };

  Slot add(const Range& range);
  void add_movers(std::span<const StateVariable* const> variables);
  void find_twins();
  void sort_twins(State& state) const;

  const World* world_;
  std::vector<MoverSlot> slots_;
  std::vector<std::pair<const StateVariable*, Slot>> player_slots_;
  std::vector<std::vector<std::uint32_t>> twins_;
  std::vector<Word> position_masks_{0};
  std::uint32_t bits_ = 0;  // Used in the last word.
  std::size_t bytes_ = 0;
};

}  // namespace shadowbox
