#include "core/search/replay.hpp"

#include <fmt/format.h>
#include <bit>

#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

/// A script's error is of little use without the keys that lead to it.
RefusedTick refused_with(const RefusedTick& refused, std::span<const Keys> keys) {
  if (!refused.where) return refused;
  RefusedTick with(
      fmt::format("{} (on tick {} of the keys \"{}\")", refused.what(), keys.size(), key_script(keys)),
      refused.where);
  with.keys.assign(keys.begin(), keys.end());
  return with;
}

/// Marks the pickups that these keys take, up to a win and short of a loss.
void mark_pickups_taken(const Simulation& game, std::span<const Keys> keys, std::vector<bool>& taken) {
  Trial trial(game);
  const std::vector<BodyIndex>& pickups = game.now().world->parts().pickups();
  std::optional<std::size_t> count;
  for (std::size_t tick = 0; !trial.now().lost; trial.play(keys[tick++])) {
    // A script may bring one back as it takes another.
    const bool may_differ = std::exchange(count, trial.now().pickups_taken()) != count ||
                            !trial.now().world->traits().is_built_in;
    for (std::size_t pickup = 0; may_differ && pickup < taken.size(); ++pickup)
      taken[pickup] = taken[pickup] || trial.now().is_gone(pickups[pickup]);
    if (tick == keys.size() || trial.now().won) return;
  }
}

/// It happens on the last tick, and for a shortest example on no earlier one.
bool does_as_claimed(const Simulation& game, const Example& example) {
  Trial trial(game);
  bool happens = example.kind == EventKind::win && trial.now().won;
  for (const Keys keys : example.keys) {
    if (happens && example.shortest) return false;
    happens = (trial.play(keys) & mask_of(example.kind)) != 0;
  }
  return happens;
}

/// The run is neither won nor lost on the way there, nor by holding each key set in turn afterwards.
bool does_as_claimed(const Simulation& game, const DeadEnd& dead_end) {
  constexpr std::size_t ticks_held = 16;
  std::vector<Keys> keys = dead_end.keys;
  for (KeySets sets = game.likely_keys(max_coordinate); sets != 0; sets &= sets - 1)
    keys.insert(keys.end(), ticks_held, keys_in(static_cast<KeySet>(std::countr_zero(sets))));
  Trial trial(game);
  for (const Keys held : keys) {
    if (trial.is_over()) return false;
    trial.play(held);
  }
  return !trial.is_over() && dead_end.last_chance < dead_end.keys.size();
}

}  // namespace

void Trial::restart() {
  // A script that has either must be run again from its first line.
  if (const Caveats caveats = game_->caveats(); caveats.caches != nullptr || caveats.unsaved != nullptr)
    ticks_ += 100 + now().world->scene().bodies.size();
  played_.clear();
  game_->start();
}

EventMask Trial::play(Keys keys) {
  ++ticks_;
  played_.push_back(keys);
  try {
    game_->step(keys, &log_);
  } catch (const RefusedTick& refused) {
    throw refused_with(refused, played_);
  }
  EventMask events = now().won ? mask_of(EventKind::win) : 0;
  for (const Event& event : log_.events) events |= mask_of(event.kind);
  return events;
}

EventMask play_afresh(const Simulation& game, const std::vector<Keys>& keys) {
  Trial trial(game);
  EventMask events = trial.now().won ? mask_of(EventKind::win) : 0;
  for (const Keys held : keys) events = trial.play(held);
  return events;
}

void add_pickup_keys(const Simulation& game, std::vector<Keys> keys, Findings& findings) {
  mark_pickups_taken(game, keys, findings.reached);
  findings.pickup_keys.push_back(std::move(keys));
}

std::string ExampleReplay::false_claim(const Findings& findings) {
  const auto claim = [](std::string_view what, std::span<const Keys> keys) {
    return fmt::format("the keys \"{}\" lead to {}", key_script(keys), what);
  };
  for (const Example& fault : findings.faults) {
    if (!does_as_claimed(game_, fault))
      return claim(fmt::format("the event \"{}\"", name_of(fault.kind)), fault.keys);
  }
  if (findings.win && !does_as_claimed(game_, *findings.win)) return claim("a win", findings.win->keys);
  if (findings.dead_end && !does_as_claimed(game_, *findings.dead_end))
    return claim("a dead end", findings.dead_end->keys);
  for (const Trap& trap : findings.traps.value_or(std::vector<Trap>{})) {
    Trial trial(game_);
    for (const Keys keys : trap.keys) trial.play(keys);
    if (trial.now().placed(trial.now().world->player()).position != trap.position ||
        (trap.is_proved && !does_as_claimed(game_, DeadEnd{trap.keys, trap.last_outside})))
      return claim("a trap", trap.keys);
  }

  for (const std::vector<Keys>& keys : findings.pickup_keys) {
    if (std::ranges::find(played_, keys) == played_.end())
      mark_pickups_taken(game_, played_.emplace_back(keys), taken_);
  }
  const World& world = *game_.now().world;
  for (std::size_t pickup = 0; pickup < findings.reached.size(); ++pickup) {
    if (findings.reached[pickup] && !taken_[pickup])
      return "its keys take " + in_quotes(world.body(world.parts().pickups()[pickup]).name);
  }
  return "";
}

void ExampleReplay::confirm(const Findings& findings) {
  const bool takes_what_is_ruled_out = std::ranges::any_of(
      findings.ruled_out, [&](const auto& pickup) { return findings.reached[pickup.first]; });
  if (takes_what_is_ruled_out || (findings.win && findings.has_no_win) ||
      (findings.dead_end && findings.has_no_dead_end))
    throw FalseExample(
        "internal error: one search found keys for what another ruled out. This is a bug in Shadowbox; "
        "please report it with the scene");
  const std::string claim = false_claim(findings);
  if (claim.empty()) return;
  throw FalseExample(
      fmt::format("internal error: the search found that {}, but played from the start they do not. This is "
                  "a bug in Shadowbox; please report it with the scene",
                  claim));
}

}  // namespace shadowbox
