#pragma once

#include <filesystem>
#include <functional>

#include "core/sim/tick_context.hpp"
#include "core/sources/link/messages.hpp"

namespace shadowbox {

/// How to start a game.
struct Launch {
  std::vector<std::string> command;
  /// Empty for ours.
  std::filesystem::path folder;
  /// Someone is at the window. The game then draws itself, and may take as long as it likes.
  bool is_watched = false;
  /// If given, it is asked every few milliseconds of a wait, on any thread.
  std::function<bool()> is_cancelled;
};

/// Thrown when a wait for a game is cancelled.
struct WaitCancelled : RefusedTick {
  WaitCancelled() : RefusedTick("the wait for the game was cancelled") {}
};

/// A running game, and lines to and from it. What goes wrong is thrown as a `RefusedTick`.
class Connection {
 public:
  /// In bytes.
  static constexpr std::size_t longest_line = 64 << 20;

  /// Starts the game, and waits for its greeting on the loopback address.
  static std::unique_ptr<Connection> open(const Launch& launch);
  /// Closes the connection, and ends the game if it does not exit.
  virtual ~Connection() = default;

  virtual const Greeting& greeting() const = 0;
  /// Every answer so far must have been received.
  virtual void send(std::string_view lines) = 0;
  /// The next line that is not blank, without its end. It lasts until the next call.
  virtual std::string_view receive() = 0;
  /// Throws if the game has gone. It does not wait.
  virtual void check_alive() = 0;
};

}  // namespace shadowbox
