#include "core/sim/sweeper.hpp"

#include <functional>

#include "core/geometry/boxes.hpp"
#include "core/geometry/projection.hpp"
#include "core/sim/meeting.hpp"

namespace shadowbox {
namespace {

/// The members of a larger group look only a little way ahead, and their move is told as one phase. Either
/// would otherwise cost by the square of the group.
constexpr std::size_t large_group = 32;

}  // namespace

MoveResult Sweeper::plan(const TickContext& context, BodyIndex body, Vec2 from, Vec2 direction,
                         std::int32_t distance, std::int32_t push_limit) {
  direction_ = direction;
  distance_ = distance;
  push_limit_ = static_cast<std::size_t>(push_limit);
  result_ = {distance};
  for (const Member& member : group_) places_[member.slot] = 0;
  places_.resize(context.world().movers().size());
  group_.clear();
  ahead_.clear();
  looks_.clear();
  blockers_.clear();
  join(context, {0, body, body}, from);
  while (true) {
    const bool meets = !ahead_.empty() && ahead_.front().distance <= result_.distance;
    if (!looks_.empty() && looks_.front().first <= (meets ? ahead_.front().distance : result_.distance)) {
      std::ranges::pop_heap(looks_, std::greater{});
      const std::uint32_t place = looks_.back().second;
      looks_.pop_back();
      if (!group_[place].sheltered) look_further(context, place);
    } else if (meets) {
      std::ranges::pop_heap(ahead_, std::greater{});
      const Meeting meeting = ahead_.back();
      ahead_.pop_back();
      take_meeting(context, meeting);
    } else {
      return result_;
    }
  }
}

bool Sweeper::in_group(const TickContext& context, BodyIndex body) const {
  return context.world().moves(body) && places_[context.world().slot(body)] != 0;
}

inline void Sweeper::foresee(Meeting meeting) {
  ahead_.emplace_back() = meeting;
  if (ahead_.size() > 1) std::ranges::push_heap(ahead_, std::greater{});
}

/// Adds `meeting.other` to the group.
[[gnu::always_inline]] inline void Sweeper::join(const TickContext& context, const Meeting& meeting,
                                                 Vec2 position) {
  const World& world = context.world();
  const BodyIndex body = meeting.other;
  const Box box = shifted(world.bounds(body), position);
  const std::int32_t room = room_to_edge(box, world.field(), direction_);
  const std::int32_t rest = distance_ - meeting.distance;
  if (room < rest) foresee({meeting.distance + room, no_body, body});
  const auto place = static_cast<std::uint32_t>(group_.size());
  Member& joined = group_.emplace_back();
  joined.joining = meeting;
  joined.slot = world.slot(body);
  joined.position = position;
  joined.range = std::min(rest, room + 1);
  places_[world.slot(body)] = place + 1;
  const bool stands_clear = look_further(context, place);
  if (place == 0 || !stands_clear || !world.is_box(body) || !world.is_box(meeting.member) ||
      world.rules().one_way_slopes)
    return;
  Member& pusher = group_[places_[world.slot(meeting.member)] - 1];
  const Box behind = shifted(world.bounds(meeting.member), pusher.position);
  const Axis side = direction_.x != 0 ? Axis::y : Axis::x;
  if (box.min[side] <= behind.min[side] && box.max[side] >= behind.max[side]) pusher.sheltered = true;
}

/// Foresees what a member will meet in the next stretch of its way. Most long moves end early, and looking at
/// their start first spares them all that lies beyond. Returns whether it saw no box that overlaps its own.
bool Sweeper::look_further(const TickContext& context, std::uint32_t place) {
  const World& world = context.world();
  Member& member = group_[place];
  const BodyIndex body = member.joining.other;
  const Box box = shifted(world.bounds(body), member.position);
  const std::int32_t seen = member.seen;
  const std::int32_t sight =
      std::min(member.range, group_.size() > large_group ? std::max(2 * seen, 8) : std::max(32 * seen, 256));
  bool stands_clear = true;
  std::size_t work = 0;
  context.obstacles_near(
      body, swept(shifted(box, direction_ * seen), direction_ * (sight - seen)), [&](BodyIndex other) {
        if (in_group(context, other)) return;
        const Box solid = context.bounds(other);
        stands_clear = stands_clear && !overlap(box, solid);
        Passage inside;
        if (!world.is_box(body) || !world.is_box(other)) {
          const Shape& shape = world.body(body).shape;
          const std::size_t corners = shape.points().size() + world.body(other).shape.points().size() + 4;
          work += corners * (shape.is_circle() || world.body(other).shape.is_circle() ? 16 : corners / 4);
          inside = passage({&shape, member.position}, context.placed(other), direction_);
        } else {
          inside = passage(box, solid, direction_);
        }
        if (inside.empty() || inside.first <= seen || inside.first > sight) return;
        const auto clear = static_cast<std::int32_t>(inside.first - 1);
        if (world.is_one_way(other) &&
            !catches(context, other, body, member.position + direction_ * clear, direction_))
          return;
        foresee({member.joining.distance + clear, other, body});
        work += TickContext::work_of_keeping;
      });
  context.spend(work, body);
  member.seen = sight;
  if (sight < member.range) {
    looks_.emplace_back(member.joining.distance + sight, place);
    std::ranges::push_heap(looks_, std::greater{});
  }
  return stands_clear;
}

inline void Sweeper::take_meeting(const TickContext& context, const Meeting& meeting) {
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
  for (std::size_t i = 0; i < members; ++i) context.shift(group_[i].joining.other, direction_ * distance);
  const BodyIndex mover = group_[0].joining.other;
  const BodyIndex pushed = members > 1 ? group_[1].joining.other : no_body;
  context.note([&] {
    return Phase{.kind = PhaseKind::travel,
                 .body = mover,
                 .other = pushed,
                 .direction = direction_,
                 .amount = distance};
  });
  for (std::size_t i = 1; i < members; ++i)
    context.report(EventKind::push, group_[i].joining.member, group_[i].joining.other);
}

/// From each meeting to the next, so that the phases show the group as it grows.
void Sweeper::travel_in_stages(TickContext& context) const {
  std::int32_t gone = 0;
  for (std::size_t i = 1; i < group_.size(); ++i) {
    const Meeting& meeting = group_[i].joining;
    travel(context, i, meeting.distance - gone);
    gone = meeting.distance;
    context.note([&] {
      return Phase{
          .kind = PhaseKind::meet, .body = meeting.member, .other = meeting.other, .direction = direction_};
    });
    context.report(EventKind::contact, meeting.member, meeting.other);
  }
  travel(context, group_.size(), result_.distance - gone);
}

void Sweeper::travel_at_once(TickContext& context) const {
  const BodyIndex mover = group_[0].joining.other;
  for (const Member& member : group_)
    context.shift(member.joining.other, direction_ * (result_.distance - member.joining.distance));
  if (group_.size() * group_.size() > 64 * context.world().movers().size()) context.index_movers();
  context.note([&] {
    return Phase{.kind = result_.distance > 0 ? PhaseKind::travel : PhaseKind::meet,
                 .body = mover,
                 .other = group_[1].joining.other,
                 .direction = direction_,
                 .amount = result_.distance};
  });
  for (const Member& member : std::span(group_).subspan(1)) {
    const auto& [distance, body, pusher] = member.joining;
    context.report(EventKind::contact, pusher, body);
    if (distance < result_.distance) context.report(EventKind::push, pusher, body);
  }
}

void Sweeper::carry_out(TickContext& context) {
  group_.size() > large_group ? travel_at_once(context) : travel_in_stages(context);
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
