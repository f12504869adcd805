// Plays keys from the start, in the whole world and with none of a search's shortcuts.
#pragma once

#include <stdexcept>

#include "core/run/ticker.hpp"
#include "core/search/findings.hpp"

namespace shadowbox {

/// Plays from the start, and says what happens. An error in a script is thrown with the keys up to it.
class Trial {
 public:
  explicit Trial(const World& world);

  void restart();
  /// The tick's events, and whether it ends won.
  EventMask play(Keys keys);

  const State& state() const { return state_; }
  bool has_won() const { return ticker_.has_won(world_, state_); }
  bool is_over() const { return state_.lost || has_won(); }
  /// The work of all its runs.
  std::size_t ticks() const { return ticks_; }

 private:
  const World& world_;
  State start_;
  State state_;
  Ticker ticker_{max_tick_work};
  TickLog log_;
  std::vector<Keys> played_;
  std::size_t ticks_ = 0;
};

/// What happens on the last of these ticks, with nothing left over from any other run.
EventMask play_afresh(const World& world, const std::vector<Keys>& keys);

/// Keeps these keys in the findings, with each pickup that they take before the run is won or lost.
void add_pickup_keys(const World& world, std::vector<Keys> keys, Findings& findings);

/// A search gave an example that does not do what it claims. That is a bug in the search.
struct FalseExample : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Plays the examples of one search again. It may be given the findings each time that they grow.
class ExampleReplay {
 public:
  explicit ExampleReplay(const World& world) : world_(world), taken_(world.parts().pickups().size()) {}

  /// The first claim that its keys do not bear out, in words. Empty if there is none.
  std::string false_claim(const Findings& findings);
  /// Throws `FalseExample` if there is one.
  void confirm(const Findings& findings);

 private:
  const World& world_;
  /// The keys for pickups that have been played, and by number what they took.
  std::vector<std::vector<Keys>> played_;
  std::vector<bool> taken_;
};

}  // namespace shadowbox
