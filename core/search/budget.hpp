#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>

namespace shadowbox {

enum class Method : std::uint8_t {
  exhaustive,
  random_play,
  guided,
  shrinking,
  tracing_back,
  mapping,
  hunting
};

struct Progress {
  Method method = Method::exhaustive;
  /// For random play, shrinking and hunting, ticks.
  std::size_t states = 0;
  /// Every key sequence of up to this many ticks has been tried.
  std::size_t depth = 0;
  /// How much of the budget is used, from 0 to 1.
  double spent = 0;
  /// Why the search is slow, if that is known.
  std::string hint;
  /// Of the states, those whose ticks were remembered and not played.
  std::size_t remembered = 0;

  /// A state whose ticks are remembered takes next to no time or memory, so the rest foretell the cost.
  double share_played() const {
    return 1 - static_cast<double>(remembered) / static_cast<double>(std::max<std::size_t>(states, 1));
  }
};

/// Why a search ended, if it has.
enum class Ending : std::uint8_t {
  exhausted,
  answered,
  state_limit,
  memory_limit,
  /// Its states would be far more than the budget has room for.
  too_large,
  /// Only the quick answers were asked for.
  quick,
  /// What was required is settled.
  settled,
  interrupted,
  under_way,
  /// A script's states seem to have no end.
  endless,
  /// A script keeps state that cannot be saved, or has a cache that is none.
  hidden_state,
  /// A hunt has had its time.
  time_limit,
};

/// What a search may use. Unless it is interrupted, its answer depends on nothing but the first two.
struct Budget {
  std::size_t states = std::numeric_limits<std::size_t>::max();
  /// In bytes.
  std::size_t memory = 2'000'000'000;
  /// 0 for one to each core.
  std::size_t threads = 0;
  /// Called every few milliseconds, on the caller's thread. Returning false interrupts the search, and it
  /// must then go on returning false.
  std::function<bool(const Progress&)> watch;

  Budget with_states(std::size_t most) const {
    Budget less = *this;
    less.states = std::min(states, most);
    return less;
  }
  bool goes_on(const Progress& progress) const { return !watch || watch(progress); }
  /// As many of the wanted ticks as it allows to a search that plays many and keeps few states.
  std::size_t ticks(std::size_t wanted) const {
    constexpr std::size_t ticks_to_a_state = 100;
    constexpr std::size_t bytes_to_a_tick = 10;
    return std::min({wanted, std::min(states, wanted / ticks_to_a_state + 1) * ticks_to_a_state,
                     memory / bytes_to_a_tick + 1});
  }
};

}  // namespace shadowbox
