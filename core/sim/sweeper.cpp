#include "core/sim/sweeper.hpp"

#include <functional>

#include "core/geometry/boxes.hpp"
#include "core/geometry/projection.hpp"

namespace shadowbox {
namespace {

std::int32_t room_to_edge(const Box& box, const Box& field, Vec2 direction) {
  const Axis axis = direction.x != 0 ? Axis::x : Axis::y;
  return std::max(direction[axis] > 0 ? field.max[axis] - box.max[axis] : box.min[axis], 0);
}

}  // namespace

MoveResult Sweeper::plan(const TickContext& context, BodyIndex body, Vec2 from, Vec2 direction,
                         std::int32_t distance, std::int32_t push_limit) {
  direction_ = direction;
  distance_ = distance;
  push_limit_ = static_cast<std::size_t>(push_limit);
  // Most long moves end early, and looking at their start first spares them all that lies beyond.
  for (const std::int32_t horizon : {256, 8192, distance}) {
    horizon_ = std::min(horizon, distance);
    plan_to_horizon(context, body, from);
    if (result_.blocked() || horizon_ == distance) break;
  }
  return result_;
}

void Sweeper::plan_to_horizon(const TickContext& context, BodyIndex body, Vec2 from) {
  result_ = {horizon_};
  group_.clear();
  ahead_.clear();
  blockers_.clear();
  joined_.resize(context.world().movers().size());
  join(context, {0, body, body}, from);
  while (!ahead_.empty() && ahead_.front().distance <= result_.distance) {
    std::ranges::pop_heap(ahead_, std::greater{});
    const Meeting meeting = ahead_.back();
    ahead_.pop_back();
    take_meeting(context, meeting);
  }
  for (const Meeting& member : group_) joined_[context.world().slot(member.other)] = 0;
}

bool Sweeper::in_group(const TickContext& context, BodyIndex body) const {
  return context.world().moves(body) && joined_[context.world().slot(body)] != 0;
}

void Sweeper::foresee(const Meeting& meeting) {
  ahead_.push_back(meeting);
  std::ranges::push_heap(ahead_, std::greater{});
}

/// Adds `meeting.other` to the group, and foresees all that it will meet in the rest of the move.
void Sweeper::join(const TickContext& context, const Meeting& meeting, Vec2 position) {
  const World& world = context.world();
  const BodyIndex member = meeting.other;
  group_.push_back(meeting);
  joined_[world.slot(member)] = 1;
  const Box box = shifted(world.bounds(member), position);
  const std::int32_t room = room_to_edge(box, world.field(), direction_);
  const std::int32_t rest = horizon_ - meeting.distance;
  if (room < rest) foresee({meeting.distance + room, no_body, member});
  const std::int32_t sight = std::min(rest, room + 1);
  context.solids_near(member, swept(box, direction_ * sight), [&](BodyIndex other) {
    if (in_group(context, other)) return;
    const Box& solid = context.bounds(other);
    const Passage inside =
        world.is_polygon(member) || world.is_polygon(other)
            ? passage({&world.body(member).shape, position}, context.placed(other), direction_)
            : passage(box, solid, direction_);
    if (inside.empty() || inside.first < 1 || inside.first > sight) return;
    const auto clear = static_cast<std::int32_t>(inside.first - 1);
    const bool lands_on_top = direction_.y > 0 && box.max.y + clear == solid.min.y;
    if (lands_on_top || !world.is_one_way(other)) foresee({meeting.distance + clear, other, member});
  });
}

void Sweeper::take_meeting(const TickContext& context, const Meeting& meeting) {
  Stop stop = Stop::edge;
  if (meeting.other != no_body) {
    if (in_group(context, meeting.other)) return;
    const bool pushable = context.world().can_be_pushed(meeting.other);
    if (pushable && group_.size() <= push_limit_) {
      return join(context, meeting, context.placed(meeting.other).position);
    }
    stop = pushable ? Stop::push_limit : Stop::solid;
    blockers_.push_back(meeting);
  }
  if (!result_.blocked()) result_ = {meeting.distance, stop, meeting};
}

void Sweeper::travel(TickContext& context, std::size_t members, std::int32_t distance) const {
  if (distance == 0) return;
  for (std::size_t i = 0; i < members; ++i) context.shift(group_[i].other, direction_ * distance);
  const BodyIndex mover = group_[0].other;
  const BodyIndex pushed = members > 1 ? group_[1].other : no_body;
  context.note([&] {
    return Phase{.kind = PhaseKind::travel,
                 .body = mover,
                 .other = pushed,
                 .direction = direction_,
                 .amount = distance};
  });
  for (std::size_t i = 1; i < members; ++i)
    context.report(EventKind::push, group_[i].member, group_[i].other);
}

void Sweeper::carry_out(TickContext& context) {
  std::int32_t gone = 0;
  for (std::size_t i = 1; i < group_.size(); ++i) {
    const Meeting& meeting = group_[i];
    travel(context, i, meeting.distance - gone);
    gone = meeting.distance;
    context.note([&] {
      return Phase{
          .kind = PhaseKind::meet, .body = meeting.member, .other = meeting.other, .direction = direction_};
    });
    context.report(EventKind::contact, meeting.member, meeting.other);
  }
  travel(context, group_.size(), result_.distance - gone);
  if (!result_.blocked()) return;
  const Meeting& blocker = result_.blocker;
  context.note([&] {
    return Phase{.kind = PhaseKind::blocked,
                 .body = blocker.member,
                 .other = blocker.other,
                 .direction = direction_,
                 .amount = distance_ - result_.distance,
                 .stop = result_.stop};
  });
  report_blockers(context);
  context.report(result_.stop == Stop::edge ? EventKind::edge : EventKind::blocked, blocker.member,
                 blocker.other);
}

void Sweeper::report_blockers(TickContext& context) const {
  for (const Meeting& meeting : blockers_) context.report(EventKind::contact, meeting.member, meeting.other);
}

}  // namespace shadowbox
