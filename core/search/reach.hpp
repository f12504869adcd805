#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/run/snapshot.hpp"
#include "core/search/quick/positions.hpp"

namespace shadowbox {

/// Where one body can get to, as the parts of the field that its bounding box covers on the way.
struct BodyReach {
  /// `possible` was not seen, and is not ruled out either.
  enum class Mark : std::uint8_t { unreached, possible, reached, stuck };

  BodyIndex body = no_body;
  /// The side of a cell, in pixels. It is 1 but for large fields.
  std::int32_t cell = 1;
  Vec2 cells;
  /// Row by row. `stuck` is covered by the body at a position that is always a dead end, or that a pushable
  /// never leaves again.
  std::vector<Mark> marks;
  /// Whether it is proved never to cover what is `unreached`.
  bool is_proved = false;
};

/// Notes the positions that a search sees bodies in, and those that it sees them leave.
class ReachRecorder {
 public:
  /// The player and the first pushables are followed, up to this many in all.
  static constexpr std::size_t most_bodies = 24;

  explicit ReachRecorder(const World& world);

  // Each takes a `State` or a `Snapshot`.
  void note_state(const auto& state) {
    for (Track& track : tracks_) flags_at(track, place_of(track, state)) |= seen;
  }
  void note_tick(const auto& from, const auto& to) {
    for (Track& track : tracks_) {
      if (place_of(track, from) != place_of(track, to)) flags_at(track, place_of(track, from)) |= left;
    }
  }
  /// For the player, or else for the pushables: whether that half of the state is only ever in dead ends.
  void note_fate(const auto& state, bool of_player, bool is_dead) {
    for (Track& track : tracks_) {
      if ((track.body == world_->player()) == of_player)
        flags_at(track, place_of(track, state)) |= is_dead ? in_dead_end : in_play;
    }
  }
  /// The player is never anywhere else.
  void note_bounds(const Positions& positions);
  /// A position in a trap. A search that tells fates knows better.
  void note_stuck(Vec2 position) { flags_at(tracks_[0], position) |= in_trap; }
  void add(const ReachRecorder& other);

  bool empty() const {
    return !is_bounded_ && std::ranges::count(tracks_[0].flags, 0) == std::ssize(tracks_[0].flags);
  }
  /// Only a search that saw every state knows where a body is stuck.
  std::vector<BodyReach> result(bool complete) const;

 private:
  struct Track {
    BodyIndex body = no_body;
    std::vector<std::uint8_t> flags;  // For each cell, about positions that put the body's top left in it.
  };

  static constexpr std::uint8_t seen = 1;
  static constexpr std::uint8_t left = 2;
  static constexpr std::uint8_t in_dead_end = 4;
  static constexpr std::uint8_t in_play = 8;
  static constexpr std::uint8_t in_bounds = 16;
  static constexpr std::uint8_t in_trap = 32;

  Vec2 place_of(const Track& track, const State& state) const {
    return state.movers[world_->slot(track.body)].position;
  }
  static Vec2 place_of(const Track& track, const Snapshot& now) { return now.placed(track.body).position; }
  std::uint8_t& flags_at(Track& track, Vec2 position) const;

  const World* world_;
  std::int32_t shift_ = 0;  // A cell's side is 2 to this power.
  Vec2 cells_;
  bool is_bounded_ = false;
  std::vector<Track> tracks_;
};

}  // namespace shadowbox
