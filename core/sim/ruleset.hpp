#pragma once

#include <cstdlib>
#include <span>

#include "core/sim/keys.hpp"
#include "core/sim/records.hpp"
#include "core/sim/state_variable.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

class Sweeper;
class TickContext;

/// A model of movement: its tick, its state, and the keys that are worth trying. Everything else asks this
/// what a model does, and never which model it is.
class Ruleset {
 public:
  struct Traits {
    /// It moves first and tests afterwards, so it can have faults. It follows no paths, and reads no
    /// rule of the controller or of balls.
    bool skips = false;
    bool has_one_way_walls = false;
    /// It is seen from the side, with gravity, and up jumps.
    bool jumps = false;
    /// Any body may move, by fractions, and change its size. `State::figures` says where they are.
    bool fractional = false;
    /// It is a user's code: it keeps `State::memory`, declares no variables, and does its own touching.
    bool scripted = false;
  };

  explicit Ruleset(Traits its_traits) : traits(its_traits) {}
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
  /// `skips`.
  virtual KeySets still_worth_trying(KeySets due, KeySet /*played*/, const World& /*world*/,
                                     const State& /*after*/, const TickLog& /*log*/) const {
    return due;
  }

  virtual Result<void> check_playable(const World& /*world*/) const { return {}; }
  /// The line of a script that is why it is not.
  virtual std::shared_ptr<const Telling> fails_at(const World& /*world*/) const { return nullptr; }
  /// Adds its own part to the state at the start.
  virtual void begin(const World& /*world*/, State& /*state*/) const {}
  /// Whether it can declare a win or a loss, whatever the bodies are.
  virtual bool may_win() const { return false; }
  virtual bool may_lose() const { return false; }

  /// Only if it is `fractional`.
  virtual const Figure& first_figure(BodyIndex /*body*/) const { std::abort(); }
  /// Those in `State::memory` that are worth plotting beside this body, by name.
  virtual std::vector<std::pair<std::string, double>> numbers(const World& /*world*/, const State& /*state*/,
                                                              BodyIndex /*body*/) const {
    return {};
  }
  /// What a view of the whole should show.
  virtual Rect extent(const World& world) const { return to_rect(world.field()); }

  /// What a new scene starts with.
  virtual Rules usual_rules() const = 0;
  /// The speed that the player really moves at.
  virtual FineSpeed step(const Rules& rules) const { return step_of(rules); }
  /// Whether only the first of several keys counts.
  virtual bool reads_one_key(const Rules& rules) const = 0;

  const Traits traits;
};

/// They are in `core/rules`.
const Ruleset& ruleset_of(Model model);

}  // namespace shadowbox
