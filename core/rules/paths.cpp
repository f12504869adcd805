// Bodies with paths go a pixel at a time, but only while a mover is near.
#include "core/rules/paths.hpp"

#include <algorithm>

#include "core/sim/meeting.hpp"

namespace shadowbox {
namespace {

class TeamMove {
 public:
  TeamMove(TickContext& context, Sweeper& sweeper, std::uint32_t number)
      : context_(context),
        sweeper_(sweeper),
        world_(context.world()),
        cargo_(context.cargo()),
        number_(number),
        team_(world_.parts().teams()[number]),
        offset_(context.state().offsets[number]),
        told_(offset_) {}

  /// Returns false if the player is crushed.
  bool go_to(Vec2 target) {
    target_ = target;
    if (offset_ != target && !look_round()) offset_ = target;
    for (const Axis axis : both_axes) {
      direction_ = along(axis, sign(target[axis] - offset_[axis]));
      while (offset_[axis] != target[axis]) {
        if (!go_one_pixel()) return false;
        if (world_.minds_touching()) context_.touches().test(context_);
      }
      tell();
    }
    return true;
  }

 private:
  using Role = Cargo::Role;

  /// Lists the walls that a mover is near enough to matter to. Returns whether any member has one near.
  bool look_round() {
    const Vec2 rest = target_ - offset_;
    const std::int32_t reach = std::max(std::abs(rest.x), std::abs(rest.y)) + 1;
    bool any = false;
    all_one_way_ = true;
    cargo_.walls.clear();
    for (const BodyIndex member : team_.members) {
      const bool is_wall = world_.body(member).kind == Kind::wall;
      if (is_wall && world_.is_gone(member, context_.state())) continue;
      const Box area = grown(context_.bounds(member), reach);
      bool near = overlap(area, context_.bounds(world_.player()));
      if (is_wall) context_.movers_near(area, [&](BodyIndex) { near = true; });
      if (is_wall && near) cargo_.walls.push_back(member);
      all_one_way_ = all_one_way_ && (!is_wall || world_.is_one_way(member));
      any = any || near;
    }
    return any;
  }

  Cargo::Load& load(BodyIndex mover) { return cargo_.loads[world_.slot(mover)]; }

  void enlist(BodyIndex mover, Role role, BodyIndex by) {
    if (load(mover).role != Role::none) return;
    load(mover).role = role;
    load(mover).by = by;
    cargo_.movers.push_back(mover);
  }

  void dismiss_all() {
    for (const BodyIndex mover : cargo_.movers) load(mover).role = Role::none;
    cargo_.movers.clear();
  }

  /// Calls `visit(mover)` for each that would meet a body by going one pixel this way.
  template <class Visit>
  void each_meeting(BodyIndex body, Vec2 direction, Visit visit) const {
    context_.movers_near(shifted(context_.bounds(body), direction * -1), [&](BodyIndex mover) {
      context_.spend(4, mover);
      if (mover != body && meets(context_, mover, body, direction)) visit(mover);
    });
  }

  void find_pushed() {
    dismiss_all();
    for (const BodyIndex wall : cargo_.walls)
      each_meeting(wall, direction_ * -1, [&](BodyIndex mover) { enlist(mover, Role::pushed, wall); });
    for (std::size_t i = 0; i < cargo_.movers.size(); ++i) {
      const BodyIndex pusher = cargo_.movers[i];
      each_met(context_, pusher, direction_, [&](BodyIndex other) {
        if (world_.moves(other)) enlist(other, Role::pushed, pusher);
      });
    }
  }

  BodyIndex wall_ahead_of(BodyIndex mover) const {
    return first_met(context_, mover, direction_, [&](BodyIndex other) {
      return world_.body(other).kind == Kind::wall && world_.team(other) != number_;
    });
  }

  bool is_stuck(BodyIndex mover) {
    return load(mover).role == Role::pushed &&
           (is_at_edge(context_, mover, direction_) || wall_ahead_of(mover) != no_body);
  }

  bool go_one_pixel() {
    while (true) {
      find_pushed();
      if (std::ranges::none_of(cargo_.movers, [&](BodyIndex mover) { return is_stuck(mover); })) break;
      if (all_one_way_) {
        dismiss_all();
        offset_ = offset_ + direction_;
        return true;
      }
      tell();
      if (crush_pushables() || slip_aside()) continue;
      find_pushed();
      crush(world_.player());
      dismiss_all();
      return false;
    }
    const std::size_t pushed = cargo_.movers.size();
    if (world_.traits().jumps) find_riders();
    offset_ = offset_ + direction_;
    for (const BodyIndex mover : std::span(cargo_.movers).first(pushed)) haul(mover);
    hold_back_riders();
    for (const BodyIndex mover : cargo_.movers) {
      if (load(mover).role == Role::rider) haul(mover);
    }
    dismiss_all();
    return true;
  }

  void crush(BodyIndex mover) {
    BodyIndex wall = mover;
    while (world_.moves(wall)) wall = load(wall).by;
    context_.note([&] {
      return Phase{.kind = PhaseKind::crush,
                   .body = mover,
                   .other = wall,
                   .direction = direction_,
                   .against = wall_ahead_of(mover)};
    });
    context_.report(EventKind::crush, mover, wall);
    if (mover != world_.player()) return context_.remove(mover);
    if (!std::exchange(context_.state().lost, true)) context_.report(EventKind::loss, mover, wall);
  }

  bool crush_pushables() {
    bool any = false;
    std::ranges::sort(cargo_.movers);
    for (const BodyIndex mover : cargo_.movers) {
      if (mover == world_.player() || !is_stuck(mover)) continue;
      crush(mover);
      any = true;
    }
    return any;
  }

  /// Returns whether the player got unstuck.
  bool slip_aside() {
    const BodyIndex player = world_.player();
    const BodyIndex pusher = load(player).by;
    const Vec2 from = context_.placed(player).position;
    const Vec2 side{std::abs(direction_.y), std::abs(direction_.x)};
    const auto room = [&](Vec2 way) {
      return sweeper_.plan(context_, player, from, way, world_.rules().nudge, 0).distance;
    };
    const std::array rooms{room(side * -1), room(side)};
    for (std::int32_t distance = 1; distance <= std::max(rooms[0], rooms[1]); ++distance) {
      for (const std::int32_t way : {-1, 1}) {
        if (distance > rooms[way < 0 ? 0 : 1] || !frees_player(from, side * (way * distance))) continue;
        context_.shift(player, side * (way * distance));
        context_.note([&] {
          return Phase{.kind = PhaseKind::slip,
                       .body = player,
                       .other = pusher,
                       .direction = side * way,
                       .amount = distance};
        });
        context_.touches().tell(context_);
        look_round();
        return true;
      }
    }
    look_round();
    return false;
  }

  bool frees_player(Vec2 from, Vec2 aside) {
    context_.place_quietly(world_.player(), from + aside);
    look_round();
    find_pushed();
    const bool free = !is_stuck(world_.player());
    context_.place_quietly(world_.player(), from);
    return free;
  }

  /// A rider may be pushed too, and then keeps that role.
  void find_riders() {
    std::vector<BodyIndex>& bearers = cargo_.bearers;
    bearers = cargo_.walls;
    for (std::size_t i = 0; i < bearers.size(); ++i) {
      const BodyIndex bearer = bearers[i];
      each_meeting(bearer, {0, 1}, [&](BodyIndex mover) {
        if (context_.mover(mover).velocity.y < 0 || std::exchange(load(mover).rides, true)) return;
        enlist(mover, Role::rider, bearer);
        bearers.push_back(mover);
      });
    }
    for (const BodyIndex mover : cargo_.movers) load(mover).rides = false;
  }

  void hold_back_riders() {
    const auto stays = [&](BodyIndex other) {
      return !world_.moves(other) || load(other).role != Role::rider;
    };
    std::vector<BodyIndex>& held = cargo_.bearers;
    held.clear();
    const auto hold = [&](BodyIndex mover) {
      if (load(mover).role != Role::rider) return;
      load(mover).role = Role::held_back;
      held.push_back(mover);
    };
    for (const BodyIndex mover : cargo_.movers) {
      if (load(mover).role == Role::rider && (is_at_edge(context_, mover, direction_) ||
                                              first_met(context_, mover, direction_, stays) != no_body))
        hold(mover);
    }
    for (std::size_t i = 0; i < held.size(); ++i) each_meeting(held[i], direction_, hold);
  }

  void haul(BodyIndex mover) {
    const Vec2 from = context_.placed(mover).position;
    if (context_.log() != nullptr && !std::exchange(load(mover).hauled, true)) {
      // To be pushed up from below is to be carried.
      const bool lifted = world_.traits().jumps && direction_.y < 0;
      cargo_.hauls.push_back({mover, from, load(mover).by, load(mover).role == Role::pushed && !lifted});
    }
    context_.place_quietly(mover, from + direction_);
  }

  /// Notes all that has happened since the last time.
  void tell() {
    if (context_.log() == nullptr) return;
    const BodyIndex leader = team_.members[0];
    const Vec2 start = world_.body(leader).position;
    if (offset_ != told_) {
      context_.note([&] {
        return Phase{.kind = PhaseKind::path,
                     .body = leader,
                     .amount = static_cast<std::int32_t>(team_.members.size()),
                     .moves = {{leader, start + told_, start + offset_}}};
      });
    }
    told_ = offset_;
    std::ranges::sort(cargo_.hauls, {}, &Cargo::Haul::body);
    for (const Cargo::Haul& each : cargo_.hauls) {
      const Vec2 to = context_.placed(each.body).position;
      load(each.body).hauled = false;
      context_.note([&] {
        return Phase{.kind = each.pushed ? PhaseKind::shove : PhaseKind::carry,
                     .body = each.body,
                     .other = each.by,
                     .direction = direction_,
                     .amount = static_cast<std::int32_t>(dot(to - each.from, direction_)),
                     .moves = {{each.body, each.from, to}}};
      });
      context_.report(EventKind::contact, each.body, each.by);
      if (each.pushed) context_.report(EventKind::push, each.by, each.body);
    }
    cargo_.hauls.clear();
    context_.touches().tell(context_);
  }

  TickContext& context_;
  Sweeper& sweeper_;
  const World& world_;
  Cargo& cargo_;
  std::uint32_t number_;
  const Team& team_;
  Vec2& offset_;
  Vec2 told_;
  Vec2 target_;
  Vec2 direction_;
  bool all_one_way_ = true;
};

}  // namespace

bool move_teams(TickContext& context, Sweeper& sweeper) {
  const LevelParts& parts = context.world().parts();

  context.cargo().prepare(context.world().movers().size());
  std::int64_t& clock = context.state().clock;
  clock = (clock + 1) % parts.period();
  for (std::uint32_t number = 0; number < parts.teams().size(); ++number) {
    const Team& team = parts.teams()[number];
    if (!TeamMove(context, sweeper, number).go_to(team.route.offset_after(clock, team.speed))) return false;
  }
  return true;
}

}  // namespace shadowbox
