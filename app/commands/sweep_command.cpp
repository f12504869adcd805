#include "app/commands/linking.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/searching.hpp"
#include "core/run/narration.hpp"
#include "core/search/hunt/hunt_words.hpp"
#include "core/search/parameter_sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace shadowbox {
namespace {

std::size_t widest(const Variation& variation) {
  return std::ranges::max(variation.values, {}, &std::string::size).size();
}

/// Each variation has a column, before the result.
void print_table_row(const ParameterSweep& sweep, const std::vector<std::string>& values,
                     std::string_view result) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Variation& variation = sweep.variations[i];
    print(fmt::format("{:>{}}  ", values[i], std::max(variation.key.size(), widest(variation))));
  }
  print_line(result);
  std::fflush(stdout);
}

void print_map(const ParameterSweep& sweep) {
  const Variation& across = sweep.variations[0];
  const Variation& down = sweep.variations[1];
  const std::size_t margin = std::max(down.key.size(), widest(down));
  const std::size_t width = widest(across) + 1;
  print_line();
  print_line(fmt::format("{:{}}  {}", "", margin, across.key));
  print(fmt::format("{:>{}} ", down.key, margin));
  for (const std::string& value : across.values) print(fmt::format("{:>{}}", value, width));
  for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
    if (cell % sweep.columns() == 0) {
      print_line();
      print(fmt::format("{:>{}} ", sweep.values(cell)[1], margin));
    }
    print(fmt::format("{:>{}}", symbol_of(sweep.cells[cell].soundness), width));
  }
  print_line();
  print_line();
  for (const Soundness soundness : sweep.possible_answers())
    print(fmt::format("{}{} {}", soundness == sweep.possible_answers().front() ? "" : "   ",
                      symbol_of(soundness), name_of(soundness)));
  print_line();
}

JsonList cells_json(const ParameterSweep& sweep, bool complete) {
  JsonList cells = JsonList::array(Spacing::tight);
  for (std::size_t i = 0; i < sweep.cells.size(); ++i) {
    const SweepCell& cell = sweep.cells[i];
    JsonList settings = JsonList::array(Spacing::tight);
    for (const std::string& setting : sweep.settings(i)) settings.add(json_string(setting));
    JsonList object = JsonList::object(Spacing::tight);
    object.add("set", settings.text())
        .add("result", json_string(name_of(cell.soundness)))
        .add("states", std::to_string(cell.states));
    add_example(object.add("kind", cell.example ? json_string(name_of(cell.example->kind)) : "null"),
                cell.example);
    if (!cell.caches.empty()) object.add("index", json_string(cell.caches));
    cells.add(object.text());
  }
  JsonList answer = JsonList::object(Spacing::tight);
  answer.add("complete", json_flag(complete)).add("cells", cells.text());
  return answer;
}

/// A table gets each row as soon as its cell is answered.
void try_cells(ParameterSweep& sweep, Budget budget, bool prints_table,
               const std::function<SweepCell(std::size_t cell, const Budget&)>& try_one) {
  std::vector<std::string> keys;
  for (const Variation& variation : sweep.variations) keys.push_back(variation.key);
  if (prints_table) print_table_row(sweep, keys, "result");
  TerminalWatch watch(budget);
  for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
    watch.heading = fmt::format("Cell {} of {}. ", cell + 1, sweep.cells.size());
    if (!StopRequests::any()) sweep.cells[cell] = try_one(cell, budget);
    if (!prints_table) continue;
    watch.clear_line();
    print_table_row(sweep, sweep.values(cell),
                    fmt::format("{:<10}  {}", name_of(sweep.cells[cell].soundness), sweep.reason(cell)));
  }
}

/// A hunt proves nothing, so a cell is never safe and never fails.
SweepCell hunted_cell(const HuntReport& report, const ParameterSweep& sweep, const Requirements& required) {
  SweepCell cell{Soundness::unknown, report.win, report.cells};
  if (!report.faults.empty())
    return {Soundness::faulty, report.faults[0].example, report.cells, 0, fault_text(report.faults[0])};
  if (report.ending == Ending::interrupted) return {};
  if (!required.empty() && hunt_status(report, required) == Status::fine)
    cell.soundness = sweep.required.empty() ? Soundness::winnable : Soundness::holds;
  const std::string win =
      report.win ? fmt::format("a win in {}", counted(report.win->keys.size(), "tick")) : "no win";
  cell.cause = fmt::format("found {}{}, in {} ticks of play", win, sweep.solves ? "" : " and no fault",
                           grouped(report.ticks));
  return cell;
}

Result<Status> sweep_game(const Arguments& arguments) {
  auto request = read_link_request(arguments);
  if (!request) return request.error();
  auto options = read_hunt_options(arguments);
  if (!options) return options.error();
  const auto budget = read_budget(arguments);
  if (!budget) return budget.error();
  auto sweep = parse_sweep(arguments.vary, arguments.solves, options->required);
  if (!sweep) return Error{"--vary: " + sweep.error().message};
  if (sweep->variations.size() == 2 && sweep->variations[0].key == sweep->variations[1].key)
    return Error{fmt::format("--vary: {} is varied twice", in_quotes(sweep->variations[0].key))};
  options->wants_one_fault = true;
  options->required =
      sweep->solves && sweep->required.empty() ? Requirements{Requirement::win} : sweep->required;
  if (sweep->solves) request->recording.allowed = fault_mask;

  std::unique_ptr<Connection> connection = Connection::open(request->launch);
  const Greeting greeting = connection->greeting();
  const auto setup_of = [&](std::size_t cell) {
    LinkRequest varied = *request;
    std::ranges::copy(sweep->settings(cell), std::back_inserter(varied.settings));
    return set_up_link(varied, greeting);
  };
  for (std::size_t cell = 0; cell < sweep->cells.size(); ++cell) {
    if (const auto setup = setup_of(cell); !setup) return setup.error();
  }
  Status status = Status::fine;
  const bool prints_table = !arguments.json && !arguments.csv;
  try_cells(*sweep, *budget, prints_table, [&](std::size_t cell, const Budget& watched) {
    if (!connection) connection = Connection::open(request->launch);
    const LinkSetup setup = *setup_of(cell);
    options->tolerance = setup.recording.tolerance;
    const HuntReport report =
        hunt(std::make_unique<LinkedGame>(std::exchange(connection, nullptr), setup), watched, *options);
    status = worse(status, hunt_status(report, options->required));
    return hunted_cell(report, *sweep, options->required);
  });
  if (arguments.json) print_line(cells_json(*sweep, false).text());
  if (arguments.csv) std::fputs(sweep->csv().c_str(), stdout);
  if (prints_table && sweep->variations.size() == 2) print_map(*sweep);
  return status;
}

}  // namespace

Result<Status> sweep_command(const Arguments& arguments) {
  if (!arguments.game.empty()) return sweep_game(arguments);
  const auto budget = read_budget(arguments, {.states = states_for_a_cell});
  if (!budget) return budget.error();
  const auto level = read_level(arguments);
  if (!level) return level.error();
  const Scene& scene = level->world.scene();
  const auto required = read_requirements(arguments);
  if (!required) return required.error();
  auto sweep = plan_sweep(scene, arguments.vary, arguments.solves, *required);
  if (!sweep) return Error{"--vary: " + sweep.error().message};
  sweep->guessed = level->guessed;
  const bool prints_table = !arguments.json && !arguments.csv;
  if (prints_table) print_heading(*level);
  if (arguments.csv && level->levels_in_file > 1) note(arguments.scene + ": " + level_text(*level));
  try_cells(*sweep, *budget, prints_table,
            [&](std::size_t cell, const Budget& watched) { return try_cell(scene, *sweep, cell, watched); });

  const auto has = [&](Soundness soundness) {
    return std::ranges::count(sweep->cells, soundness, &SweepCell::soundness) > 0;
  };
  const bool complete = !has(Soundness::unknown) && !has(Soundness::pending);
  if (arguments.json) {
    JsonList answer = cells_json(*sweep, complete);
    add_level(answer, *level);
    add_guessed(answer, *level);
    print_line(answer.text());
  }
  if (arguments.csv) std::fputs(sweep->csv().c_str(), stdout);  // Its cells are printable already.
  if (prints_table) {
    if (sweep->variations.size() == 2) print_map(*sweep);
    if (has(Soundness::unknown)) print_line("A larger --max-states may settle the unknown cells.");
  }
  if (has(Soundness::fails) || has(Soundness::faulty) || (sweep->solves && has(Soundness::unwinnable)))
    return Status::no;
  return complete ? Status::fine : Status::limit;
}

}  // namespace shadowbox
