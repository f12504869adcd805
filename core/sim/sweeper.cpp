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

Reach Sweeper::plan(const Stage& stage, BodyIndex body, Vec2 from, Vec2 direction, std::int32_t distance,
                    std::int32_t push_limit) {
  direction_ = direction;
  distance_ = distance;
  push_limit_ = static_cast<std::size_t>(push_limit);
  // Most long moves end early, and looking at their start first spares them all that lies beyond.
  for (const std::int32_t horizon : {256, 8192, distance}) {
    horizon_ = std::min(horizon, distance);
    plan_to_horizon(stage, body, from);
    if (reach_.blocked() || horizon_ == distance) break;
  }
  return reach_;
}

void Sweeper::plan_to_horizon(const Stage& stage, BodyIndex body, Vec2 from) {
  reach_ = {horizon_};
  group_.clear();
  ahead_.clear();
  blockers_.clear();
  joined_.resize(stage.world().movers().size());
  join(stage, {0, body, body}, from);
  while (!ahead_.empty() && ahead_.front().distance <= reach_.distance) {
    std::ranges::pop_heap(ahead_, std::greater{});
    const Meeting meeting = ahead_.back();
    ahead_.pop_back();
    take_meeting(stage, meeting);
  }
  for (const Meeting& member : group_) joined_[stage.world().slot(member.other)] = 0;
}

bool Sweeper::in_group(const Stage& stage, BodyIndex body) const {
  return stage.world().moves(body) && joined_[stage.world().slot(body)] != 0;
}

void Sweeper::foresee(const Meeting& meeting) {
  ahead_.push_back(meeting);
  std::ranges::push_heap(ahead_, std::greater{});
}

/// Adds `meeting.other` to the group, and foresees all that it will meet in the rest of the move.
void Sweeper::join(const Stage& stage, const Meeting& meeting, Vec2 position) {
  const World& world = stage.world();
  const BodyIndex member = meeting.other;
  group_.push_back(meeting);
  joined_[world.slot(member)] = 1;
  const Box box = shifted(world.bounds(member), position);
  const std::int32_t room = room_to_edge(box, world.field(), direction_);
  const std::int32_t rest = horizon_ - meeting.distance;
  if (room < rest) foresee({meeting.distance + room, no_body, member});
  const std::int32_t sight = std::min(rest, room + 1);
  stage.solids_near(member, swept(box, direction_ * sight), [&](BodyIndex other) {
    if (in_group(stage, other)) return;
    const Box& solid = stage.bounds(other);
    const Passage inside =
        world.is_polygon(member) || world.is_polygon(other)
            ? passage({&world.body(member).shape, position}, stage.placed(other), direction_)
            : passage(box, solid, direction_);
    if (inside.empty() || inside.first < 1 || inside.first > sight) return;
    const auto clear = static_cast<std::int32_t>(inside.first - 1);
    const bool lands_on_top = direction_.y > 0 && box.max.y + clear == solid.min.y;
    if (lands_on_top || !world.is_one_way(other)) foresee({meeting.distance + clear, other, member});
  });
}

void Sweeper::take_meeting(const Stage& stage, const Meeting& meeting) {
  Stop stop = Stop::edge;
  if (meeting.other != no_body) {
    if (in_group(stage, meeting.other)) return;
    const bool pushable = stage.world().can_be_pushed(meeting.other);
    if (pushable && group_.size() <= push_limit_) {
      return join(stage, meeting, stage.placed(meeting.other).position);
    }
    stop = pushable ? Stop::push_limit : Stop::solid;
    blockers_.push_back(meeting);
  }
  if (!reach_.blocked()) reach_ = {meeting.distance, stop, meeting};
}

void Sweeper::travel(Stage& stage, std::size_t members, std::int32_t distance) const {
  if (distance == 0) return;
  for (std::size_t i = 0; i < members; ++i) stage.shift(group_[i].other, direction_ * distance);
  const BodyIndex mover = group_[0].other;
  const BodyIndex pushed = members > 1 ? group_[1].other : no_body;
  stage.note([&] {
    return Phase{.kind = PhaseKind::travel,
                 .body = mover,
                 .other = pushed,
                 .direction = direction_,
                 .amount = distance};
  });
  for (std::size_t i = 1; i < members; ++i) stage.report(EventKind::push, group_[i].member, group_[i].other);
}

void Sweeper::carry_out(Stage& stage) {
  std::int32_t gone = 0;
  for (std::size_t i = 1; i < group_.size(); ++i) {
    const Meeting& meeting = group_[i];
    travel(stage, i, meeting.distance - gone);
    gone = meeting.distance;
    stage.note([&] {
      return Phase{
          .kind = PhaseKind::meet, .body = meeting.member, .other = meeting.other, .direction = direction_};
    });
    stage.report(EventKind::contact, meeting.member, meeting.other);
  }
  travel(stage, group_.size(), reach_.distance - gone);
  if (!reach_.blocked()) return;
  const Meeting& blocker = reach_.blocker;
  stage.note([&] {
    return Phase{.kind = PhaseKind::blocked,
                 .body = blocker.member,
                 .other = blocker.other,
                 .direction = direction_,
                 .amount = distance_ - reach_.distance,
                 .stop = reach_.stop};
  });
  report_blockers(stage);
  stage.report(reach_.stop == Stop::edge ? EventKind::edge : EventKind::blocked, blocker.member,
               blocker.other);
}

void Sweeper::report_blockers(Stage& stage) const {
  for (const Meeting& meeting : blockers_) stage.report(EventKind::contact, meeting.member, meeting.other);
}

}  // namespace shadowbox
