#pragma once

#include <cstring>
#include <functional>

#include "core/run/run.hpp"
#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// What limits the answers about a game. The texts last as long as its world.
struct Caveats {
  /// Something that it has changed and that cannot be saved, such as "a coroutine in intro". Nothing can be
  /// proved.
  const std::string* unsaved = nullptr;
  /// The tables that a script gave to `game.cache`, which are taken on trust.
  const std::string* caches = nullptr;
};

/// Hashes of what tells a state from others in which the movers are at much the same places.
struct Situation {
  /// Such as how fast the player rises, and whether it can jump.
  std::uint64_t player = 0;
  /// Roughly how fast it goes along the ground, where speed takes time to gather.
  std::uint64_t pace = 0;
  /// Such as where the lifts near it are.
  std::uint64_t nearby = 0;
  /// Which of the pickups that something needs are taken, and how many that is.
  std::uint64_t needed = 0;
  std::size_t needed_count = 0;
};

/// Thrown by `Simulation::load` when playing a state's keys again has led somewhere else.
struct Unrepeated : RefusedTick {
  explicit Unrepeated(std::vector<Keys> played) : RefusedTick("the game is not deterministic") {
    keys = std::move(played);
  }
};

/// The keys of the states that a breadth-first search has found, in its order.
struct FoundStates {
  std::size_t count = 0;
  std::function<std::string(std::size_t)> key;
};

/// A game that can be played a tick at a time, by one thread. The timeline and the general searches need no
/// more.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// Another of the same game, at its start. Threads may ask at the same time.
  virtual std::unique_ptr<Simulation> fresh() const = 0;
  virtual Abilities abilities() const = 0;
  /// Why it cannot be played at all, or null. It still shows its bodies.
  virtual const RefusedTick* start_failure() const { return nullptr; }

  /// It changes with the simulation, and its `tick` is not kept.
  virtual const Snapshot& now() const = 0;
  /// Goes back to the start, with nothing left of any run.
  virtual void start() = 0;
  /// Plays a tick. A log, if given, is cleared first. After it throws `RefusedTick`, start it or load a
  /// state.
  virtual void step(Keys keys, TickLog* log) = 0;
  /// Replaces the bytes with its state, which any simulation of the same game can load. One that cannot do
  /// that is a `ReplayedSimulation`.
  virtual void save(std::string& bytes) const = 0;
  virtual void load(std::string_view bytes) = 0;
  /// If it `can_be_edited`: goes on from a snapshot of the scene as it was before an edit. Its own is as it
  /// is after.
  virtual void go_on_from(const Snapshot& /*old*/, const RunEdit& /*edit*/) {}
  virtual Caveats caveats() const { return {}; }

  // The rest lets a search do less work.

  /// Says which keys the next steps will have, so that a game in another process can play ahead. Until they
  /// are played, it may only be started or loaded instead.
  virtual void foresee(std::span<const Keys> /*keys*/) {}
  /// How many ticks all its loads have had to play again.
  virtual std::size_t ticks_replayed() const { return 0; }

  /// As `save`, less what only shows. States with one key have one future. A key is a run of `put_part`s, and
  /// a search keeps each different part once.
  virtual void save_key(std::string& key);
  virtual void load_key(std::string_view key);

  /// The key sets with which a proof begins from this state, and those still due after the step that it has
  /// just played with a lower one. Any that is left out would change nothing, or act as another does.
  virtual KeySets keys_worth_trying() const;
  virtual KeySets keys_still_due(KeySets due, KeySet /*played*/, const TickLog& /*log*/) const { return due; }

  /// For searches that prove nothing, and that count places within `cell` pixels as one.
  virtual KeySets likely_keys(std::int32_t /*cell*/) const { return keys_worth_trying(); }
  virtual Situation situation(std::int32_t /*cell*/) const {
    return {.needed = now().pickups_taken(), .needed_count = now().pickups_taken()};
  }
  /// It stays the same only when holding the same keys would change nothing more.
  virtual std::uint64_t motion_hash() const { return now().digest(); }
  /// Whether speed may gather, or anything travel by itself.
  virtual bool may_keep_moving() const { return true; }
  /// In ticks of the built-in rules.
  virtual std::size_t tick_cost() const { return 1; }

  /// What multiplies the newest states or makes each large, and what to do about it. Empty if it does not
  /// know.
  virtual std::string costly_part(const FoundStates& /*states*/) const { return ""; }
  /// Why the states seem to have no end, or nothing. With no depth, a number's growing is no sign: in a
  /// search that a small budget has cut short, any may be on its way up.
  virtual std::string sign_of_no_end(const FoundStates& /*states*/,
                                     std::optional<std::size_t> /*depth*/) const {
    return "";
  }
};

inline void put_part(std::string& key, std::string_view part) {
  const auto size = static_cast<std::uint32_t>(part.size());
  key.append(reinterpret_cast<const char*>(&size), sizeof(size)).append(part);
}

inline std::string_view take_part(std::string_view& key) {
  std::uint32_t size = 0;
  std::memcpy(&size, key.data(), sizeof(size));
  const std::string_view part = key.substr(sizeof(size), size);
  key.remove_prefix(sizeof(size) + size);
  return part;
}

/// A scene's own game, at its start. It is in `core/sources`.
std::unique_ptr<Simulation> simulate(std::shared_ptr<const World> world);
/// The same for a world that outlives the simulation and its snapshots.
inline std::unique_ptr<Simulation> simulate(const World& world) {
  return simulate(std::shared_ptr<const World>(std::shared_ptr<void>(), &world));
}

/// A run needs this to hold.
Result<void> check_playable(const World& world);

}  // namespace shadowbox
