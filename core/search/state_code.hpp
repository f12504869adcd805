#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/world.hpp"

namespace shadowbox {

/// A code is one or more of these.
using Word = std::uint64_t;

/// Packs into a few bits all of a state that can affect a later position or fault, and nothing else. Two
/// states with one code have one future. Its first word is never 0.
class StateCoder {
 public:
  enum class Twins : std::uint8_t {
    told_apart,
    /// Under `swept`, pushables of one kind and shape that do not drift may change places without changing
    /// the code. The same keys win from either arrangement.
    alike,
  };

  /// The world must be playable, and outlive it.
  StateCoder(const World& world, Twins twins);

  std::size_t words() const { return position_masks_.size(); }
  /// Less the last word's unused bytes.
  std::size_t bytes() const { return bytes_; }
  /// For each word, the bits that hold positions.
  const std::vector<Word>& position_masks() const { return position_masks_; }

  /// The state must be one that play can reach. Twins in it may be reordered.
  void encode(State& state, Word* code) const;
  /// The state must be one of this world's: what no tick changes is left as it is.
  void decode(const Word* code, State& state) const;

 private:
  /// Every `stride`th number from `low` to `high`.
  struct Range {
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::int64_t stride = 1;
  };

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
  void add(BodyIndex body, Vec2 Mover::*part, Axis axis, const Range& range);
  void add_positions();
  void add_speeds(BodyIndex body, Axis axis);
  void find_twins();
  void sort_twins(State& state) const;

  const World* world_;
  std::vector<MoverSlot> slots_;
  Slot extra_;  // The facing under `classic`, and the ground counter under `platformer`.
  std::vector<std::vector<std::uint32_t>> twins_;
  std::vector<Word> position_masks_{0};
  std::uint32_t bits_ = 0;  // Used in the last word.
  std::size_t bytes_ = 0;
};

}  // namespace shadowbox
