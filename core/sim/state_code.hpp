#pragma once

#include <algorithm>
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

  /// Which of the variables it holds. All but the first leave out the pickups that nothing needs.
  enum class Share : std::uint8_t { everything, what_matters, player, rest };

  /// The world must be playable, and outlive it. The code of one half may be 0.
  StateCoder(const World& world, Twins twins, Share share = Share::everything);

  bool has_twins() const {
    return std::ranges::any_of(twins_, [](const auto& group) { return group.size() > 1; });
  }

  std::size_t words() const { return position_masks_.size(); }
  /// Less the last word's unused bytes.
  std::size_t bytes() const { return bytes_; }
  /// For each word, the bits that hold positions.
  const std::vector<Word>& position_masks() const { return position_masks_; }

  /// The state must be one that play can reach. It is simplified, and twins in it may be reordered.
  void encode(State& state, Word* code) const;
  /// The same for a state that is simplified already.
  void pack(const State& state, Word* code) const;
  /// The state must be one of this world's: what no tick changes is left as it is.
  void decode(const Word* code, State& state) const;

 private:
  /// Where one number goes.
  struct Slot {
    std::uint32_t word = 0;
    std::uint32_t shift = 0;
    Word mask = 0;
    std::int64_t low = 0;
    Word stride = 1;
    /// The stride is an odd number times 2 to the power `twos`. Multiplying by `inverse` divides any multiple
    /// of that odd number exactly.
    int twos = 0;
    Word inverse = 1;
    /// What it holds.
    const StateVariable* variable = nullptr;
    std::uint32_t which = 0;
    Axis axis = Axis::x;

    /// The value's bits, in their place in the word.
    Word bits_of(std::int64_t value) const;
    std::int64_t get(const Word* code) const;
  };

  Slot add(const Range& range);
  void add_all(std::span<const StateVariable* const> variables, std::vector<Slot>& slots);
  bool holds(const StateVariable& variable, std::uint32_t which) const;
  void find_twins();
  void sort_twins(State& state) const;

  const World* world_;
  Share share_;
  // Positions come first, and are reached without a call.
  std::vector<Slot> position_slots_;
  std::vector<Slot> other_slots_;
  std::vector<std::vector<std::uint32_t>> twins_;
  std::vector<Word> position_masks_{0};
  std::uint32_t bits_ = 0;  // Used in the last word.
  std::size_t bytes_ = 0;
};

}  // namespace shadowbox
