#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "core/rules/classic.hpp"
#include "core/run/ticker.hpp"

namespace shadowbox {

/// A set of keys as a number below 16: up is 1, down 2, left 4 and right 8.
using KeySet = std::uint8_t;
inline constexpr KeySet key_sets = 16;

constexpr Keys keys_in(KeySet set) {
  return {(set & 1U) != 0, (set & 2U) != 0, (set & 4U) != 0, (set & 8U) != 0};
}

/// One key set for each way in which the player can be steered, in rising order.
inline std::span<const KeySet> steering_key_sets(const Rules& rules) {
  static constexpr std::array<KeySet, 5> straight{0, 1, 2, 4, 8};
  static constexpr std::array<KeySet, 9> diagonal{0, 1, 2, 4, 5, 6, 8, 9, 10};
  static constexpr std::array<KeySet, 6> jumping{0, 1, 4, 5, 8, 9};
  if (rules.model == Model::platformer) return jumping;
  return rules.model == Model::swept && rules.diagonal ? std::span<const KeySet>(diagonal) : straight;
}

/// Plays one tick from a state with each key set, less those that provably change nothing or act as an
/// earlier one does.
class Successors {
 public:
  Successors(const World& world, bool finds_faults)
      : world_(&world), logs_(finds_faults || world.rules().model == Model::classic), next_(world.start()) {}

  bool won(const State& state) { return !world_->goals().empty() && ticker_.won(*world_, state); }

  /// Calls `visit(key_set, next_state, log)` in rising order of key set. The log is empty unless faults are
  /// wanted.
  template <class Visit>
  void each(const State& from, Visit&& visit) {
    unsigned due = 0;
    for (const KeySet set : steering_key_sets(world_->rules())) due |= 1U << set;
    if (is_at_rest(from)) due &= ~1U;
    for (; due != 0; due &= due - 1) {
      const auto set = static_cast<KeySet>(std::countr_zero(due));
      std::ranges::copy(from.movers, next_.movers.begin());
      next_.facing = from.facing;
      next_.ground = from.ground;
      ticker_.tick(*world_, next_, keys_in(set), logs_ ? &log_ : nullptr);
      due = revised(due, set);
      visit(set, next_, log_);
    }
  }

 private:
  /// Whether a tick with no key would leave all as it is.
  bool is_at_rest(const State& state) const {
    const Model model = world_->rules().model;
    if (model == Model::platformer || !world_->drifters().empty()) return false;
    return model == Model::classic ? is_settled_classic(*world_, state)
                                   : state.movers[world_->slot(world_->player())].carry == Vec2{};
  }

  /// What the tick just played shows about the key sets after it.
  unsigned revised(unsigned due, KeySet played) const {
    const Model model = world_->rules().model;
    // Up is read only while the ground counter is above 0.
    if (model == Model::platformer && (played & 1U) == 0 && next_.ground == 0) return due & ~(2U << played);
    // Keys after the first are read only when the player backs off from a pushable at the field's edge.
    const auto backs_off = [this](const Event& event) {
      return event.kind == EventKind::edge && event.body != world_->player();
    };
    if (model == Model::classic && std::has_single_bit(played) &&
        std::ranges::any_of(log_.events, backs_off)) {
      for (unsigned set = 3U * played; set < key_sets; set += 2U * played) due |= 1U << set;
    }
    return due;
  }

  const World* world_;
  bool logs_;
  Ticker ticker_;
  TickLog log_;
  State next_;
};

}  // namespace shadowbox
