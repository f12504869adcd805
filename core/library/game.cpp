#include <shadowbox/game.hpp>

#include "core/run/ticker.hpp"
#include "core/scene/validation.hpp"

namespace shadowbox {

struct Game::Parts {
  Parts(std::shared_ptr<const World> shared, State now) : world(std::move(shared)), state(std::move(now)) {}

  std::shared_ptr<const World> world;
  State state;
  Ticker ticker;
};

Result<Game> Game::start(Scene scene) {
  if (const auto valid = validate(scene); !valid) return valid.error();
  const auto world = std::make_shared<const World>(std::move(scene));
  if (const auto playable = world->check_playable(); !playable) return playable.error();
  return Game(std::make_unique<Parts>(world, world->start()));
}

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Game::Game(const Game& other) : Game(std::make_unique<Parts>(other.parts_->world, other.parts_->state)) {}
Game& Game::operator=(const Game& other) { return *this = Game(other); }
Game::Game(Game&&) noexcept = default;
Game& Game::operator=(Game&&) noexcept = default;
Game::~Game() = default;

void Game::tick(HeldKeys keys) {
  parts_->ticker.tick(*parts_->world, parts_->state, {keys.up, keys.down, keys.left, keys.right});
}

const Scene& Game::scene() const { return parts_->world->scene(); }

Vec2 Game::position(std::size_t body) const {
  assert(body < scene().bodies.size());
  return parts_->world->placed(static_cast<BodyIndex>(body), parts_->state).position;
}

bool Game::won() const { return parts_->ticker.won(*parts_->world, parts_->state); }

}  // namespace shadowbox
