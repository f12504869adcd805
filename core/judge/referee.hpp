#pragma once

#include "core/judge/board.hpp"

namespace shadowbox {

/// What happens to a scene's bodies after each tick, without the say of whatever moves them: their faults are
/// reported, and hazards, the pit, pickups, doors and goals act.
class Referee {
 public:
  /// `start` is how the run begins. Both must outlive it.
  Referee(Board& board, const FigureSnapshot& start);

  /// `spend` is told of the work as it goes, as `Board::take_work` counts it, and may throw.
  void report_faults(Keys keys, TickLog& log, const std::function<void(std::int64_t)>& spend);
  /// Stores the board in the state too. The log may be null.
  void let_parts_act(FigureSnapshot& state, TickLog* log);
  /// The board must agree with the state.
  bool goals_are_filled(const Snapshot& state);

 private:
  void touch_parts(FigureSnapshot& state, TickLog* log);
  void open_doors(FigureSnapshot& state, TickLog* log);
  void remove(BodyIndex body);

  Board& board_;
  Judge judge_;
};

}  // namespace shadowbox
