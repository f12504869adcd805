#pragma once

#include <bit>
#include <deque>
#include <vector>

#include "core/search/exact/successors.hpp"

namespace shadowbox {

/// How a breadth-first search came to each state, in two bytes a state, or four where jump is a key of its
/// own: which key sets led from it to new ones. States are numbered in the order found, so counting those
/// bits gives each its parent.
class Lineage {
 public:
  explicit Lineage(bool wide) : wide_(wide) {}

  /// For the next state in order.
  void add(KeySets children) {
    children_.push_back(static_cast<std::uint16_t>(children));
    if (wide_) with_jump_.push_back(static_cast<std::uint16_t>(children >> arrow_sets));
    states_ += static_cast<std::size_t>(std::popcount(children));
  }

  std::size_t states() const { return states_; }
  std::size_t expanded() const { return children_.size(); }
  std::size_t memory() const {
    return (children_.size() + with_jump_.size()) * sizeof(std::uint16_t) * 17 / 16;
  }

  std::vector<Keys> keys_to(std::size_t state) const {
    std::vector<Keys> keys;
    std::size_t first_child = states_;
    for (std::size_t parent = expanded(); state != 0;) {
      --parent;
      KeySets sets = children_[parent] | (wide_ ? KeySets{with_jump_[parent]} << arrow_sets : 0);
      first_child -= static_cast<std::size_t>(std::popcount(sets));
      if (first_child > state) continue;
      for (; state > first_child; --state) sets &= sets - 1;
      keys.push_back(keys_in(static_cast<KeySet>(std::countr_zero(sets))));
      state = parent;
    }
    return {keys.rbegin(), keys.rend()};
  }

 private:
  bool wide_;
  std::deque<std::uint16_t> children_;
  std::deque<std::uint16_t> with_jump_;
  std::size_t states_ = 1;
};

}  // namespace shadowbox
