#include "core/sim/touches.hpp"

#include <algorithm>

#include "core/geometry/projection.hpp"
#include "core/sim/tick_context.hpp"

namespace shadowbox {

void Touches::begin(TickContext& context) {
  const LevelParts& parts = context.world().parts();
  // A tick that was over its limit leaves its marks behind.
  if (!touches_.empty() || touched_.size() != parts.pickups().size()) {
    touched_.assign(parts.pickups().size(), false);
    touches_.clear();
    touches_.reserve(parts.pickups().size() + 1);
  }
  told_ = 0;
  test(context);
  tell(context);
}

void Touches::test(TickContext& context, Vec2 by) {
  const World& world = context.world();
  State& state = context.state();
  const Placed player = context.placed(world.player());
  const Box box = player.bounds();
  const std::int32_t distance = std::abs(by.x + by.y);
  const Vec2 direction = distance == 0 ? Vec2{1, 0} : Vec2{sign(by.x), sign(by.y)};
  const std::size_t known = touches_.size();
  const auto gone = [&](const Touch& touch) {
    return std::pair{dot(touch.at - player.position, direction), touch.other};
  };

  std::optional<Touch> fatal;
  const auto consider = [&](const Touch& touch) {
    if (!state.lost && (!fatal || gone(touch) < gone(*fatal))) fatal = touch;
  };
  const std::int32_t to_pit = std::max(world.field().max.y - box.max.y, 0);
  if (world.rules().pit && to_pit <= std::max(by.y, 0))
    consider({no_body, player.position + Vec2{0, to_pit}});
  world.parts().touchables_near(swept(box, by), [&](BodyIndex other) {
    context.spend(1, world.player());
    const bool is_pickup = world.body(other).kind == Kind::pickup;
    const std::uint32_t number = is_pickup ? world.parts().pickup_number(other) : 0;
    if (is_pickup && (touched_[number] || state.is_taken(number))) return;
    const Passage inside = passage(player, context.placed(other), direction);
    if (inside.empty() || inside.first > distance || inside.last < 0) return;
    const Touch touch{other, player.position + direction * static_cast<std::int32_t>(
                                                               std::max<std::int64_t>(inside.first, 0))};
    if (!is_pickup) return consider(touch);
    touched_[number] = true;
    touches_.push_back(touch);
  });
  if (fatal) touches_.push_back(*fatal);
  state.lost = state.lost || fatal.has_value();
  std::ranges::sort(touches_.begin() + static_cast<std::ptrdiff_t>(known), touches_.end(), {}, gone);
}

void Touches::tell_the_rest(TickContext& context) {
  const BodyIndex player = context.world().player();
  for (; told_ < touches_.size(); ++told_) {
    const Touch& touch = touches_[told_];
    context.note([&] {
      return Phase{.kind = touch.other == no_body ? PhaseKind::pit : PhaseKind::touch,
                   .body = player,
                   .other = touch.other,
                   .at = touch.at};
    });
    const bool is_pickup = touch.other != no_body && context.world().body(touch.other).kind == Kind::pickup;
    context.report(is_pickup ? EventKind::pickup : EventKind::loss, player, touch.other);
  }
}

void Touches::finish(TickContext& context) {
  const World& world = context.world();
  const LevelParts& parts = world.parts();
  State& state = context.state();
  test(context);
  tell(context);
  for (const Touch& touch : touches_) {
    if (touch.other == no_body || world.body(touch.other).kind != Kind::pickup) continue;
    const std::uint32_t number = parts.pickup_number(touch.other);
    touched_[number] = false;
    state.set_taken(number, true);
    context.note([&] {
      return Phase{.kind = PhaseKind::take,
                   .body = world.player(),
                   .other = touch.other,
                   .amount = static_cast<std::int32_t>(state.taken_count)};
    });
    if (context.log() == nullptr) continue;
    // A door's needs are met by its last pickup alone, so each is told once.
    opened_.assign(parts.doors_naming(number).begin(), parts.doors_naming(number).end());
    opened_.erase(std::unique(opened_.begin(), opened_.end()), opened_.end());
    if (state.taken_count == parts.pickups().size())
      opened_.insert(opened_.end(), parts.doors_needing_all().begin(), parts.doors_needing_all().end());
    for (const BodyIndex door : opened_) {
      if (!world.is_gone(door, state)) continue;
      context.note([&] { return Phase{.kind = PhaseKind::open, .body = door, .other = touch.other}; });
      context.report(EventKind::opening, door, touch.other);
    }
  }
  touches_.clear();
  told_ = 0;
}

}  // namespace shadowbox
