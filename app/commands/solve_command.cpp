#include "app/commands/printing.hpp"
#include "app/commands/searching.hpp"
#include "core/io/key_script.hpp"
#include "core/search/proofs.hpp"

namespace shadowbox {

Result<Status> solve_command(const Arguments& arguments) {
  const Win wanted = arguments.any_win ? Win::any : Win::shortest;
  const auto searched =
      run_search(arguments, [wanted](const World& world, const Budget& budget, const Meanwhile& meanwhile) {
        return solve(world, budget, wanted, meanwhile);
      });
  if (!searched) return searched.error();
  const auto& [level, findings] = *searched;
  if (arguments.json) {
    JsonList answer = JsonList::object(Spacing::tight);
    answer.add("complete", json_flag(findings.complete()));
    answer.add("solvable", findings.solvable() ? json_flag(findings.win.has_value()) : "null");
    add_example(answer, findings.win);
    add_extent(answer, findings);
    add_level(answer, level);
    add_guessed(answer, level);
    print_line(answer.text());
  } else {
    print_heading(level);
    print_line(win_verdict(findings, level.world));
    if (findings.win && !findings.win->keys.empty()) print_line("  " + key_script(findings.win->keys));
  }
  if (findings.win) return Status::fine;
  return findings.complete() ? Status::no : Status::limit;
}

}  // namespace shadowbox
