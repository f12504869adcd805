#include "app/commands/inputs.hpp"
#include "app/commands/linking.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "app/commands/searching.hpp"
#include "core/formats/game_levels.hpp"
#include "core/formats/guess/summary.hpp"
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "core/search/proofs.hpp"
#include "core/sim/tick_context.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

namespace shadowbox {

namespace {

void add_answers(JsonList& answer, const Findings& findings, const SearchedLevel& level,
                 const Requirements& required) {
  const World& world = level.world;
  answer.add("complete", json_flag(findings.complete()))
      .add("positions", std::to_string(findings.positions))
      .add("faults", faults_json(findings.faults));
  if (findings.allowed != 0) answer.add("allowed", names_json(names_in(findings.allowed)));
  add_extent(answer, findings);
  if (world.has_goal() || findings.win) {
    if (const auto solvable = findings.solvable()) answer.add("solvable", json_flag(*solvable));
    if (findings.has_no_win || (findings.win && findings.win->shortest))
      answer.add("ticks_to_win", findings.win ? std::to_string(findings.win->keys.size()) : "null");
    if (findings.has_no_dead_end) answer.add("dead_end", "null");
    if (const auto& dead_end = findings.dead_end)
      answer.add("dead_end", example_json({.keys = dead_end->keys, .shortest = dead_end->shortest}));
  }
  const PickupNames names = pickup_names(findings, world);
  const bool has_design =
      world.has_goal() || findings.win || std::ranges::count(required, Requirement::pickups) > 0;
  if (findings.knows_pickups() && has_design) answer.add("unreachable", names_json(names.unreachable));
  if (findings.win) answer.add("win", example_json(*findings.win));
  if (findings.why_no_win) answer.add("reason", json_string(findings.why_no_win->text));
  if (has_design || !findings.reached.empty()) answer.add("pickups", pickups_json(names));
  if (findings.traps && (world.has_goal() || findings.win))
    answer.add("stuck_at", traps_json(*findings.traps));
  add_guessed(answer, level);
}

void print_report(const Findings& findings, const World& world, const Requirements& required) {
  const auto say = [](const std::string& line) {
    if (!line.empty()) print_line(line);
  };
  say(fault_verdict(findings, world));
  for (const Example& example : findings.faults)
    print_line(fmt::format("  {}: {}{}", example_text(example), key_script(example.keys),
                           own_fault_text(example, world)));
  if (world.has_goal() || findings.win || std::ranges::count(required, Requirement::win) > 0)
    say(win_verdict(findings, world));
  say(dead_end_verdict(findings));
  const bool has_shortest = findings.dead_end && findings.dead_end->shortest;
  if (has_shortest) print_line("  " + key_script(findings.dead_end->keys));
  if (findings.traps && (!has_shortest || findings.traps->size() > 1)) {
    for (const Trap& trap : *findings.traps)
      print_line(fmt::format("  {}: {}", trap_text(trap), key_script(trap.keys)));
  }
  say(pickup_verdict(findings, world));
  for (const std::string& reason : pickup_reasons(findings, world)) print_line("  " + reason);
  if (std::ranges::count(required, Requirement::clean_start) > 0)
    say(requirement_verdict(Requirement::clean_start, findings, world));
  if (required.empty() || !all_hold(required, world, findings)) say(size_verdict(findings, world));
}

/// A model that can have no faults need not be searched in full, if what is asked has its answer.
Status check_status(const Findings& findings, const World& world, const Requirements& required) {
  if (!findings.faults.empty()) return Status::no;
  const bool is_faultless =
      findings.complete() ||
      (!world.traits().can_fault && (!required.empty() || (world.has_goal() && findings.knows_design())));
  return worse(is_faultless ? Status::fine : Status::limit, status_of(all_hold(required, world, findings)));
}

/// "fails: win, pickups".
std::string result_text(const Findings& findings, const World& world, const Requirements& required) {
  const Status status = check_status(findings, world, required);
  std::vector<std::string_view> causes;
  if (!findings.faults.empty()) causes.emplace_back("faults");
  for (const Requirement each : required) {
    if (status_of(holds(each, world, findings)) == status) causes.push_back(name_of(each));
  }
  if (status == Status::fine) return "ok";
  return fmt::format("{}{}{}", status == Status::no ? "FAILS" : "not known", causes.empty() ? "" : ": ",
                     fmt::join(causes, ", "));
}

struct LevelToCheck {
  Arguments arguments;
  /// As `FILE#LEVEL` would name it.
  std::string title;
  std::size_t number = 1;
};

/// Every level of each file, unless `--level` or `FILE#LEVEL` names one.
std::vector<LevelToCheck> levels_in(const Arguments& arguments) {
  std::vector<std::string> files{arguments.scene};
  files.insert(files.end(), arguments.more_scenes.begin(), arguments.more_scenes.end());
  const bool wants_all = arguments.level.empty() || lower_case(arguments.level) == "all";
  std::vector<LevelToCheck> levels;
  for (const std::string& file : files) {
    Arguments one = arguments;
    one.scene = file;
    one.more_scenes.clear();
    if (wants_all) one.level.clear();
    std::error_code unreadable;
    const std::size_t count =
        wants_all && std::filesystem::is_regular_file(file, unreadable) ? level_names(file).size() : 0;
    for (std::size_t level = 1; level <= std::max<std::size_t>(count, 1); ++level) {
      if (count > 1) one.level = std::to_string(level);
      levels.push_back({one, one.level.empty() ? file : file + '#' + one.level, level});
    }
  }
  return levels;
}

/// A line for each, as it is answered.
Status check_levels(const std::vector<LevelToCheck>& levels, Budget budget, const Requirements& required) {
  std::size_t width = 5;
  for (const LevelToCheck& level : levels) width = std::max(width, level.title.size());
  const auto row = [&](std::string_view title, const auto& cells, std::string_view outcome) {
    print_line(fmt::format("{:<{}}  {:<9}  {:<18}  {:<14}  {:<18}  {}", title, width, cells[0], cells[1],
                           cells[2], cells[3], outcome));
  };
  const bool json = levels[0].arguments.json;
  if (!json) row("level", brief_headings, "result");
  Status status = Status::fine;
  for (const LevelToCheck& level : levels) {
    if (StopRequests::any()) return worse(status, Status::limit);
    auto opened = read_scene(level.arguments);
    JsonList line = JsonList::object(Spacing::tight);
    line.add("file", json_string(level.arguments.scene));
    line.add("level", std::to_string(opened && opened->map ? opened->map->contents.level + 1 : level.number));
    const auto allowed = opened ? read_allowed(level.arguments) : opened.error();
    const auto searched = allowed ? level_of(*std::move(opened), level.title) : allowed.error();
    std::optional<Findings> findings;
    std::string failure = searched ? "" : searched.error().message;
    try {
      TerminalWatch watch(budget);
      watch.heading = level.title + ". ";
      if (searched)
        findings = check(searched->world, budget,
                         {.required = required,
                          .meanwhile = watch.early_answers(*searched),
                          .is_quick = level.arguments.quick,
                          .allowed = *allowed});
    } catch (const RefusedTick& refused) {
      failure = level.title + ": " + refused.what();
    } catch (const FalseExample& error) {
      failure = level.title + ": " + error.what();
    }
    status = worse(status, findings ? check_status(*findings, searched->world, required) : Status::bad_input);
    if (!findings) {
      complain(failure);
      json ? print_line(line.add("error", json_string(failure)).text())
           : row(level.title, std::array{"", "", "", ""}, "ERROR");
    } else if (json) {
      add_answers(line, *findings, *searched, required);
      print_line(line.text());
    } else {
      const auto [faults, win, dead_end, pickups] = brief_answers(*findings, searched->world);
      std::string result = result_text(*findings, searched->world, required);
      if (!searched->guessed.empty()) result += fmt::format(" (with {})", guessed_text(searched->guessed));
      row(level.title, std::array{faults.text, win.text, dead_end.text, pickups.text}, result);
    }
    std::fflush(stdout);
  }
  return status;
}

}  // namespace

Result<Status> check_command(const Arguments& arguments) {
  if (!arguments.game.empty()) return check_game(arguments);
  if (is_recording(arguments.scene) && arguments.more_scenes.empty()) return check_recording(arguments);
  const auto required = read_requirements(arguments);
  if (!required) return required.error();
  const std::vector<LevelToCheck> levels = levels_in(arguments);
  if (levels.size() > 1 || lower_case(arguments.level) == "all") {
    const auto budget = read_budget(arguments);
    if (!budget) return budget.error();
    return check_levels(levels, *budget, *required);
  }
  const auto allowed = read_allowed(arguments);
  if (!allowed) return allowed.error();
  const auto searched = run_search(arguments, [&](const World& world, const Budget& budget,
                                                  const Meanwhile& meanwhile) {
    return check(
        world, budget,
        {.required = *required, .meanwhile = meanwhile, .is_quick = arguments.quick, .allowed = *allowed});
  });
  if (!searched) return searched.error();
  const auto& [level, findings] = *searched;
  if (arguments.json) {
    JsonList answer = JsonList::object(Spacing::tight);
    add_answers(answer, findings, level, *required);
    print_line(answer.text());
  } else {
    print_heading(level);
    print_report(findings, level.world, *required);
  }
  return check_status(findings, level.world, *required);
}

}  // namespace shadowbox
