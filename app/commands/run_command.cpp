#include "app/commands/inputs.hpp"
#include "app/commands/linking.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "app/commands/searching.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/trace.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

Result<Status> verify(const Arguments& arguments, const Outcome& recorded, Timeline& timeline) {
  const std::vector<std::string> found = differences(recorded, outcome_of(timeline));
  if (arguments.json) {
    JsonList list = JsonList::array(Spacing::tight);
    for (const std::string& difference : found) list.add(json_string(difference));
    print_line(fmt::format(R"({{"matches":{},"differences":{}}})", found.empty(), list.text()));
  } else {
    print_line(found.empty() ? fmt::format("All {} came out as recorded.", counted(timeline.length(), "tick"))
                             : "The run does not come out as recorded.");
    for (const std::string& difference : found) print_line(fmt::format("  {}", difference));
  }
  return found.empty() ? Status::fine : Status::no;
}

/// `win` is asked of these keys, and the rest of the level.
Status meet(Requirements required, const Timeline& timeline) {
  Status status = Status::fine;
  if (std::erase(required, Requirement::win) > 0) {
    Tick tick = 0;
    while (tick <= timeline.length() && !timeline.won(tick)) ++tick;
    if (tick > timeline.length()) status = Status::no;
    if (status == Status::no) complain("--require win: these keys do not win");
  }
  const World& world = *timeline.start();
  Budget budget;
  Findings findings;
  if (std::ranges::any_of(required, [](Requirement each) { return each != Requirement::clean_start; })) {
    const TerminalWatch watch(budget);
    findings = check(world, budget, {required});
  }
  for (const Requirement each : required) {
    if (holds(each, world, findings) != true)
      complain(fmt::format("--require {}: {}", name_of(each), requirement_verdict(each, findings, world)));
  }
  return worse(status, status_of(all_hold(required, world, findings)));
}

TraceOptions trace_options(const Arguments& arguments) {
  return {arguments.json ? TraceFormat::json : (arguments.csv ? TraceFormat::csv : TraceFormat::text),
          arguments.explain};
}

Result<Status> run_recording(const Arguments& arguments) {
  if (!arguments.output.empty())
    return Error{arguments.scene +
                 ": a recording cannot be saved as a run, since it does not hold the game's rules"};
  std::optional<TraceWriter> trace;
  const auto write_until = [&](RunReader& run, Tick last) {
    if (!trace) trace.emplace(run, trace_options(arguments), print_line);
    trace->write_until(last);
    return false;
  };
  // A tick's faults are all known only once the next has ended. A file is read first, so that an error comes
  // alone.
  const bool is_live = arguments.follow || arguments.scene == "-";
  const auto run = read_recording(arguments, [&](RunReader& so_far) {
    return is_live && so_far.length() > 0 && write_until(so_far, so_far.length() - 1);
  });
  if (!run) return run.error();
  write_until(**run, max_ticks);
  return Status::fine;
}

Result<Status> run_game(const Arguments& arguments) {
  const auto required = read_requirements(arguments);
  if (!required) return required.error();
  if (!required->empty() && *required != Requirements{Requirement::win})
    return Error{"--require: a run of a linked game can be asked only for a win. `check` takes the rest"};
  if (!arguments.keys && arguments.keys_from.empty())
    return Error{"--keys or --keys-from is required, as in --keys \"R*40 RJ*9\""};
  if (!arguments.output.empty() && (arguments.output == "-" || !is_recording(arguments.output)))
    return Error{arguments.output +
                 ": a linked game's run is saved as a recording, so its name must end in .jsonl or .csv"};
  const auto output = read_output(arguments, Written::other);
  if (!output) return output.error();
  const auto keys = read_keys(arguments);
  if (!keys) return keys.error();
  const auto request = read_link_request(arguments);
  if (!request) return request.error();
  const auto played = play_game(Connection::open(request->launch), *request, *keys);
  if (!played) return played.error();
  if (!arguments.output.empty()) {
    if (const auto saved = write_user_file(*output, recording_of(played->frames, output->path)); !saved)
      return saved.error();
  }
  RecordedRun& run = *played->run;
  TraceWriter(run, trace_options(arguments), print_line).write_until();
  if (played->failure) return *played->failure;
  if (required->empty() || run.won(run.length())) return Status::fine;
  complain("--require win: these keys do not win");
  if (!arguments.keys_from.empty() && arguments.level.empty() && arguments.settings.empty())
    note("only the keys are taken from " + arguments.keys_from +
         ". Give any --level and --set that they were played with.");
  return Status::no;
}

}  // namespace

Result<Status> run_command(const Arguments& arguments) {
  if (!arguments.game.empty()) return run_game(arguments);
  if (is_recording(arguments.scene)) return run_recording(arguments);
  const auto required = read_requirements(arguments);
  if (!required) return required.error();
  const auto output = read_output(arguments, Written::scene);
  if (!output) return output.error();
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  const SceneFile& file = opened->file;
  const std::optional<Outcome> recorded = file.run ? file.run->outcome : std::nullopt;
  if (arguments.verify && !recorded)
    return Error{arguments.scene + ": --verify needs a saved run with an outcome, and no --keys"};
  auto timeline = timeline_of(file, arguments.scene);
  if (!timeline) return timeline.error();
  if (arguments.verify || !arguments.output.empty()) {
    if (const auto played = play_through(*timeline, arguments.scene); !played) return played.error();
  }
  if (arguments.verify) return worse(*verify(arguments, *recorded, *timeline), meet(*required, *timeline));
  // Before printing, since a reader that stops early ends the program.
  if (!arguments.output.empty()) {
    const auto saved = save_scene(*output, file.scene, SavedRun{timeline->log(), outcome_of(*timeline)});
    if (!saved) return saved.error();
  }

  TraceWriter(*timeline, trace_options(arguments), print_line).write_until();
  const auto played = play_through(*timeline, arguments.scene);
  return played ? Result{meet(*required, *timeline)} : played.error();
}

}  // namespace shadowbox
