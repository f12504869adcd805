// Loads a scene, holds the right arrow until it is won, and says where everything ended.

#include <shadowbox/game.hpp>

#include <iostream>

int main(int argc, char** argv) {
  const auto scene = shadowbox::scene_from_file(argc > 1 ? argv[1] : "kick.json");
  auto game = scene ? shadowbox::Game::start(*scene) : scene.error();
  if (!game) {
    std::cerr << game.error().message << '\n';
    return 2;
  }

  int ticks = 0;
  for (; ticks < 1000 && !game->won(); ++ticks) game->tick({.right = true});

  std::cout << (game->won() ? "won" : "not won") << " after " << ticks << " ticks\n";
  for (std::size_t i = 0; i < scene->bodies.size(); ++i) {
    const shadowbox::Vec2 position = game->position(i);
    std::cout << scene->bodies[i].name << " is at " << position.x << ", " << position.y << '\n';
  }
}
