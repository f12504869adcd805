// `check` of a linked game.
#include <fmt/format.h>

#include "app/commands/linking.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/searching.hpp"
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/search/hunt/hunt_words.hpp"
#include "core/sources/recording/fault_words.hpp"

namespace shadowbox {
namespace {

void add_hunt(JsonList& answer, const HuntReport& report) {
  std::vector<Example> faults;
  for (const HuntReport::Fault& fault : report.faults) faults.push_back(fault.example);
  answer.add("complete", "false").add("faults", faults_json(faults));
  if (report.win) answer.add("solvable", "true").add("win", example_json(*report.win));
  if (!report.taken.empty() || !report.untaken.empty())
    answer.add("pickups", pickups_json({{report.taken.begin(), report.taken.end()},
                                        {},
                                        {report.untaken.begin(), report.untaken.end()}}));
  answer.add("stuck_at", traps_json(report.traps))
      .add("stopped", json_string(name_of(report.ending)))
      .add("states", std::to_string(report.cells))
      .add("ticks_played", std::to_string(report.ticks))
      .add("ticks_per_second", std::to_string(report.ticks_a_second()));
}

void print_hunt(const HuntReport& report, const Requirements& required, EventMask allowed) {
  print_line(fault_verdict(report, allowed));
  for (const HuntReport::Fault& fault : report.faults) {
    print_line("  " + fault_text(fault));
    print_line("    " + key_script(fault.example.keys));
  }
  print_line(win_verdict(report));
  if (report.win && !report.win->keys.empty()) print_line("    " + key_script(report.win->keys));
  for (const Trap& trap : report.traps) {
    print_line(stuck_text(trap));
    print_line("    " + key_script(trap.keys));
  }
  if (const std::string pickups = pickup_verdict(report); !pickups.empty()) print_line(pickups);
  if (!report.unclean_start.empty()) print_line(report.unclean_start + '.');
  if (std::ranges::count(required, Requirement::no_dead_end) > 0)
    print_line("A linked game cannot be proved free of dead ends (soft-locks).");
  print_line(extent_verdict(report));
  if (report.faults.empty()) return;
  for (const HuntReport::Fault& fault : report.faults) {
    if (const std::string_view advice = advice_for(fault.example.kind); !advice.empty()) note(advice);
  }
  note(fmt::format("If all that is part of the game, give --allow {} before --game.",
                   allow_list(report, allowed)));
}

}  // namespace

Status hunt_status(const HuntReport& report, const Requirements& required) {
  if (!report.faults.empty() || !report.unclean_start.empty()) return Status::no;
  const bool is_shown = std::ranges::all_of(required, [&](Requirement each) { return report.shows(each); });
  return is_shown && report.ending != Ending::interrupted ? Status::fine : Status::limit;
}

Result<Status> check_game(const Arguments& arguments) {
  auto request = read_link_request(arguments);
  if (!request) return request.error();
  auto options = read_hunt_options(arguments);
  if (!options) return options.error();
  auto budget = read_budget(arguments);
  if (!budget) return budget.error();
  std::unique_ptr<Connection> connection = Connection::open(request->launch);
  const Greeting greeting = connection->greeting();
  const bool wants_all =
      lower_case(arguments.level) == "all" && std::ranges::count(greeting.levels, arguments.level) == 0;
  if (wants_all && greeting.levels.empty()) return Error{"--level all: the game lists no levels"};

  Status status = Status::fine;
  for (const std::string& level : wants_all ? greeting.levels : std::vector{arguments.level}) {
    if (StopRequests::any()) break;
    request->level = level;
    const auto setup = set_up_link(*request, greeting);
    if (!setup) return setup.error();
    if (!connection) connection = Connection::open(request->launch);
    auto game = std::make_unique<LinkedGame>(std::exchange(connection, nullptr), *setup);
    options->tolerance = setup->recording.tolerance;
    TerminalWatch watch(*budget);
    watch.heading = wants_all ? fmt::format("Level {}. ", level) : "";
    options->meanwhile = [&](const HuntReport& so_far) {
      for (const HuntReport::Fault& fault : so_far.faults)
        watch.tell_early(fmt::format("So far: a fault, {}.", name_of(fault.example.kind)));
      if (so_far.win) watch.tell_early("So far: it can be won.");
    };
    const HuntReport report = hunt(std::move(game), *budget, *options);
    watch.clear_line();
    status = worse(status, hunt_status(report, options->required));
    if (arguments.json) {
      JsonList answer = JsonList::object(Spacing::tight);
      if (wants_all) answer.add("level", json_string(level));
      add_hunt(answer, report);
      print_line(answer.text());
    } else {
      if (wants_all) print_line(fmt::format("Level {}.", level));
      print_hunt(report, options->required, request->recording.allowed);
    }
    std::fflush(stdout);
  }
  return status;
}

}  // namespace shadowbox
