#include "app/commands/linking.hpp"

#include <fmt/format.h>

#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "app/commands/searching.hpp"
#include "app/platform/signals.hpp"
#include "core/formats/game_levels.hpp"
#include "core/io/key_script.hpp"

namespace shadowbox {

Result<LinkRequest> read_link_request(const Arguments& arguments) {
  Arguments of_rows = arguments;
  of_rows.scene.clear();
  of_rows.settings.clear();
  of_rows.keys.reset();
  of_rows.keys_from.clear();
  of_rows.required.clear();
  // The level is the game's. It is the map's too, if that has several.
  if (arguments.over.empty() || level_names(arguments.over).size() < 2) of_rows.level.clear();
  auto options = read_recording_options(of_rows);
  if (!options) return options.error();
  return LinkRequest{{.command = arguments.game, .is_cancelled = StopRequests::any},
                     arguments.level,
                     arguments.settings,
                     *std::move(options),
                     !arguments.tolerance.empty()};
}

Result<HuntOptions> read_hunt_options(const Arguments& arguments) {
  auto required = read_requirements(arguments);
  if (!required) return required.error();
  HuntOptions options{.required = *std::move(required)};
  if (arguments.time.empty()) return options;
  std::string_view digits = trimmed(arguments.time);
  if (digits.ends_with('s')) digits.remove_suffix(1);
  const std::optional<double> seconds = parse_real(trimmed(digits));
  if (!seconds || !(*seconds > 0 && *seconds <= 1e7))
    return Error{
        fmt::format("--time: found {}, expected seconds, as in 30 or 0.5", in_quotes(arguments.time))};
  options.seconds = *seconds;
  return options;
}

Result<PlayedGame> play_game(std::unique_ptr<Connection> connection, const LinkRequest& request,
                             std::span<const Keys> keys) {
  const auto setup = set_up_link(request, connection->greeting());
  if (!setup) return setup.error();
  Keys unread;
  for (const Keys held : keys) unread = unread | held.without(connection->greeting().keys);
  if (unread.any())
    warn(fmt::format("the game reads only the keys {}, so it is not sent {}",
                     key_word(connection->greeting().keys), key_word(unread)));

  PlayedGame played{std::make_shared<RecordedRun>("the game", setup->recording)};
  LinkedGame game(std::move(connection), *setup,
                  [&](std::string_view line, Keys held, const LinkedGame& sender) {
                    if (const auto read = read_frame(line, &played.run->source(), sender.tick(), held); !read)
                      throw RefusedTick(read.error().message);
                    played.frames.push_back({std::string(line), held});
                  });
  game.foresee(keys);
  try {
    for (const Keys held : keys) game.step(held, nullptr);
  } catch (const RefusedTick& refused) {
    played.failure = Error{refused.what()};
  }
  for (const std::string& line : played.run->source().notes()) note(line);
  if (const auto better = played.run->source().tracker().better_layout())
    note("the game's bodies do not seem to line up with the map. They would with " + flags_of(*better));
  if (!played.failure && game.tick() < keys.size())
    note(fmt::format("the game is {} on tick {}, so the rest of the keys are not played",
                     game.now().won ? "won" : "lost", game.tick()));
  return played;
}

}  // namespace shadowbox
