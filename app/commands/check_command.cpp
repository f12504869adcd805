#include "app/commands/printing.hpp"
#include "app/commands/searching.hpp"
#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/search/proofs.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

void print_json(const Findings& findings) {
  JsonList faults = JsonList::array(Spacing::tight);
  for (const Example& example : findings.faults) {
    JsonList fault = JsonList::object(Spacing::tight);
    add_example(fault.add("kind", json_string(name_of(example.kind))), example);
    faults.add(fault.text());
  }
  JsonList answer = JsonList::object(Spacing::tight);
  answer.add("complete", json_flag(findings.complete()))
      .add("positions", std::to_string(findings.positions))
      .add("faults", faults.text());
  add_extent(answer, findings);
  print_line(answer.text());
}

void print_text(const Findings& findings, const World& world) {
  print_line(fault_verdict(findings));
  for (const Example& example : findings.faults)
    print_line(fmt::format("  {}: {}", example_text(example), key_script(example.keys)));
  if (!world.goals().empty() && (findings.win || findings.complete()))
    print_line(win_verdict(findings, world));
}

}  // namespace

Result<Status> check_command(const Arguments& arguments) {
  const auto searched =
      run_search(arguments, [](const World& world, const Budget& budget) { return check(world, budget); });
  if (!searched) return searched.error();
  const Findings& findings = searched->findings;
  arguments.json ? print_json(findings) : print_text(findings, searched->world);
  if (!findings.faults.empty()) return Status::no;
  return findings.complete() ? Status::fine : Status::limit;
}

}  // namespace shadowbox
