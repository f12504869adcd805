#pragma once

#include <array>

#include "core/judge/judge.hpp"

namespace shadowbox {

/// Finds the moves that are far longer than a body's moves before and after them. It takes a source that says
/// which moves are on purpose, and knows of each only a tick late.
class TeleportWatch {
 public:
  struct Teleport {
    std::int64_t tick = 0;
    /// It must stay where it is in memory.
    const JudgedBody* body = nullptr;
    Rect where;
    double distance = 0;
    /// The length of its move before.
    double earlier = 0;
    /// For its source to fill in.
    std::string cause;
  };

  /// Goes on to a later tick, whose bodies have made their moves. Returns the teleports of the one before.
  std::vector<Teleport> begin(std::int64_t tick);
  /// Once for each body that has changed. If the move may be a teleport, returns that.
  Teleport* follow(const JudgedBody& body);
  /// Forgets every move, as if the run began with this tick.
  void go_back_to(std::int64_t tick);

 private:
  struct Stride {
    double length = 0;
    /// As `count_`.
    std::size_t tick = 0;
  };

  /// This tick, and the three before it that were seen.
  std::array<std::int64_t, 4> ticks_{-1, -1, -1, -1};
  std::size_t count_ = 0;
  /// By body.
  std::vector<Stride> strides_;
  std::vector<Teleport> suspects_;
};

}  // namespace shadowbox
