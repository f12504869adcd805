#pragma once

// Plays a scene, by the same code as the sandbox and the commands. docs/rules.md says what a tick does.

#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace shadowbox {

/// Reads a scene file. Warnings, as of keys that it does not know, are added to `warnings` if that is given.
Result<Scene> scene_from_file(const std::filesystem::path& path,
                              std::vector<std::string>* warnings = nullptr);

/// The same, from a file's content. Its image paths are left as they are written.
Result<Scene> scene_from_text(std::string text, std::vector<std::string>* warnings = nullptr);

/// The keys held for one tick. Under `platformer`, up jumps.
struct HeldKeys {
  bool up = false;
  bool down = false;
  bool left = false;
  bool right = false;
};

/// A scene in play. The same scene and keys give the same positions on every machine.
///
/// A copy goes its own way from the same moment, and costs only by the bodies that move: keep one to restart
/// or to roll back. Each game serves one thread at a time. One that has been moved from may only be assigned
/// to or destroyed.
class Game {
 public:
  /// Refuses a scene that breaks a limit of the file format, or has not exactly one player. Its bodies need
  /// no ids or names.
  static Result<Game> start(Scene scene);

  Game(const Game& other);
  Game& operator=(const Game& other);
  Game(Game&&) noexcept;
  Game& operator=(Game&&) noexcept;
  ~Game();

  /// Call it `scene().rules.tick_rate` times a second. It goes on after a win.
  void tick(HeldKeys keys);

  /// As it was given: playing never changes it.
  const Scene& scene() const;
  /// Where `scene().bodies[body]` is now. There must be such a body.
  Vec2 position(std::size_t body) const;
  /// Whether there are goals, and each now overlaps a body of the kind that it accepts.
  bool won() const;

 private:
  struct Parts;
  explicit Game(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace shadowbox
