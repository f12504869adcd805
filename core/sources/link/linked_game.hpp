#pragma once

#include <list>
#include <unordered_map>

#include "core/run/held_keys.hpp"
#include "core/sources/link/link_setup.hpp"
#include "core/sources/link/linked_bodies.hpp"

namespace shadowbox {

/// The user's own game, in a process of its own. Each call may wait for it, and throws `RefusedTick` with the
/// keys so far if it fails. Once it is won or lost, a step does nothing.
///
/// Its saved state is only the keys, so any process of the game can load it. A game that has slots is asked
/// to keep the states that get loaded, and the rest are played again from the nearest of those.
class LinkedGame final : public Simulation {
 public:
  /// Hears each frame once it is taken in, with its tick's keys.
  using FrameListener = std::function<void(std::string_view frame, Keys keys, const LinkedGame& game)>;
  static constexpr std::size_t most_slots = 4000;

  /// Starts it.
  LinkedGame(std::unique_ptr<Connection> connection, LinkSetup setup, FrameListener listener = {});

  const Greeting& greeting() const { return connection_->greeting(); }
  Tick tick() const { return bodies_.tick(); }
  bool is_over() const { return now().won || now().lost; }

  /// These hold for every later start too.
  void start_with(std::optional<std::string> level, ParameterValues values);
  /// From the next tick until it is started or loaded. No keys may be foreseen.
  void set(const ParameterValues& values);
  /// Has the game keep its present state, if it can. No keys may be foreseen.
  void keep();
  /// Goes as far along these keys from the start as it can without playing any.
  void skip_along(std::span<const Keys> keys);
  /// Sends what has been held back, and throws if the game has gone.
  void check_alive();

  std::unique_ptr<Simulation> fresh() const override;
  Abilities abilities() const override;
  const Snapshot& now() const override { return bodies_.now(); }
  void start() override;
  void step(Keys keys, TickLog* log) override;
  void save(std::string& bytes) const override;
  void load(std::string_view bytes) override;
  void foresee(std::span<const Keys> keys) override;
  std::size_t ticks_replayed() const override { return ticks_replayed_; }
  Situation situation(std::int32_t cell) const override { return bodies_.situation(cell); }

 private:
  struct Slot {
    std::uint64_t history = 0;
    std::size_t number = 0;
    LinkedBodies::Bookmark bookmark;
  };

  template <class Work>
  void naming_the_keys(Work work);
  void send(const std::string& line);
  void drop_foreseen();
  void forget_oldest();
  bool load_slot(std::uint64_t history);

  std::unique_ptr<Connection> connection_;
  LinkSetup setup_;
  FrameListener listener_;
  LinkedBodies bodies_;
  /// The keys since the start, and a hash of those and of any `set`.
  HeldKeys played_;
  std::uint64_t history_ = 0;
  bool is_tuned_ = false;
  /// The game has played ticks that were not taken in.
  bool is_ahead_ = false;
  /// Messages that have no answer, which go with the next that has.
  std::string held_back_;
  /// The keys to come, the last first, and how many of them the game has been sent.
  std::vector<Keys> foreseen_;
  std::size_t awaited_ = 0;
  /// The least lately used first.
  std::list<Slot> slots_;
  std::unordered_map<std::uint64_t, std::list<Slot>::iterator> slot_by_history_;
  std::vector<std::size_t> free_slots_;
  std::size_t ticks_replayed_ = 0;
};

/// What a game that says this can do.
Abilities abilities_of(const Greeting& greeting);

}  // namespace shadowbox
