#pragma once

#include <span>
#include <vector>
#include "core/search/exact/state_graph.hpp"

namespace shadowbox {

/// For each of one kind of half, the first that has the same positions.
class HalfPositions {
 public:
  explicit HalfPositions(const StateCoder& coder)
      : masks_(coder.position_masks()), bare_(masks_.size()), numbers_(masks_.size()) {}

  void add(const Word* code) {
    for (std::size_t i = 0; i < bare_.size(); ++i) bare_[i] = code[i] & masks_[i];
    const auto [number, fresh] = numbers_.insert(bare_.data(), hash_of(bare_.data(), bare_.size()));
    if (fresh) firsts_.push_back(static_cast<std::uint32_t>(by_half_.size()));
    by_half_.push_back(firsts_[number]);
  }
  std::uint32_t operator[](std::uint32_t half) const { return by_half_[half]; }
  std::size_t memory() const {
    return numbers_.memory() + (firsts_.size() + by_half_.size()) * sizeof(std::uint32_t);
  }

 private:
  std::vector<Word> masks_;
  std::vector<Word> bare_;
  CodeNumbers numbers_;
  std::vector<std::uint32_t> firsts_;
  std::vector<std::uint32_t> by_half_;
};

/// Counts the arrangements of the bodies among a graph's states, whatever else those differ in.
class PositionCount {
 public:
  explicit PositionCount(const StateGraph& graph) : players(graph.player_coder), rests(graph.rest_coder) {}

  /// Each half must be added when the graph numbers it.
  HalfPositions players;
  HalfPositions rests;

  /// States that are new to the graph.
  void add(std::span<const Pair> newcomers) {
    waiting_.clear();
    for (const Pair pair : newcomers) {
      const Pair first{players[pair.player], rests[pair.rest]};
      if (first == pair) ++firsts_;
      if (first != pair) others_.prefetch(waiting_.emplace_back(first));
    }
    for (const Pair first : waiting_) others_.insert(first);
  }
  std::size_t count(const StateGraph& graph) const { return firsts_ + others_.count_outside(graph.states); }
  std::size_t memory() const { return others_.memory() + players.memory() + rests.memory(); }

 private:
  /// A state of two first halves stands for its positions. Those of any other are kept, as such a state.
  std::size_t firsts_ = 0;
  PairSet others_;
  std::vector<Pair> waiting_;
};

}  // namespace shadowbox
