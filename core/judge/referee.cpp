#include "core/judge/referee.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

/// The last that moved either body, or else the last of all.
std::size_t phase_of_fault(const TickLog& log, const Event& fault) {
  const auto is_involved = [&](const BodyFigure& each) {
    return each.body == fault.body || each.body == fault.other;
  };
  for (std::size_t i = log.phases.size(); i-- > 0;) {
    if (log.phases[i].report && std::ranges::any_of(log.phases[i].report->figures, is_involved)) return i;
  }
  return std::max<std::size_t>(log.phases.size(), 1) - 1;
}

void note_phase(TickLog* log, Phase phase) {
  if (log != nullptr && log->keeps_phases) log->phases.push_back(std::move(phase));
}

}  // namespace

Referee::Referee(Board& board, const FigureSnapshot& start)
    : board_(board),
      judge_({.field = to_rect(board.world().field()),
              .pit = board.world().rules().pit,
              .first_depth = [&start](const JudgedBody& body, const JudgedBody& wall) {
                return depth_of(start.figure(body.index), start.figure(wall.index));
              }}) {}

void Referee::report_faults(Keys keys, TickLog& log, const std::function<void(std::int64_t)>& spend) {
  constexpr std::int64_t work_of_a_shape_that_changes = 20;
  judge_.begin(keys, fault_mask);
  for (const BodyIndex index : board_.touched()) {
    const JudgedBody& body = board_.judged(index);
    if (!body.can_collide() || body.before == body.now) continue;
    board_.search(body.motion().bounds(), [&](BodyIndex near) {
      const JudgedBody& other = board_.judged(near);
      if (near > index || other.before == other.now) judge_.meet(body, other);
    });
    judge_.follow(body);
    spend(board_.take_work() * (body.motion().keeps_shape() ? 1 : work_of_a_shape_that_changes));
  }
  for (const Ruling& ruling : judge_.finish()) {
    Event& fault = log.events.emplace_back(ruling.event());
    fault.phase = phase_of_fault(log, fault);
  }
}

void Referee::remove(BodyIndex body) {
  Figure gone = board_.figure(body);
  gone.gone = true;
  board_.put(body, gone);
}

void Referee::touch_parts(FigureSnapshot& state, TickLog* log) {
  const World& world = board_.world();
  const BodyIndex player = world.player();
  const Figure& figure = board_.figure(player);
  const auto touch = [&](BodyIndex other, EventKind kind) {
    note_phase(log, {.kind = other == no_body ? PhaseKind::pit : PhaseKind::touch,
                     .body = player,
                     .other = other,
                     .at = to_pixel(figure.position)});
    if (log != nullptr) log->add_event(kind, player, other);
    state.lost = state.lost || kind == EventKind::loss;
  };
  for (const BodyIndex other :
       world.parts().has_touchables() ? board_.near(figure.bounds()) : std::span<const BodyIndex>{}) {
    const Kind kind = world.body(other).kind;
    if (kind == Kind::hazard && !state.lost && board_.overlap(player, other)) touch(other, EventKind::loss);
    if (kind != Kind::pickup || !board_.overlap(player, other)) continue;
    touch(other, EventKind::pickup);
    remove(other);
    if (log == nullptr || !log->keeps_phases) continue;
    board_.store(state);
    note_phase(log, {.kind = PhaseKind::take,
                     .body = player,
                     .other = other,
                     .amount = static_cast<std::int32_t>(state.pickups_taken())});
  }
  if (world.rules().pit && !state.lost && !figure.gone && figure.bounds().max.y >= world.field().max.y)
    touch(no_body, EventKind::loss);
}

void Referee::open_doors(FigureSnapshot& state, TickLog* log) {
  const World& world = board_.world();
  BodyIndex pickup = no_body;
  for (const BodyIndex body : board_.touched()) {
    if (world.body(body).kind == Kind::pickup && board_.figure(body).gone && !board_.motion(body).before.gone)
      pickup = body;
  }
  if (pickup == no_body) return;
  board_.store(state);
  for (const BodyIndex door : world.parts().doors()) {
    if (board_.figure(door).gone || state.is_waiting(door)) continue;
    remove(door);
    note_phase(log, {.kind = PhaseKind::open, .body = door, .other = pickup});
    if (log != nullptr) log->add_event(EventKind::opening, door, pickup);
  }
}

void Referee::let_parts_act(FigureSnapshot& state, TickLog* log) {
  if (board_.world().minds_touching()) touch_parts(state, log);
  if (!board_.world().parts().doors().empty()) open_doors(state, log);
  board_.store(state);
}

bool Referee::goals_are_filled(const Snapshot& state) {
  const World& world = board_.world();
  const auto is_filled = [&](BodyIndex goal) {
    bool filled = false;
    board_.search(board_.figure(goal).bounds(), [&](BodyIndex body) {
      filled = filled || (world.body(body).kind == world.body(goal).accepts && board_.overlap(goal, body));
    });
    return filled && !state.is_waiting(goal);
  };
  if (world.goals().empty()) return false;
  return world.rules().win == Winning::any ? std::ranges::any_of(world.goals(), is_filled)
                                           : std::ranges::all_of(world.goals(), is_filled);
}

}  // namespace shadowbox
