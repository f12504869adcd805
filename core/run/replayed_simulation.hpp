#pragma once

#include "core/run/simulation.hpp"

namespace shadowbox {

/// A game that can only start and step. Its saved state is the keys so far, which it loads by playing them
/// again.
class ReplayedSimulation : public Simulation {
 public:
  void start() final {
    played_.clear();
    is_sound_ = true;
    begin();
  }
  void step(Keys keys, TickLog* log) final {
    const bool was_sound = std::exchange(is_sound_, false);
    play(keys, log);
    played_ += static_cast<char>(key_set_of(keys));
    is_sound_ = was_sound;
  }
  void save(std::string& bytes) const final { bytes = played_; }
  void load(std::string_view bytes) final {
    if (!is_sound_ || !bytes.starts_with(played_)) start();
    for (const char set : bytes.substr(played_.size())) step(keys_in(static_cast<KeySet>(set)), nullptr);
  }

 private:
  virtual void begin() = 0;
  virtual void play(Keys keys, TickLog* log) = 0;

  /// A `KeySet` for each tick.
  std::string played_;
  /// No tick has failed since the start.
  bool is_sound_ = true;
};

}  // namespace shadowbox
