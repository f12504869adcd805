#pragma once

#include <bit>
#include <deque>
#include <vector>

#include "core/search/successors.hpp"

namespace shadowbox {

/// How a breadth-first search came to each state, in two bytes a state: which key sets led from it to new
/// ones. States are numbered in the order found, so counting those bits gives each its parent.
class Lineage {
 public:
  /// For the next state in order, a bit for each key set.
  void add(std::uint16_t children) {
    children_.push_back(children);
    states_ += static_cast<std::size_t>(std::popcount(children));
  }

  std::size_t states() const { return states_; }
  std::size_t expanded() const { return children_.size(); }
  std::size_t memory() const { return children_.size() * sizeof(std::uint16_t) * 17 / 16; }

  std::vector<Keys> keys_to(std::size_t state) const {
    std::vector<Keys> keys;
    std::size_t first_child = states_;
    for (auto parent = children_.rbegin(); state != 0; ++parent) {
      first_child -= static_cast<std::size_t>(std::popcount(*parent));
      if (first_child > state) continue;
      unsigned sets = *parent;
      for (; state > first_child; --state) sets &= sets - 1;
      keys.push_back(keys_in(static_cast<KeySet>(std::countr_zero(sets))));
      state = static_cast<std::size_t>(children_.rend() - parent) - 1;
    }
    return {keys.rbegin(), keys.rend()};
  }

 private:
  std::deque<std::uint16_t> children_;
  std::size_t states_ = 1;
};

}  // namespace shadowbox
