#include <fmt/core.h>

#include "app/commands/inputs.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/trace.hpp"

namespace shadowbox {
namespace {

Result<Status> verify(const Arguments& arguments, const Outcome& recorded, Timeline& timeline) {
  const std::vector<std::string> found = differences(recorded, outcome_of(timeline));
  if (arguments.json) {
    JsonList list = JsonList::array(Spacing::tight);
    for (const std::string& difference : found) list.add(json_string(difference));
    print(fmt::format(R"({{"matches":{},"differences":{}}})", found.empty(), list.text()) + '\n');
  } else {
    print(found.empty() ? fmt::format("All {} came out as recorded.\n", counted(timeline.length(), "tick"))
                        : "The run does not come out as recorded.\n");
    for (const std::string& difference : found) print(fmt::format("  {}\n", difference));
  }
  return found.empty() ? Status::fine : Status::no;
}

}  // namespace

Result<Status> run_command(const Arguments& arguments) {
  const auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  const SceneFile& file = opened->file;
  const std::optional<Outcome> recorded = file.run ? file.run->outcome : std::nullopt;
  if (arguments.verify && !recorded)
    return Error{arguments.scene + ": --verify needs a saved run with an outcome, and no --keys"};
  auto timeline = timeline_of(file, arguments.scene);
  if (!timeline) return timeline.error();
  if (arguments.verify) return verify(arguments, *recorded, *timeline);
  const TraceFormat format =
      arguments.json ? TraceFormat::json : (arguments.csv ? TraceFormat::csv : TraceFormat::text);
  write_trace(*timeline, {format, arguments.explain}, print);
  if (arguments.output.empty()) return Status::fine;
  const auto saved =
      save_scene(arguments.output, file.scene, SavedRun{timeline->log(), outcome_of(*timeline)});
  return saved ? Result{Status::fine} : saved.error();
}

}  // namespace shadowbox
