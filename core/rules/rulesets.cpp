#include "core/rules/rulesets.hpp"

#include <array>

#include "core/sim/tick_context.hpp"

namespace shadowbox {
namespace {

/// Stands in for a script that has not been read.
class NoScript final : public Ruleset {
 public:
  NoScript() : Ruleset({.skips = true, .has_one_way_walls = true}) {}

  Result<void> check_playable(const World& world) const override {
    return Error{world.rules().script.path.empty()
                     ? R"(rules.script: the model is "script", and no script is named)"
                     : "rules.script: only the program plays scripts, since the library has no Lua"};
  }
  void tick(TickContext& context, Sweeper& /*sweeper*/, Keys /*keys*/) const override {
    if (context.has_limit()) throw RefusedTick(check_playable(context.world()).error().message);
  }
  std::span<const StateVariable> variables() const override { return {}; }
  KeySets steering(const World& /*world*/) const override { return straight_keys; }
  Rules usual_rules() const override { return {.model = Model::script, .step = 200, .tick_rate = 60}; }
  bool reads_one_key(const Rules& /*rules*/) const override { return false; }
};

const Ruleset& no_script() {
  static const NoScript ruleset;
  return ruleset;
}

}  // namespace

const Ruleset& ruleset_of(Model model) {
  static constexpr std::array rulesets{classic_ruleset, swept_ruleset, platformer_ruleset, no_script};
  return rulesets[static_cast<std::size_t>(model)]();
}

}  // namespace shadowbox
