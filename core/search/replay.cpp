#include "core/search/replay.hpp"

#include <fmt/format.h>
#include <bit>

#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {
namespace {

RefusedTick refused_with(const RefusedTick& refused, const World& world, std::span<const Keys> keys) {
  if (!is_scripted(world.rules())) return refused;
  RefusedTick with(
      fmt::format("{} (on tick {} of the keys \"{}\")", refused.what(), keys.size(), key_script(keys)),
      refused.where);
  with.keys.assign(keys.begin(), keys.end());
  return with;
}

/// Marks the pickups that these keys take, up to a win and short of a loss.
void mark_pickups_taken(const World& world, std::span<const Keys> keys, std::vector<bool>& taken) {
  Trial trial(world);
  std::vector<std::uint64_t> marked;
  for (std::size_t tick = 0; !trial.state().lost; trial.play(keys[tick++])) {
    if (marked != trial.state().taken) {
      marked = trial.state().taken;
      for (std::uint32_t pickup = 0; pickup < taken.size(); ++pickup)
        taken[pickup] = taken[pickup] || trial.state().is_taken(pickup);
    }
    if (tick == keys.size() || trial.has_won()) return;
  }
}

/// It happens on the last tick, and for a shortest example on no earlier one.
bool does_as_claimed(const World& world, const Example& example) {
  Trial trial(world);
  bool happens = example.kind == EventKind::win && trial.has_won();
  for (const Keys keys : example.keys) {
    if (happens && example.shortest) return false;
    happens = (trial.play(keys) & mask_of(example.kind)) != 0;
  }
  return happens;
}

/// The run is neither won nor lost on the way there, nor by holding each key set in turn afterwards.
bool does_as_claimed(const World& world, const DeadEnd& dead_end) {
  constexpr std::size_t ticks_held = 16;
  std::vector<Keys> keys = dead_end.keys;
  for (KeySets sets = world.ruleset().steering(world); sets != 0; sets &= sets - 1)
    keys.insert(keys.end(), ticks_held, keys_in(static_cast<KeySet>(std::countr_zero(sets))));
  Trial trial(world);
  for (const Keys held : keys) {
    if (trial.is_over()) return false;
    trial.play(held);
  }
  return !trial.is_over() && dead_end.last_chance < dead_end.keys.size();
}

}  // namespace

Trial::Trial(const World& world) : world_(world), start_(world.start()) { restart(); }

void Trial::restart() {
  // A script's caches must start again too, and what cannot be saved always does.
  if (const ScriptCaveats caveats = std::exchange(log_.caveats, {});
      caveats.caches != nullptr || caveats.unsaved != nullptr) {
    ticker_ = Ticker(max_tick_work);
    ticks_ += 100 + world_.scene().bodies.size();
  }
  played_.clear();
  state_ = start_;
  ticker_.take_positions(world_, state_);
}

EventMask Trial::play(Keys keys) {
  ++ticks_;
  played_.push_back(keys);
  try {
    ticker_.tick_on(world_, state_, keys, &log_);
  } catch (const RefusedTick& refused) {
    throw refused_with(refused, world_, played_);
  }
  EventMask events = has_won() ? mask_of(EventKind::win) : 0;
  for (const Event& event : log_.events) events |= mask_of(event.kind);
  return events;
}

EventMask play_afresh(const World& world, const std::vector<Keys>& keys) {
  Trial trial(world);
  EventMask events = trial.has_won() ? mask_of(EventKind::win) : 0;
  for (const Keys held : keys) events = trial.play(held);
  return events;
}

void add_pickup_keys(const World& world, std::vector<Keys> keys, Findings& findings) {
  mark_pickups_taken(world, keys, findings.reached);
  findings.pickup_keys.push_back(std::move(keys));
}

std::string ExampleReplay::false_claim(const Findings& findings) {
  const auto claim = [](std::string_view what, std::span<const Keys> keys) {
    return fmt::format("the keys \"{}\" lead to {}", key_script(keys), what);
  };
  for (const Example& fault : findings.faults) {
    if (!does_as_claimed(world_, fault))
      return claim(fmt::format("the event \"{}\"", name_of(fault.kind)), fault.keys);
  }
  if (findings.win && !does_as_claimed(world_, *findings.win)) return claim("a win", findings.win->keys);
  if (findings.dead_end && !does_as_claimed(world_, *findings.dead_end))
    return claim("a dead end", findings.dead_end->keys);
  for (const std::vector<Keys>& keys : findings.pickup_keys) {
    if (std::ranges::find(played_, keys) == played_.end())
      mark_pickups_taken(world_, played_.emplace_back(keys), taken_);
  }
  for (std::size_t pickup = 0; pickup < findings.reached.size(); ++pickup) {
    if (findings.reached[pickup] && !taken_[pickup])
      return "its keys take " + in_quotes(world_.body(world_.parts().pickups()[pickup]).name);
  }
  return "";
}

void ExampleReplay::confirm(const Findings& findings) {
  const std::string claim = false_claim(findings);
  if (claim.empty()) return;
  throw FalseExample(
      fmt::format("internal error: the search found that {}, but played from the start they do not. This is "
                  "a bug in Shadowbox; please report it with the scene",
                  claim));
}

}  // namespace shadowbox
