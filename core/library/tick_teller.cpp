#include "core/library/tick_teller.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace shadowbox {

namespace {

std::optional<GameEvent::Type> public_type(EventKind kind) {
  using Type = GameEvent::Type;
  switch (kind) {
    case EventKind::jump: return Type::jump;
    case EventKind::landing: return Type::landing;
    case EventKind::push: return Type::push;
    case EventKind::blocked:
    case EventKind::edge: return Type::blocked;
    case EventKind::kick: return Type::kick;
    case EventKind::bounce: return Type::bounce;
    case EventKind::pickup: return Type::pickup;
    case EventKind::opening: return Type::opening;
    case EventKind::crush: return Type::crush;
    case EventKind::loss: return Type::loss;
    default: return std::nullopt;
  }
}

/// Enough ticks that copying the state once is cheap beside them, however many bodies are at rest.
std::size_t lag_for(const World& world) {
  const ModelTraits& traits = world.traits();
  const std::size_t resting =
      traits.can_fault || traits.jumps ? 0 : world.movers().size() / (1 + world.drifters().size());
  return std::clamp<std::size_t>(resting, 32, 4096);
}

}  // namespace

TickTeller::TickTeller(const World& world) : longest_lag_(lag_for(world)) { pending_.reserve(longest_lag_); }

void TickTeller::start_from(const State& state) {
  behind_ = state;
  pending_.clear();
  in_step_ = true;
  has_positions_ = false;
}

void TickTeller::catch_up(const World& world) {
  if (pending_.empty()) return;
  if (!std::exchange(has_positions_, true)) ticker_.take_positions(world, behind_);
  for (std::size_t i = 0; i < pending_.size(); ++i)
    ticker_.tick_on(world, behind_, pending_[i], i + 1 == pending_.size() ? &log_ : nullptr);
  pending_.clear();

  contacts_.clear();
  events_.clear();
  std::set<std::pair<BodyIndex, BodyIndex>> known;
  for (const Event& event : log_.events) {
    const auto [a, b] = std::minmax(event.body, event.other);
    if (event.kind == EventKind::contact && known.emplace(a, b).second) contacts_.push_back({a, b});
    if (const auto type = public_type(event.kind))
      events_.push_back({*type, event.body,
                         event.other == no_body ? std::nullopt : std::optional<std::size_t>{event.other}});
  }
}

}  // namespace shadowbox
