// A game for tests to link to. Its one argument, if any, is `saves`, or a way to misbehave beyond x = 150:
// `drifts`, `exits`, `hangs` or `babbles`.
#include <chrono>
#include <string_view>
#include <thread>

#include "docs/loggers/shadowbox_log.h"
#include "tests/games/toy.hpp"

namespace {

using toy::State;

State game;
double speed = 2;
double dash = 12;
int starts = 0;

void restart(const char* level) {
  game = {.x = level != nullptr && std::string_view(level) == "far" ? 250 : 120};
  ++starts;
  log_body("floor", State::well, State::floor, 400, 80, "wall");
  log_body("well", 0, State::well_floor, State::well, 20, "wall");
  log_body("gate", State::gate, 0, State::gate_width, State::floor, "wall");
  log_body("coin", State::coin, State::floor - 4, 4, 4, "pickup");
}

void show() {
  log_body("hero", game.x, game.y, State::side, State::side, "player");
  if (game.has_coin) log_gone("gate");
  if (game.has_coin) log_gone("coin");
  if (game.is_won()) log_win();
}

}  // namespace

int main(int count, char** words) {
  const std::string_view mode = count > 1 ? words[1] : "";
  log_parameter("speed", &speed, 0, 9);
  log_parameter("dash", &dash, 0, 20);
  log_describe("levels", R"(["near","far"])");
  if (mode == "saves") log_state(&game, sizeof(game));
  log_link("LRJK", restart, show);
  while (log_is_linked() != 0) {
    game.tick(log_key('L', 0) != 0, log_key('R', 0) != 0, log_key('J', 0) != 0, log_key('K', 0) != 0,
              static_cast<int>(speed), static_cast<int>(dash));
    if (game.x > 150 && mode == "drifts") game.y -= starts % 2;
    if (game.x > 150 && mode == "exits") return 7;
    if (game.x > 150 && mode == "hangs") std::this_thread::sleep_for(std::chrono::hours(1));
    if (game.x > 150 && mode == "babbles") log_body("hero", 0, 0, -1, 8, "player");
    log_next_tick();
  }
}
