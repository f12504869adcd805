#pragma once

#include <functional>

#include "core/sim/ruleset.hpp"
#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// A mistake that a ruleset might make in what it tells a search. What is not given stays right.
struct Mistake {
  std::string_view name;
  /// Changes the keys by something that the search does not know is read.
  std::function<Keys(const State&, Keys)> reads;
  /// Simplifies a state further than is right.
  std::function<void(const World&, State&)> merges;
  /// The key sets that are never tried.
  std::function<KeySets(const World&)> skips;
  /// In place of `still_worth_trying`.
  std::function<KeySets(KeySets due, KeySet played, const State& after)> still_tries;
  bool has_twins_always = false;
  /// Above 0, the side of a cell in a puzzle, whatever the rules are.
  std::int32_t puzzle_cell = 0;
};

/// A built-in model with a mistake.
class MistakenRules final : public Ruleset {
 public:
  MistakenRules(Model model, Mistake mistake) : real_(*ruleset_of(model)), mistake_(std::move(mistake)) {}

  void tick(TickContext& context, Sweeper& sweeper, Keys keys) const override {
    real_.tick(context, sweeper, mistake_.reads ? mistake_.reads(context.state(), keys) : keys);
  }
  std::span<const StateVariable> variables() const override { return real_.variables(); }
  void simplify(const World& world, State& state) const override {
    real_.simplify(world, state);
    if (mistake_.merges) mistake_.merges(world, state);
  }
  bool twins_are_alike(const World& world) const override {
    return mistake_.has_twins_always || real_.twins_are_alike(world);
  }
  std::int32_t puzzle_cell(const World& world) const override {
    return mistake_.puzzle_cell > 0 ? mistake_.puzzle_cell : real_.puzzle_cell(world);
  }
  KeySets steering(const World& world) const override { return real_.steering(world); }
  KeySets worth_trying(const World& world, const State& state) const override {
    return real_.worth_trying(world, state) & ~(mistake_.skips ? mistake_.skips(world) : 0);
  }
  KeySets still_worth_trying(KeySets due, KeySet played, const World& world, const State& after,
                             const TickLog& log) const override {
    return mistake_.still_tries ? mistake_.still_tries(due, played, after)
                                : real_.still_worth_trying(due, played, world, after, log);
  }

  bool reads_one_key(const Rules& rules) const override { return real_.reads_one_key(rules); }

 private:
  const Ruleset& real_;
  Mistake mistake_;
};

}  // namespace shadowbox
