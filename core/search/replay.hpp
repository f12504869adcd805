// Plays keys from the start, in the whole world and with none of a search's shortcuts.
#pragma once

#include <stdexcept>

#include "core/run/simulation.hpp"
#include "core/search/findings.hpp"

namespace shadowbox {

/// Plays from the start, and says what happens. An error in a script is thrown with the keys up to it.
class Trial {
 public:
  explicit Trial(const Simulation& game) : game_(game.fresh()) {}
  /// Plays this very game, until it is released.
  explicit Trial(std::unique_ptr<Simulation> game) : game_(std::move(game)) {}
  std::unique_ptr<Simulation> release() { return std::move(game_); }

  void foresee(std::span<const Keys> keys) { game_->foresee(keys); }
  void restart();
  /// The tick's events, and whether it ends won.
  EventMask play(Keys keys);

  const Snapshot& now() const { return game_->now(); }
  bool is_over() const { return now().lost || now().won; }
  /// The work of all its runs.
  std::size_t ticks() const { return ticks_; }

 private:
  std::unique_ptr<Simulation> game_;
  TickLog log_;
  std::vector<Keys> played_;
  std::size_t ticks_ = 0;
};

/// What happens on the last of these ticks, with nothing left over from any other run.
EventMask play_afresh(const Simulation& game, const std::vector<Keys>& keys);

/// Keeps these keys in the findings, with each pickup that they take before the run is won or lost.
void add_pickup_keys(const Simulation& game, std::vector<Keys> keys, Findings& findings);

/// A search gave an example that does not do what it claims. That is a bug in the search.
struct FalseExample : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Plays the examples of one search again. It may be given the findings each time that they grow.
class ExampleReplay {
 public:
  explicit ExampleReplay(const Simulation& game)
      : game_(game), taken_(game.now().world->parts().pickups().size()) {}

  /// The first claim that its keys do not bear out, in words. Empty if there is none.
  std::string false_claim(const Findings& findings);
  /// Throws `FalseExample` if there is one.
  void confirm(const Findings& findings);

 private:
  const Simulation& game_;
  /// The keys for pickups that have been played, and by number what they took.
  std::vector<std::vector<Keys>> played_;
  std::vector<bool> taken_;
};

}  // namespace shadowbox
