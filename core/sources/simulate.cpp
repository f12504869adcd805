#include "core/run/replayed_simulation.hpp"
#include "core/sources/built_in/built_in_game.hpp"

namespace shadowbox {
namespace {

/// A scene whose script has not been named, or not been read. It can only be looked at.
class UnreadScript final : public ReplayedSimulation {
 public:
  explicit UnreadScript(std::shared_ptr<const World> world)
      : now_(std::move(world)),
        failure_(now_.world->rules().script.path.empty()
                     ? R"(rules.script: the model is "script", and no script is named)"
                     : "rules.script: the script has not been read") {}

  std::unique_ptr<Simulation> fresh() const override { return std::make_unique<UnreadScript>(now_.world); }
  Abilities abilities() const override { return {.can_be_steered = true, .can_be_edited = true}; }
  const RefusedTick* start_failure() const override { return &failure_; }
  const Snapshot& now() const override { return now_; }

 private:
  void begin() override {}
  void play(Keys /*keys*/, TickLog* /*log*/) override { throw RefusedTick(failure_); }

  PixelSnapshot now_;
  RefusedTick failure_;
};

}  // namespace

std::unique_ptr<Simulation> simulate(std::shared_ptr<const World> world) {
  if (world->traits().is_built_in) return std::make_unique<BuiltInGame>(std::move(world));
  if (const auto code = world->rules().script.code) return code->simulate(std::move(world));
  return std::make_unique<UnreadScript>(std::move(world));
}

}  // namespace shadowbox
