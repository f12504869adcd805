#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/world.hpp"

namespace shadowbox {

/// Where one body can get to, as the parts of the field that its bounding box covers on the way.
struct BodyReach {
  enum class Mark : std::uint8_t { unreached, reached, stuck };

  BodyIndex body = no_body;
  /// The side of a cell, in pixels. It is 1 but for large fields.
  std::int32_t cell = 1;
  Vec2 cells;
  /// Row by row. `stuck` is covered by the body at a position that is always a dead end, or that a pushable
  /// never leaves again.
  std::vector<Mark> marks;
};

/// Notes the positions that a search sees bodies in, and those that it sees them leave.
class ReachRecorder {
 public:
  /// The player and the first pushables are followed, up to this many in all.
  static constexpr std::size_t most_bodies = 24;

  explicit ReachRecorder(const World& world);

  void note_state(const State& state);
  void note_tick(const State& from, const State& to);
  /// For the player, or else for the pushables: whether that half of the state is only ever in dead ends.
  void note_fate(const State& state, bool of_player, bool is_dead);
  void add(const ReachRecorder& other);

  /// Only a search that saw every state knows where a body is stuck.
  std::vector<BodyReach> result(bool complete) const;

 private:
  struct Track {
    BodyIndex body = no_body;
    std::vector<std::uint8_t> flags;  // For each cell, about positions that put the body's top left in it.
  };

  std::uint8_t& flags_at(Track& track, const State& state) const;

  const World* world_;
  std::int32_t shift_ = 0;  // A cell's side is 2 to this power.
  Vec2 cells_;
  std::vector<Track> tracks_;
};

}  // namespace shadowbox
