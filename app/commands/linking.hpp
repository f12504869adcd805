// Starting a linked game, for the commands. What goes wrong with the game is thrown as a `RefusedTick`.
#pragma once

#include "app/commands/commands.hpp"
#include "core/search/hunt/hunt.hpp"
#include "core/sources/link/frame_recording.hpp"
#include "core/sources/link/linked_game.hpp"
#include "core/sources/recording/recorded_run.hpp"

namespace shadowbox {

/// `--game`, `--level`, `--set` and the options of a recording.
Result<LinkRequest> read_link_request(const Arguments& arguments);
/// `--time` and `--require`.
Result<HuntOptions> read_hunt_options(const Arguments& arguments);

struct PlayedGame {
  std::shared_ptr<RecordedRun> run;
  std::vector<KeyedFrame> frames;
  /// Why the game did not play the tick after the last frame.
  std::optional<Error> failure;
};
/// As far as the keys go, or until it is won or lost.
Result<PlayedGame> play_game(std::unique_ptr<Connection> connection, const LinkRequest& request,
                             std::span<const Keys> keys);

/// 1 for a fault or an unclean start, and 3 if a requirement was not shown.
Status hunt_status(const HuntReport& report, const Requirements& required);
Result<Status> check_game(const Arguments& arguments);

}  // namespace shadowbox
