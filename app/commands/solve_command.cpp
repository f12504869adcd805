#include "app/commands/inputs.hpp"
#include "app/commands/searching.hpp"
#include "core/io/key_script.hpp"

namespace shadowbox {

Result<Status> solve_command(const Arguments& arguments) {
  auto budget = read_budget(arguments);
  if (!budget) return budget.error();
  const auto world = read_world(arguments);
  if (!world) return world.error();
  const Findings findings = [&] {
    const TerminalWatch watch(*budget);
    return solve(*world, *budget, arguments.any_win ? Win::any : Win::shortest);
  }();
  if (arguments.json) {
    JsonList answer = JsonList::object(Spacing::tight);
    answer.add("complete", json_flag(findings.complete()));
    answer.add("solvable",
               findings.win || findings.complete() ? json_flag(findings.win.has_value()) : "null");
    add_example(answer, findings.win);
    add_extent(answer, findings);
    print(answer.text() + '\n');
  } else {
    print(win_verdict(findings, *world) + '\n');
    if (findings.win && !findings.win->keys.empty()) print("  " + key_script(findings.win->keys) + '\n');
  }
  if (findings.win) return Status::fine;
  return findings.complete() ? Status::no : Status::limit;
}

}  // namespace shadowbox
