#pragma once

#include <span>

#include "core/sim/keys.hpp"
#include "core/sim/records.hpp"
#include "core/sim/state_variable.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

class Sweeper;
class TickContext;

/// A built-in model of movement: its tick, its state, and the keys that are worth trying.
class Ruleset {
 public:
  Ruleset() = default;
  Ruleset(const Ruleset&) = delete;
  Ruleset& operator=(const Ruleset&) = delete;
  virtual ~Ruleset() = default;

  virtual void tick(TickContext& context, Sweeper& sweeper, Keys keys) const = 0;

  /// Two states that agree on these have one future. A search that lacked one would give a false proof.
  virtual std::span<const StateVariable> variables() const = 0;
  /// Gives one value to a variable wherever several have the same future.
  virtual void simplify(const World& /*world*/, State& /*state*/) const {}

  /// Whether two pushables that play alike and do not drift may change places, and the same keys still win.
  virtual bool twins_are_alike(const World& /*world*/) const { return false; }

  /// Above 0 if every mover is a square of this side that keeps to a grid of them, and a pushable moves only
  /// when the player pushes it, and it alone.
  virtual std::int32_t puzzle_cell(const World& /*world*/) const { return 0; }

  /// One key set for each way in which the player can be steered.
  virtual KeySets steering(const World& world) const = 0;
  /// Those with which to begin from a state. Any that is left out would change nothing, or act as another
  /// does.
  virtual KeySets worth_trying(const World& world, const State& /*state*/) const { return steering(world); }
  /// Those still due, after what the tick with a lower one has shown. The log has events if the model
  /// `can_fault`.
  virtual KeySets still_worth_trying(KeySets due, KeySet /*played*/, const World& /*world*/,
                                     const State& /*after*/, const TickLog& /*log*/) const {
    return due;
  }

  /// Whether only the first of several keys counts.
  virtual bool reads_one_key(const Rules& rules) const = 0;
};

/// Null unless the model is built in. They are in `core/rules`.
const Ruleset* ruleset_of(Model model);

}  // namespace shadowbox
