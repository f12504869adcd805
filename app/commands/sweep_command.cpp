#include <fmt/format.h>

#include <algorithm>

#include "app/commands/inputs.hpp"
#include "app/commands/searching.hpp"
#include "core/run/narration.hpp"
#include "core/search/parameter_sweep.hpp"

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
  print("result\n");
  for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      print(fmt::format("{:>{}}  ", sweep.values(cell)[i], widths[i]));
    print(fmt::format("{:<10}  {}\n", name_of(sweep.cells[cell].soundness), sweep.reason(cell)));
  }
}

void print_map(const ParameterSweep& sweep) {
  const Variation& across = sweep.variations[0];
  const Variation& down = sweep.variations[1];
  const std::size_t margin = std::max(down.key.size(), widest(down));
  const std::size_t width = widest(across) + 1;
  print(fmt::format("\n{:{}}  {}\n{:>{}} ", "", margin, across.key, down.key, margin));
  for (const std::string& value : across.values) print(fmt::format("{:>{}}", value, width));
  for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
    if (cell % sweep.columns() == 0) print(fmt::format("\n{:>{}} ", sweep.values(cell)[1], margin));
    print(fmt::format("{:>{}}", symbol_of(sweep.cells[cell].soundness), width));
  }
  print("\n\n");
  for (const Soundness soundness : answered_soundness)
    print(fmt::format("{} {}{}", symbol_of(soundness), name_of(soundness),
                      soundness == answered_soundness.back() ? "\n" : "   "));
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
  print(JsonList::object(Spacing::tight)
            .add("complete", json_flag(complete))
            .add("cells", cells.text())
            .text() +
        '\n');
}

void try_cells(ParameterSweep& sweep, const Scene& scene, Budget budget) {
  TerminalWatch watch(budget);
  for (std::size_t cell = 0; cell < sweep.cells.size() && !TerminalWatch::interrupted(); ++cell) {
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
  auto sweep = plan_sweep(world->scene(), arguments.vary, arguments.solves);
  if (!sweep) return Error{"--vary: " + sweep.error().message};
  try_cells(*sweep, world->scene(), *budget);

  const auto has = [&](Soundness soundness) {
    return std::ranges::count(sweep->cells, soundness, &SweepCell::soundness) > 0;
  };
  const bool complete = !has(Soundness::unknown) && !has(Soundness::pending);
  if (arguments.json) print_cells_json(*sweep, complete);
  if (arguments.csv) print(sweep->csv());
  if (!arguments.json && !arguments.csv) {
    print_table(*sweep);
    if (sweep->variations.size() == 2) print_map(*sweep);
    if (has(Soundness::unknown)) print("A larger --max-states may settle the unknown cells.\n");
  }
  if (has(sweep->solves ? Soundness::unwinnable : Soundness::faulty)) return Status::no;
  return complete ? Status::fine : Status::limit;
}

}  // namespace shadowbox
