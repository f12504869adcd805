#include "core/search/scripts/kept_tests.hpp"

#include <random>

#include "core/run/narration.hpp"
#include "core/search/states/code_set.hpp"
#include "core/search/successors.hpp"

namespace shadowbox {
namespace {

using Weights = std::map<std::string, std::uint64_t>;

class KeptTester {
 public:
  KeptTester(const World& world, const StateStore& states, const std::deque<std::uint32_t>& outcomes,
             const Kept& kept, const Budget& budget)
      : world_(world),
        states_(states),
        outcomes_(outcomes),
        kept_(kept),
        budget_(budget),
        successors_(world, true) {}

  KeptVerdict run() {
    try {
      play_backward();
      play_games();
    } catch (const RefusedTick&) {
      // The search played the same tick without an error.
      verdict_.harm = hidden_state_text(kept_);
    }
    return verdict_;
  }

 private:
  bool goes_on(std::size_t done, std::size_t all) {
    verdict_.was_interrupted = !budget_.goes_on(
        {Method::testing_index, done, 0, static_cast<double>(done) / static_cast<double>(all)});
    if (kept_.unsaved != nullptr) verdict_.harm = hidden_state_text(kept_);
    return !verdict_.was_interrupted && verdict_.harm.empty();
  }

  void learn(const TickLog& log) {
    if (log.kept.unsaved != nullptr) kept_.unsaved = log.kept.unsaved;
  }

  /// A switch that the search threw early is now thrown late.
  void play_backward() {
    // Weighing costs by all that is kept, which follows the scene.
    const std::size_t weighings = std::max<std::size_t>(200'000 / (world_.scene().bodies.size() + 10), 4);
    const std::size_t spacing = outcomes_.size() / weighings + 1;
    std::vector<KeySet> sets;
    State state;
    for (std::size_t done = 0; done < outcomes_.size() && goes_on(done, outcomes_.size()); ++done) {
      const auto number = static_cast<std::uint32_t>(outcomes_.size() - 1 - done);
      states_.get(number, state);
      std::uint32_t hash = 0;
      sets.clear();
      successors_.each(state, [&](KeySet keys, const State& next, const TickLog& log) {
        hash = with_outcome(hash, keys, next, log);
        sets.push_back(keys);
        learn(log);
      });
      if (hash != outcomes_[number]) verdict_.harm = hidden_state_text(kept_);
      if (number % spacing != 0) continue;
      for (std::size_t i = 0; i < sets.size(); ++i) {
        if (spacing == 1 || i == number / spacing % sets.size()) repeat(state, sets[i]);
      }
    }
  }

  /// An index is the same after the same tick. A counter is not, however far off its effect may be.
  void repeat(const State& state, KeySet keys) {
    std::array<Weights, 2> weights;
    for (Weights* taken : {static_cast<Weights*>(nullptr), &weights[0], &weights[1]}) {
      State next = state;
      log_.weights = taken;
      repeater_.tick(world_, next, keys_in(keys), &log_);
    }
    log_.weights = nullptr;
    for (const auto& [name, weight] : weights[1]) {
      if (weights[0][name] != weight)
        verdict_.harm = hidden_state_text({.unsaved = name.empty() ? kept_.index : &name});
    }
  }

  /// Each is a run as a user would have it, in which no state is ever restored.
  void play_games() {
    constexpr std::size_t all_ticks = 20'000;
    std::mt19937_64 random(1);
    std::vector<KeySet> sets;
    for (std::size_t ticks = 0; ticks < all_ticks; ticks += world_.scene().bodies.size() / 2 + 20) {
      Ticker ticker{max_tick_work};
      State state = world_.start();
      std::uint64_t pick = 0;
      for (std::size_t rest = std::size_t{16} << random() % 8; rest > 0 && !state.lost; --rest) {
        if (!goes_on(std::min(++ticks, all_ticks), all_ticks)) return;
        if (random() % 8 == 0) pick = random();
        const auto from = states_.find(state);
        if (!from || *from >= outcomes_.size()) break;
        std::uint32_t all = 0;
        std::vector<std::uint32_t> expected;
        sets.clear();
        successors_.each(state, [&](KeySet keys, const State& next, const TickLog& log) {
          expected.push_back(with_outcome(0, keys, next, log));
          all = with_outcome(all, keys, next, log);
          sets.push_back(keys);
        });
        const KeySet keys = sets[pick % sets.size()];
        ticker.tick(world_, state, keys_in(keys), &log_);
        learn(log_);
        if (with_outcome(0, keys, state, log_) != expected[pick % sets.size()] || all != outcomes_[*from])
          verdict_.harm = hidden_state_text(kept_);
      }
    }
    goes_on(all_ticks, all_ticks);
  }

  const World& world_;
  const StateStore& states_;
  const std::deque<std::uint32_t>& outcomes_;
  Kept kept_;
  const Budget& budget_;
  Successors successors_;
  Ticker repeater_{max_tick_work};
  TickLog log_;
  KeptVerdict verdict_;
};

}  // namespace

std::uint32_t with_outcome(std::uint32_t hash, KeySet keys, const State& next, const TickLog& log) {
  EventMask faults = 0;
  for (const Event& event : log.events) faults |= mask_of(event.kind) & fault_mask;
  return static_cast<std::uint32_t>(
      mixed(mixed(state_hash(next), std::uint64_t{hash} << 8U | keys), faults) >> 32U);
}

KeptVerdict test_what_is_kept(const World& world, const StateStore& states,
                              const std::deque<std::uint32_t>& outcomes, const Kept& kept,
                              const Budget& budget) {
  return KeptTester(world, states, outcomes, kept, budget).run();
}

}  // namespace shadowbox
