#pragma once

#include <shadowbox/game.hpp>
#include <vector>

#include "core/sim/ticker.hpp"

namespace shadowbox {

/// Works out a game's last contacts and events when they are asked for, so that a game which never asks pays
/// next to nothing. It keeps a state from a few ticks ago, and plays those again.
class TickTeller {
 public:
  explicit TickTeller(const World& world);

  /// Before each tick.
  void expect(const State& state, Keys keys) {
    if (!in_step_ || pending_.size() == longest_lag_) start_from(state);
    pending_.push_back(keys);
  }
  /// After the state has been changed by anything but a tick.
  void lose_track() { in_step_ = false; }

  /// Before reading either list.
  void catch_up(const World& world);
  const std::vector<Contact>& contacts() const { return contacts_; }
  const std::vector<GameEvent>& events() const { return events_; }

 private:
  void start_from(const State& state);

  std::size_t longest_lag_;
  State behind_;
  std::vector<Keys> pending_;
  bool in_step_ = false;
  bool has_positions_ = false;
  Ticker ticker_;
  TickLog log_;
  std::vector<Contact> contacts_;
  std::vector<GameEvent> events_;
};

}  // namespace shadowbox
