#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/run/simulation.hpp"
#include "core/search/code_set.hpp"

namespace shadowbox {

/// A coarse view of a game's states, in which those that are much alike have one hash. It serves searches
/// that prove nothing.
class Arrangements {
 public:
  /// Places within `cell` pixels may count as one.
  Arrangements(const World& world, std::int32_t cell);

  Word of(const Simulation& game) const;
  Word place(const Snapshot& now, BodyIndex body) const;
  /// With its situation.
  Word player_place(const Simulation& game) const;

  /// The pushables whose places count.
  const std::vector<BodyIndex>& followed() const { return followed_; }
  std::int32_t cell() const { return cell_; }

 private:
  std::int32_t cell_;
  BodyIndex player_;
  std::vector<BodyIndex> followed_;
};

/// The keys of states, by number, and the memory that they take.
class KeyList {
 public:
  void put(std::size_t number, Simulation& game) {
    if (number == keys_.size()) keys_.emplace_back();
    bytes_ -= keys_[number].size();
    game.save_key(keys_[number]);
    bytes_ += keys_[number].size();
  }
  const std::string& operator[](std::size_t number) const { return keys_[number]; }
  std::size_t memory() const { return keys_.size() * sizeof(std::string) + bytes_ * 2; }

 private:
  std::deque<std::string> keys_;
  std::size_t bytes_ = 0;
};

}  // namespace shadowbox
