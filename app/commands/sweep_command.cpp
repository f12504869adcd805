#include "app/commands/printing.hpp"
#include "app/commands/searching.hpp"
#include "core/run/narration.hpp"
#include "core/search/parameter_sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace shadowbox {
namespace {

std::size_t widest(const Variation& variation) {
  return std::ranges::max(variation.values, {}, &std::string::size).size();
}

void print_table(const ParameterSweep& sweep) {
  std::vector<std::size_t> widths;
  for (const Variation& variation : sweep.variations) {
    widths.push_back(std::max(variation.key.size(), widest(variation)));
    print(fmt::format("{:>{}}  ", variation.key, widths.back()));
  }
  print_line("result");
  for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      print(fmt::format("{:>{}}  ", sweep.values(cell)[i], widths[i]));
    print_line(fmt::format("{:<10}  {}", name_of(sweep.cells[cell].soundness), sweep.reason(cell)));
  }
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

void print_cells_json(const ParameterSweep& sweep, bool complete) {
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
    cells.add(object.text());
  }
  print_line(JsonList::object(Spacing::tight)
                 .add("complete", json_flag(complete))
                 .add("cells", cells.text())
                 .text());
}

void try_cells(ParameterSweep& sweep, const Scene& scene, Budget budget) {
  TerminalWatch watch(budget);
  for (std::size_t cell = 0; cell < sweep.cells.size() && !StopRequests::any(); ++cell) {
    watch.heading = fmt::format("Cell {} of {}. ", cell + 1, sweep.cells.size());
    sweep.cells[cell] = try_cell(scene, sweep, cell, budget);
  }
}

}  // namespace

Result<Status> sweep_command(const Arguments& arguments) {
  const auto budget = read_budget(arguments, {.states = states_for_a_cell});
  if (!budget) return budget.error();
  const auto world = read_world(arguments);
  if (!world) return world.error();
  const auto required = read_requirements(arguments);
  if (!required) return required.error();
  auto sweep = plan_sweep(world->scene(), arguments.vary, arguments.solves, *required);
  if (!sweep) return Error{"--vary: " + sweep.error().message};
  try_cells(*sweep, world->scene(), *budget);

  const auto has = [&](Soundness soundness) {
    return std::ranges::count(sweep->cells, soundness, &SweepCell::soundness) > 0;
  };
  const bool complete = !has(Soundness::unknown) && !has(Soundness::pending);
  if (arguments.json) print_cells_json(*sweep, complete);
  if (arguments.csv) std::fputs(sweep->csv().c_str(), stdout);  // Its cells are printable already.
  if (!arguments.json && !arguments.csv) {
    print_table(*sweep);
    if (sweep->variations.size() == 2) print_map(*sweep);
    if (has(Soundness::unknown)) print_line("A larger --max-states may settle the unknown cells.");
  }
  if (has(Soundness::fails) || has(Soundness::faulty) || (sweep->solves && has(Soundness::unwinnable)))
    return Status::no;
  return complete ? Status::fine : Status::limit;
}

}  // namespace shadowbox
