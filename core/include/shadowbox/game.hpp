#pragma once

// Plays a scene, by the same code as the sandbox and the commands. docs/rules.md says what a tick does.

#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

/// Reads a scene file. Warnings, as of keys that it does not know, are added to `warnings` if that is given.
Result<Scene> scene_from_file(const std::filesystem::path& path,
                              std::vector<std::string>* warnings = nullptr);

/// The same, from a file's content. Its image paths are left as they are written.
Result<Scene> scene_from_text(std::string text, std::vector<std::string>* warnings = nullptr);

/// The keys held for one tick. Under `platformer`, up jumps too if the scene has no ladder.
struct alignas(8) HeldKeys {
  bool up = false;
  bool down = false;
  bool left = false;
  bool right = false;
  bool jump = false;
  /// No built-in model reads it.
  bool action = false;
};

/// One of a body's `properties`: a string's content, or any other value as JSON. Empty if it has no such key.
std::optional<std::string> text_property(const Body& body, std::string_view key);
/// Also empty if that is no number. True is 1 and false 0.
std::optional<double> number_property(const Body& body, std::string_view key);

/// Two bodies that overlapped or met in a tick, by their places in the scene, the lower first.
struct Contact {
  std::size_t a = 0;
  std::size_t b = 0;

  bool operator==(const Contact&) const = default;
};

/// Something that happened in a tick.
struct GameEvent {
  enum class Type : std::uint8_t {
    /// `other` is the spring or the wall, if it was from one.
    jump,
    /// `other` is the ground.
    landing,
    push,
    blocked,
    kick,
    bounce,
    /// `other` is the pickup.
    pickup,
    /// `body` is the door, and `other` the last pickup that it needed.
    opening,
    /// `other` is the wall that moved.
    crush,
    /// `other` is the hazard or the wall.
    loss,
  };

  Type type = Type::jump;
  std::size_t body = 0;
  /// Absent for the field's edge or the pit.
  std::optional<std::size_t> other;

  bool operator==(const GameEvent&) const = default;
};

/// Where a swept move ended, and what stopped it on each axis.
struct Slide {
  struct Hit {
    /// Absent for the field's edge.
    std::optional<std::size_t> body;
    /// Out of what was hit, in lowest terms.
    Vec2 normal;
  };

  Vec2 position;
  std::optional<Hit> x;
  std::optional<Hit> y;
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

  /// Call it `scene().rules.tick_rate` times a second. It goes on after a win, and changes nothing after a
  /// loss.
  void tick(HeldKeys keys);

  /// As it was given: playing never changes it.
  const Scene& scene() const;
  // A `body` is a place in `scene().bodies`, and there must be such a body.

  /// Where it is now.
  Vec2 position(std::size_t body) const;
  /// Whether the goals are filled, and the run is not lost.
  bool won() const;
  bool lost() const;
  /// A pickup that is taken, a door that is open, or a ball or crate that is crushed.
  bool gone(std::size_t body) const;
  /// In ten-thousandths of a pixel a tick. For a body with a path, its next move.
  Velocity velocity(std::size_t body) const;
  /// The player's.
  Facing facing() const;
  /// Whether the player, a ball or a crate is on the ground of a platformer.
  bool standing(std::size_t body) const;
  bool climbing() const;

  // Of the last tick, in the order in which they happened. They are worked out when first asked for, and
  // last until the next tick.
  std::span<const Contact> contacts() const;
  std::span<const GameEvent> events() const;

  /// Puts the player, a ball or a crate somewhere, whatever is there. It refuses any other body.
  Result<void> place(std::size_t body, Vec2 position);
  /// Likewise. A player's is steered from there on the next tick.
  Result<void> set_velocity(std::size_t body, Velocity velocity);

  /// Moves any shape on X and then on Y, as a body would move, until it is flush with a solid or the field's
  /// edge. It pushes and changes nothing, and passes through `ignored`. Its numbers are within ±1,000,000.
  Result<Slide> sweep(const Shape& shape, Vec2 from, Vec2 by, std::optional<std::size_t> ignored = {}) const;

 private:
  struct Parts;
  explicit Game(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace shadowbox
