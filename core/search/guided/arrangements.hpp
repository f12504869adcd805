#pragma once

#include <cstdint>
#include <vector>

#include "core/search/states/code_set.hpp"
#include "core/sim/keys.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// A coarse view of a world's states, in which those that are much alike have one hash. It serves searches
/// that prove nothing.
class Arrangements {
 public:
  /// Places within `cell` pixels may count as one.
  Arrangements(const World& world, std::int32_t cell);

  Word of(const State& state) const;
  Word place(const State& state, std::uint32_t slot) const;
  /// With how fast it rises, and whether it can jump.
  Word player_place(const State& state) const;

  /// The slots of the pushables whose places count.
  const std::vector<std::uint32_t>& followed() const { return followed_; }
  /// Where there are ladders, Up and Down are of little use away from them, and never together.
  KeySets likely_keys(const State& state) const;

 private:
  const World& world_;
  std::int32_t cell_;
  std::vector<std::uint32_t> followed_;
  /// Of each team.
  std::vector<Box> envelopes_;
  /// As `State::taken`: the pickups that something needs.
  std::vector<Word> needed_;
};

}  // namespace shadowbox
