// The loop of a small platformer: it reacts to events, fires a shot, and starts again after a loss.

#include <shadowbox/game.hpp>

#include <iostream>

int main() {
  using namespace shadowbox;
  const auto scene = scene_from_file("ledges.json");
  const auto start = scene ? Game::start(*scene) : scene.error();
  if (!start) {
    std::cerr << start.error().message << '\n';
    return 2;
  }

  constexpr std::size_t hero = 0;
  Game game = *start;
  bool wary = false;
  for (int tick = 1; tick < 1000 && !game.won(); ++tick) {
    game.tick({.right = true, .jump = wary && game.position(hero).x > 110 && game.position(hero).x < 160});
    for (const GameEvent& event : game.events()) {
      if (!event.other) continue;
      const Body& other = scene->bodies[*event.other];
      if (event.type == GameEvent::Type::landing)
        std::cout << "play " << text_property(other, "sound").value_or("thud") << '\n';
      if (event.type == GameEvent::Type::pickup)
        std::cout << "score " << number_property(other, "worth").value_or(1) << '\n';
      if (event.type == GameEvent::Type::loss) std::cout << "killed by " << other.name << '\n';
    }
    if (game.lost()) {
      game = *start;
      wary = true;
    }
  }
  std::cout << "won at " << static_cast<double>(game.velocity(hero).x) / 10'000 << " px a tick\n";

  const int way = game.facing() == Facing::left ? -1 : 1;
  const auto shot = game.sweep(Shape::circle(4), game.position(hero), {500 * way, 0}, hero);
  if (shot && shot->x && shot->x->body)
    std::cout << "a shot hits " << scene->bodies[*shot->x->body].name << '\n';
}
