#include "core/script/referee.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

/// A one-way wall is there to be passed through.
bool can_be_faulted(const World& world, BodyIndex body) {
  return is_solid(world.body(body).kind) && !world.is_one_way(body);
}

void report_fault(TickContext& context, EventKind kind, BodyIndex body, BodyIndex other, const Rect& where) {
  TickLog& log = *context.log();
  std::size_t phase = std::max<std::size_t>(log.phases.size(), 1) - 1;
  for (std::size_t i = 0; i < log.phases.size(); ++i) {
    const Telling* told = log.phases[i].told.get();
    if (told != nullptr && std::ranges::any_of(told->figures, [&](const BodyFigure& each) {
          return each.body == body || each.body == other;
        }))
      phase = i;
  }
  log.events.push_back({kind, body, other, phase, {to_pixel(where.min), to_pixel(where.max)}});
}

void judge_mover(Board& board, TickContext& context, BodyIndex body) {
  const World& world = board.world();
  const Motion motion = board.motion(body);
  const bool is_wall = world.body(body).kind == Kind::wall;
  unsigned routes = 0;
  BodyIndex in_the_way = no_body;
  BodyIndex entered = no_body;
  board.search(motion.bounds(), [&](BodyIndex other) {
    const Motion second = board.motion(other);
    const bool other_is_wall = world.body(other).kind == Kind::wall;
    if (other == body || !can_be_faulted(world, other) || second.before.gone || (is_wall && other_is_wall))
      return;
    // A pair is judged once: from the one that is no wall, or else that went further.
    const auto rank = [](const Motion& each, bool wall, BodyIndex index) {
      return std::tuple{!wall, dot(each.move(), each.move()), no_body - index};
    };
    if (second.before != second.after && rank(motion, is_wall, body) < rank(second, other_is_wall, other))
      return;
    if (comes_into(motion, second, usual_tolerance)) entered = std::min(entered, other);
    const unsigned blocked =
        is_wall ? routes_into(second, motion, usual_tolerance) : routes_into(motion, second, usual_tolerance);
    routes |= blocked;
    if ((blocked & 1U) != 0) in_the_way = std::min(in_the_way, other);
  });
  if (routes == every_route)
    report_fault(context, EventKind::tunnel, is_wall ? in_the_way : body, is_wall ? body : in_the_way,
                 motion.bounds());
  if (entered != no_body)
    report_fault(context, EventKind::overlap, is_wall ? entered : body, is_wall ? body : entered,
                 common_part(motion.after.bounds(), board.figure(entered).bounds()));
  Rect field = to_rect(world.field());
  if (world.rules().pit) field.max.y = std::numeric_limits<double>::infinity();
  if (!is_wall && leaves(motion, field, usual_tolerance))
    report_fault(context, EventKind::escape, body, no_body, motion.after.bounds());
}

void remove_body(Board& board, BodyIndex body) {
  Figure gone = board.figure(body);
  gone.gone = true;
  board.put(body, gone);
}

void touch_parts(Board& board, TickContext& context) {
  const World& world = board.world();
  State& state = context.state();
  const BodyIndex player = world.player();
  const Figure& figure = board.figure(player);
  const auto touch = [&](BodyIndex other, EventKind kind) {
    context.note([&] {
      return Phase{.kind = other == no_body ? PhaseKind::pit : PhaseKind::touch,
                   .body = player,
                   .other = other,
                   .at = to_pixel(figure.position)};
    });
    context.report(kind, player, other);
    state.lost = state.lost || kind == EventKind::loss;
  };
  for (const BodyIndex other :
       world.parts().has_touchables() ? board.near(figure.bounds()) : std::span<const BodyIndex>{}) {
    const Kind kind = world.body(other).kind;
    if (kind == Kind::hazard && !state.lost && board.overlap(player, other)) touch(other, EventKind::loss);
    if (kind != Kind::pickup || !board.overlap(player, other)) continue;
    touch(other, EventKind::pickup);
    remove_body(board, other);
    world.mirror(other, board.figure(other), state);
    context.note([&] {
      return Phase{.kind = PhaseKind::take,
                   .body = player,
                   .other = other,
                   .amount = static_cast<std::int32_t>(state.taken_count)};
    });
  }
  if (world.rules().pit && !state.lost && !figure.gone && figure.bounds().max.y >= world.field().max.y)
    touch(no_body, EventKind::loss);
}

void open_doors(Board& board, TickContext& context) {
  const World& world = board.world();
  BodyIndex pickup = no_body;
  for (const BodyIndex body : board.touched()) {
    if (world.body(body).kind != Kind::pickup) continue;
    world.mirror(body, board.figure(body), context.state());
    if (board.figure(body).gone && !board.motion(body).before.gone) pickup = body;
  }
  if (pickup == no_body) return;
  for (const BodyIndex door : world.parts().doors()) {
    if (board.figure(door).gone || world.is_waiting(door, context.state())) continue;
    remove_body(board, door);
    context.note([&] { return Phase{.kind = PhaseKind::open, .body = door, .other = pickup}; });
    context.report(EventKind::opening, door, pickup);
  }
}

}  // namespace

void judge_tick(lua_State* lua, Board& board, TickContext& context) {
  for (const BodyIndex body : board.touched()) {
    const Motion motion = board.motion(body);
    if (!can_be_faulted(board.world(), body) || motion.before == motion.after || motion.before.gone ||
        motion.after.gone)
      continue;
    if (context.log() != nullptr) judge_mover(board, context, body);
    Sandbox::of(lua).spend(lua, board.take_work());
  }
  if (board.world().minds_touching()) touch_parts(board, context);
  if (!board.world().parts().doors().empty()) open_doors(board, context);
}

bool goals_are_filled(Board& board, const State& state) {
  const World& world = board.world();
  const auto is_filled = [&](BodyIndex goal) {
    bool filled = false;
    board.search(board.figure(goal).bounds(), [&](BodyIndex body) {
      filled = filled || (world.body(body).kind == world.body(goal).accepts && board.overlap(goal, body));
    });
    return filled && !world.is_waiting(goal, state);
  };
  if (world.goals().empty()) return false;
  return world.rules().win == Winning::any ? std::ranges::any_of(world.goals(), is_filled)
                                           : std::ranges::all_of(world.goals(), is_filled);
}

}  // namespace shadowbox
