#include <fmt/core.h>
#include <algorithm>
#include <shadowbox/game.hpp>

#include "core/library/sweep.hpp"
#include "core/library/tick_teller.hpp"
#include "core/scene/validation.hpp"
#include "core/scene/words.hpp"
#include "core/sim/meeting.hpp"
#include "core/sim/ticker.hpp"

namespace shadowbox {

struct Game::Parts {
  Parts(std::shared_ptr<const World> first, std::shared_ptr<const World> current, State now, TickTeller last)
      : given(std::move(first)), world(std::move(current)), state(std::move(now)), teller(std::move(last)) {
    ticker.take_positions(*world, state);
  }

  BodyIndex index(std::size_t body) const {
    assert(body < world->scene().bodies.size());
    return static_cast<BodyIndex>(body);
  }

  Result<void> check_mover(std::size_t body) const {
    if (world->moves(index(body))) return {};
    return Error{fmt::format("bodies[{}]: found a {}, expected a player, ball or crate", body,
                             name_of(world->body(index(body)).kind))};
  }

  /// To be called before a change between ticks.
  Mover& mover_to_change(std::size_t body) {
    teller.catch_up(*world);
    teller.lose_track();
    return state.movers[world->slot(index(body))];
  }

  /// They differ once a body that the scene leaves at rest has been given a velocity.
  std::shared_ptr<const World> given;
  std::shared_ptr<const World> world;
  State state;
  /// Always in step with the state.
  Ticker ticker;
  TickTeller teller;
};

Result<Game> Game::start(Scene scene) {
  if (const auto valid = validate(scene); !valid) return valid.error();
  const auto world = std::make_shared<const World>(std::move(scene));
  if (const auto playable = world->check_player(); !playable) return playable.error();
  if (!world->traits().is_built_in)
    return Error{"rules.script: only the program plays scripts, since the library has no Lua"};

  return Game(std::make_unique<Parts>(world, world, world->start(), TickTeller(*world)));
}

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Game::Game(const Game& other)
    : Game(std::make_unique<Parts>(other.parts_->given, other.parts_->world, other.parts_->state,
                                   other.parts_->teller)) {}
Game& Game::operator=(const Game& other) { return *this = Game(other); }
Game::Game(Game&&) noexcept = default;
Game& Game::operator=(Game&&) noexcept = default;
Game::~Game() = default;

void Game::tick(HeldKeys keys) {
  const Keys held{keys.up, keys.down, keys.left, keys.right, keys.jump, keys.action};
  parts_->teller.expect(parts_->state, held);
  parts_->ticker.tick_on(*parts_->world, parts_->state, held);
}

const Scene& Game::scene() const { return parts_->given->scene(); }

Vec2 Game::position(std::size_t body) const {
  return parts_->world->placed(parts_->index(body), parts_->state).position;
}
bool Game::won() const { return parts_->ticker.has_won(*parts_->world, parts_->state); }
bool Game::lost() const { return parts_->state.lost; }
bool Game::gone(std::size_t body) const { return parts_->world->is_gone(parts_->index(body), parts_->state); }
Facing Game::facing() const { return parts_->state.facing; }
bool Game::climbing() const { return parts_->state.controller.climbing; }

Velocity Game::velocity(std::size_t body) const {
  const World& world = *parts_->world;
  const State& state = parts_->state;
  const BodyIndex index = parts_->index(body);
  if (world.moves(index)) return state.movers[world.slot(index)].velocity;
  if (world.team(index) == no_body || gone(body) || lost()) return {};
  const Team& team = world.parts().teams()[world.team(index)];
  const Vec2 move = team.route.offset_after(state.clock + 1, team.speed) - world.offset(index, state);
  return {move.x * fine_pixel, move.y * fine_pixel};
}

bool Game::standing(std::size_t body) const {
  const BodyIndex index = parts_->index(body);
  return parts_->world->moves(index) && stands(parts_->ticker.look(*parts_->world, parts_->state), index);
}

std::span<const Contact> Game::contacts() const {
  parts_->teller.catch_up(*parts_->world);
  return parts_->teller.contacts();
}

std::span<const GameEvent> Game::events() const {
  parts_->teller.catch_up(*parts_->world);
  return parts_->teller.events();
}

Result<void> Game::place(std::size_t body, Vec2 position) {
  if (auto moves = parts_->check_mover(body); !moves) return moves;
  if (within_limits(position) != position) return Error{"position: beyond the limit of ±1,000,000"};
  Mover& mover = parts_->mover_to_change(body);
  mover.position = position;
  mover.carry = {};
  parts_->ticker.take_positions(*parts_->world, parts_->state);
  return {};
}

Result<void> Game::set_velocity(std::size_t body, Velocity velocity) {
  if (auto moves = parts_->check_mover(body); !moves) return moves;
  const bool nudged = body == parts_->world->player() && scene().rules.nudge > 0;
  const FineSpeed most = nudged ? max_nudged_speed : max_speed;
  if (std::min(velocity.x, velocity.y) < -most || std::max(velocity.x, velocity.y) > most)
    return Error{fmt::format("velocity: beyond the limit of ±{} pixels a tick", fine_text(most))};
  parts_->mover_to_change(body).velocity = velocity;
  if (body != parts_->world->player() &&
      !std::ranges::binary_search(parts_->world->drifters(), parts_->index(body))) {
    const auto loosened = std::make_shared<World>(*parts_->world);
    loosened->let_all_drift();
    parts_->world = loosened;
    parts_->ticker.take_positions(*loosened, parts_->state);
  }
  return {};
}

Result<Slide> Game::sweep(const Shape& shape, Vec2 from, Vec2 by, std::optional<std::size_t> ignored) const {
  const Vec2 size = shape.bounds().size();
  if (!shape.is_polygon() && (std::min(size.x, size.y) < 1 || within_limits(size) != size))
    return Error{"shape: expected a size from 1 to 1,000,000"};
  if (within_limits(from) != from || within_limits(by) != by)
    return Error{"the move is beyond the limit of ±1,000,000"};
  return sweep_shape(parts_->ticker.look(*parts_->world, parts_->state), {&shape, from}, by,
                     ignored ? parts_->index(*ignored) : no_body);
}

}  // namespace shadowbox
