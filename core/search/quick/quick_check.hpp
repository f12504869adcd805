#pragma once

#include "core/search/level_size.hpp"
#include "core/search/quick/coarse_map.hpp"
#include "core/search/quick/envelope.hpp"

namespace shadowbox {

/// The answers about a level of the built-in rules that need no search of all its states. Each step adds to
/// the findings what they lack, and does its work only once. The work is counted in ticks and not in time.
class QuickCheck {
 public:
  /// All must outlive it. `tell` is called when the findings have grown.
  QuickCheck(const Simulation& game, const Budget& budget, Findings& known, ReachRecorder* reach,
             std::function<void()> tell);

  /// What the envelope rules out, with the reasons.
  void bound();
  /// That, and what a first coarse map finds.
  void map();
  /// Those, and the traps or the proof that there are none.
  void look_for_traps();
  /// All those, and then finer maps and the guided searches for a win and pickups that are still not known.
  /// The effort is from 1, which suits a quick check, to 10.
  void persist(std::size_t effort);

  /// How the level opens out, by the first map.
  const Spread& spread() const { return spread_; }

 private:
  bool wants_win() const { return !known_.solvable(); }
  std::size_t ticks(std::size_t wanted) const;
  /// The first is kept.
  void run_map(CoarseMap::Grain grain, std::size_t most_ticks, bool to_the_end);
  void take_win(std::vector<Keys> keys);
  void take_traps(std::vector<Trap> traps);

  const Simulation& game_;
  const World& world_;
  const Budget& budget_;
  Findings& known_;
  ReachRecorder* reach_;
  std::function<void()> tell_;
  Terrains terrains_;
  std::optional<Envelope> envelope_;
  std::optional<CoarseMap> map_;
  Spread spread_;
  std::int32_t cell_;
  bool is_bounded_ = false;
  bool has_sought_traps_ = false;
  std::size_t effort_ = 0;
};

}  // namespace shadowbox
