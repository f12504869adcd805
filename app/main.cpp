#include "app/commands/commands.hpp"
#include "app/commands/printing.hpp"
#include "app/platform/fonts.hpp"
#include "app/platform/signals.hpp"
#include "core/formats/open_scene.hpp"
#include "core/io/key_script.hpp"
#include "core/platform/files.hpp"
#include "core/search/replay.hpp"
#include "core/sources/recording/recording_source.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include "app/platform/start_up.hpp"

namespace shadowbox {
namespace {

using Command = Result<Status> (*)(const Arguments&);

std::string footer() {
  std::string names;
  for (const Preset& preset : presets()) {
    const bool wraps = names.size() - (names.rfind('\n') + 1) + preset.name.size() > 96;
    names += fmt::format("{}{}", names.empty() ? "" : (wraps ? ",\n  " : ", "), preset.name);
  }
  return fmt::format(
      "With no command, the sandbox opens on SCENE, or on the demo. `COMMAND --help` lists a command's "
      "options.\n\nA SCENE is a scene file, a Tiled, LDtk or Sokoban file, a recording of another game, or "
      "one of these presets:\n  {}\n\nWith --game and its command last of all, the user's own game is played "
      "in place of a SCENE:\n  shadowbox check --time 60 --game python3 main.py\n\nA key script lists the "
      "keys held on each tick (a frame of game logic): U, D, L and R for the arrows,\nJ for jump, K for "
      "action, or - for none. RJ*6 holds Right and jump for 6 ticks:\n  shadowbox run classic --keys \"D*14 "
      "R*20\" --set step=36\n\nExit status: 0 fine, 1 the answer is no, 2 bad input or usage, 3 stopped at a "
      "limit.",
      names + ", " + std::string(recording_preset));
}

class CommandLine {
 public:
  /// `game` is all that follows `--game`.
  explicit CommandLine(std::vector<std::string> game) {
    arguments_.game = std::move(game);
    app_.set_version_flag("--version", "shadowbox " SHADOWBOX_VERSION);
    app_.require_subcommand(0, 1);
    add_sandbox();
    add_run();
    add_questions();
    add_searches();
    add_writers();
    app_.footer(footer);
  }

  int run(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::ParseError& failure) {
      if (failure.get_exit_code() == 0) return app_.exit(failure);
      complain(failure.what());
      std::fputs((hint({words + 1, words + count}) + "See `shadowbox --help`.\n").c_str(), stderr);
      return static_cast<int>(Status::bad_input);
    }
    // A command's own options would silently replace those before it.
    if (!app_.get_subcommands().empty() && !app_.parse_order().empty()) {
      return refuse(fmt::format("the command `{}` must come first", app_.get_subcommands()[0]->get_name()));
    }
    const Result<Status> status = run_command_line();
    if (!status) return refuse(status.error().message);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      return refuse("cannot write to standard output");
    return static_cast<int>(*status);
  }

  static int refuse(const std::string& message) {
    complain(message);
    show_failure(message);
    return static_cast<int>(Status::bad_input);
  }

 private:
  Result<Status> run_command_line() const try {
    const CLI::App& chosen = app_.get_subcommands().empty() ? app_ : *app_.get_subcommands()[0];
    if (const auto fits = check_game_options(chosen); !fits) return fits.error();
    return command_(arguments_);
  } catch (const RefusedTick& refused) {
    return Error{arguments_.game.empty() ? arguments_.scene + ": " + refused.what() : refused.what()};
  } catch (const FalseExample& error) {
    return Error{arguments_.scene + ": " + error.what()};
  } catch (const std::bad_alloc&) {
    return out_of_memory(arguments_.scene);
  }

  Result<void> check_game_options(const CLI::App& command) const {
    if (arguments_.game.empty() && !arguments_.time.empty())
      return Error{"--time is for a linked game, which --game starts"};
    if (arguments_.game.empty()) return {};
    if (command.get_option_no_throw("--game") == nullptr)
      return Error{fmt::format("`{}` takes no --game, which is for the window, run, check, sweep and compare",
                               command.get_name())};
    if (command.count("SCENE") > 0 && command.get_name() != "compare")
      return Error{
          fmt::format("found {} as well as --game. To lay the game over a scene or a map, give --over",
                      in_quotes(arguments_.scene))};
    for (const char* name :
         {"--follow", "--quick", "--max-states", "--verify", "--against", "--tick", "--phase", "OTHER"}) {
      const CLI::Option* option = command.get_option_no_throw(name);
      if (option != nullptr && option->count() > 0)
        return Error{fmt::format("{} cannot be given with --game", name)};
    }
    return {};
  }

  /// It is here for the help. `take_game` has already taken it, and all that follows.
  static void add_game(CLI::App& command) {
    command
        .add_option(
            "--game",
            "Run the user's own game in place of a SCENE. It takes all the words after it, so it comes last")
        ->type_name("COMMAND...")
        ->group("For a linked game");
  }

  /// For the likeliest slips: a misspelt command, and a key script with no quotes.
  std::string hint(const std::vector<std::string_view>& words) const {
    for (const CLI::App* command : app_.get_subcommands({})) {
      const std::string& name = command->get_name();
      if (app_.get_subcommands().empty() && !words.empty() && resembles(words[0], name))
        return fmt::format("Is the command `{}`? ", name);
    }
    const auto keys = std::ranges::find(words, "--keys");
    const bool unquoted = words.end() - keys > 2 && parse_key_script(*(keys + 2));
    return unquoted ? "A key script of several words needs quotes round it. " : "";
  }

  void add_recording(CLI::App& command) {
    const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
      command.add_option(name, value, help)->type_name(type)->group("For a recording or a linked game");
    };
    add("--over", arguments_.over, "SCENE", "Take the walls, field and art from this scene or map");
    add("--anchor", arguments_.anchor, "PLACE",
        "Which point of a body its x and y give: corner (top left), center or bottom");
    add("--scale", arguments_.scale, "N", "Pixels per unit of the game's coordinates");
    add("--tolerance", arguments_.tolerance, "PX",
        "Overlap between solids that is not yet a fault; 0.01 if not given");
    command.add_flag("--y-up", arguments_.y_up, "The game's Y axis points up")
        ->group("For a recording or a linked game");
    command.add_flag("--follow", arguments_.follow, "Keep reading a recording as it grows")
        ->group("For a recording or a linked game");
  }

  void add_tick(CLI::App& command) {
    command.add_option("--tick", arguments_.tick, "Go to this tick of a saved run or a recording")
        ->type_name("N");
  }

  CLI::Option* add_scene(CLI::App& command) {
    command
        .add_option("--set", arguments_.settings,
                    "Change the scene first, as in step=36 or ball.position=200,150; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--level", arguments_.level, "Which level of a map, by its number from 1 or its name")
        ->type_name("N|NAME");
    command
        .add_option("--role", arguments_.roles,
                    "What a map's layer, class, property or tile becomes, as in Ground=wall; may be repeated")
        ->type_name("WHAT=KIND")
        ->allow_extra_args(false);
    command.add_flag("--guess", arguments_.guess, "With --role, still guess the roles that it does not give");
    command
        .add_option("--allow", arguments_.allowed,
                    "Faults to ignore because the game intends them, as in escape,teleport")
        ->type_name("KINDS")
        ->allow_extra_args(false);
    add_recording(command);
    return command.add_option(
        "SCENE", arguments_.scene,
        "A scene file, a saved run, a Tiled, LDtk or Sokoban file, a recording, or a preset's name");
  }

  CLI::App& add_command(const char* name, const char* summary, Command command) {
    CLI::App& added = *app_.add_subcommand(name, summary);
    added.callback([this, command] { command_ = command; });
    add_scene(added)->required(arguments_.game.empty() || command == compare_command);
    return added;
  }

  void add_keys(CLI::App& command, const char* help) {
    command
        .add_option_function<std::string>(
            "--keys", [this](const std::string& script) { arguments_.keys = script; }, help)
        ->type_name("SCRIPT");
  }
  void add_keys_from(CLI::App& command) {
    command.add_option("--keys-from", arguments_.keys_from, "Take the keys of this saved run or recording")
        ->type_name("RUN")
        ->excludes("--keys");
  }
  CLI::Option* add_json(CLI::App& command) {
    return command.add_flag("--json", arguments_.json, "Print JSON");
  }
  void add_phase(CLI::App& command) {
    command
        .add_option("--phase", arguments_.phase,
                    "Stop part-way through the last tick, at a phase such as move, project or push")
        ->type_name("NAME");
  }
  void add_size(CLI::App& command) {
    command.add_option("--size", arguments_.size, "The size of the window or image, in pixels")
        ->type_name("WxH");
  }
  void add_require(CLI::App& command) {
    command
        .add_option(
            "--require", arguments_.required,
            "Exit with status 1 unless the level passes these: win, no-dead-end, pickups, clean-start")
        ->type_name("LIST")
        ->allow_extra_args(false);
  }

  void add_overwrite(CLI::App& command) {
    command.add_flag("--overwrite", arguments_.overwrite,
                     "Replace the output's file even if it is not one that Shadowbox wrote");
  }

  void add_screenshot(CLI::App& command) {
    command
        .add_option("--screenshot", arguments_.output,
                    "Save the window as a PNG once it stops changing, and quit")
        ->type_name("FILE");
  }

  void add_sandbox() {
    add_scene(app_);
    add_game(app_);
    add_keys(app_, "Play these keys in the window, then pause");
    add_phase(app_);
    add_tick(app_);
    CLI::App& play = add_command("play", "Play the scene without the editor; Esc quits", play_command);
    for (CLI::App* command : {&app_, &play}) {
      add_size(*command);
      add_screenshot(*command);
      add_overwrite(*command);
    }
  }

  void add_run() {
    CLI::App& run = add_command("run", "Simulate, and print each tick", run_command);
    add_keys(run, "The keys to hold on each tick, as in \"D*14 R*20\"; a saved run has its own");
    add_keys_from(run);
    add_game(run);
    add_require(run);
    CLI::Option* json = add_json(run);
    CLI::Option* explain = run.add_flag("--explain", arguments_.explain,
                                        "Also print what happens within each tick, phase by phase");
    CLI::Option* csv = run.add_flag("--csv", arguments_.csv, "Print CSV")->excludes(json, explain);
    CLI::Option* save =
        run.add_option("--save", arguments_.output, "Also save the run, with its outcome")->type_name("FILE");
    add_overwrite(run);
    run.add_flag("--verify", arguments_.verify, "Only check a saved run against its recorded outcome")
        ->excludes(explain, csv, save);
  }

  void add_questions() {
    CLI::App& compare =
        add_command("compare", "Find the first tick on which two runs differ, as after a change of rules",
                    compare_command);
    add_keys(compare, "The keys to hold on each tick, as in \"D*14 R*20\"; a saved run has its own");
    add_keys_from(compare);
    add_game(compare);
    compare
        .add_option("--against", arguments_.against,
                    "What to change in the second run, as in step=36; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    compare
        .add_option("OTHER", arguments_.more_scenes,
                    "If SCENE is a recording: a second one, or a scene to play with the same keys")
        ->expected(1);
    CLI::App& explain = add_command("explain", "Say why two bodies overlap or not", explain_command);
    explain.add_option("BODIES", arguments_.bodies, "The names of the two bodies")->expected(2)->required();
    add_keys(explain, "Play these keys first");
    CLI::App& overlaps = add_command("overlaps", "List every overlapping pair of solids", overlaps_command);
    add_tick(explain);
    add_tick(overlaps);
    for (CLI::App* command : {&compare, &explain, &overlaps}) add_json(*command);
  }

  void add_searches() {
    CLI::App& check =
        add_command("check", "Find collision faults, a win, soft-locks (dead ends) and unreachable pickups",
                    check_command);
    check.add_option("MORE", arguments_.more_scenes,
                     "More scenes or maps. Several levels are reported as a table");
    check.add_flag("--quick", arguments_.quick,
                   "Answer in about a second, without trying every key sequence");
    CLI::App& solve = add_command("solve", "Find the fewest ticks to a win", solve_command);
    solve.add_flag("--any", arguments_.any_win, "Stop at the first win, even if it is not the shortest");
    CLI::App& sweep =
        add_command("sweep", "Check or solve for each value of one or two settings", sweep_command);
    sweep
        .add_option("--vary", arguments_.vary,
                    "A setting and its values, as in step=1..40, gravity=0.2..1:0.1 or model=classic,swept; "
                    "give it twice for a grid")
        ->type_name("KEY=VALUES")
        ->allow_extra_args(false)
        ->required();
    sweep.add_flag("--solve", arguments_.solves, "Look for a win rather than for faults");
    for (CLI::App* command : {&check, &solve, &sweep}) {
      command
          ->add_option("--max-states", arguments_.max_states,
                       command == &sweep ? "The most states to search for each value; 5M if not given"
                                         : "Stop after this many states")
          ->type_name("COUNT");
      command->add_option("--max-memory", arguments_.max_memory, "Stop at this much memory; 2GB if not given")
          ->type_name("AMOUNT");
      command
          ->add_option("--threads", arguments_.threads,
                       "Threads to search with; one for each CPU core if not given")
          ->type_name("COUNT");
      add_json(*command);
    }
    for (CLI::App* command : {&check, &sweep}) {
      add_require(*command);
      add_game(*command);
      command
          ->add_option("--time", arguments_.time,
                       command == &sweep ? "How long to play the game for each value; 30 if not given"
                                         : "How long to play the game; 30 if not given")
          ->type_name("SECONDS")
          ->group("For a linked game");
    }
    sweep.add_flag("--csv", arguments_.csv, "Print CSV")->excludes("--json");
  }

  void add_writers() {
    CLI::App& convert =
        add_command("convert", "Import a map as a scene, or export a scene for Tiled", convert_command);
    convert
        .add_option("OUT", arguments_.output, "The file to write: .json for a scene, .tmx or .tmj for Tiled")
        ->required();
    add_tick(convert);
    add_json(convert);
    add_overwrite(convert);
    CLI::App& render =
        add_command("render", "Draw the scene and its axis projections as a PNG", render_command);
    render.add_option("-o,--output", arguments_.output, "The PNG to write")->type_name("FILE")->required();
    add_keys(render, "Play these keys first");
    add_phase(render);
    add_tick(render);
    add_size(render);
    add_overwrite(render);
    render.add_option("--pair", arguments_.bodies, "The two bodies to project")
        ->expected(2)
        ->allow_extra_args(false)
        ->type_name("NAME");
    render.add_flag("--close-up", arguments_.close_up, "Zoom to the pair");
  }

  CLI::App app_{"Shadowbox: a sandbox and level editor for collision by projection.", "shadowbox"};
  Arguments arguments_{.scene = "builtin:classic"};
  Command command_ = sandbox_command;
};

/// Takes `--game` and all that follows off the words. Absent if it is not among them.
std::optional<std::vector<std::string>> take_game(std::vector<std::string>& words) {
  const auto flag = std::ranges::find_if(
      words, [](const std::string& word) { return word == "--game" || word.starts_with("--game="); });
  if (flag == words.end()) return std::nullopt;
  std::vector<std::string> game(flag + 1, words.end());
  if (*flag != "--game") game.insert(game.begin(), flag->substr(flag->find('=') + 1));
  words.erase(flag, words.end());
  return game;
}

}  // namespace
}  // namespace shadowbox

int main(int count, char** words) {
  std::vector<std::string> arguments = shadowbox::start_up(count, words);
  const auto game = shadowbox::take_game(arguments);
  if (game && game->empty())
    return shadowbox::CommandLine::refuse(
        "--game needs the command that starts the game, as in --game love .");
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  shadowbox::use_system_fonts();
  try {
    return shadowbox::CommandLine(game.value_or(std::vector<std::string>{}))
        .run(static_cast<int>(pointers.size()), pointers.data());
  } catch (const std::exception& failure) {
    return shadowbox::CommandLine::refuse(failure.what());
  }
}
