// What `check`, `solve` and `sweep` share.
#pragma once

#include "app/commands/commands.hpp"
#include "app/platform/signals.hpp"
#include "core/formats/open_scene.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/search/exhaustive/explore.hpp"
#include "core/search/proofs.hpp"

#include <chrono>
#include <functional>

namespace shadowbox {

/// The SCENE, which must be playable.
Result<World> read_world(const Arguments& arguments);
Result<World> world_of(OpenedScene opened, const std::string& source);

Result<Requirements> read_requirements(const Arguments& arguments);
/// 1 if it fails, 3 if it is not known.
inline Status status_of(std::optional<bool> holds) {
  return holds ? (*holds ? Status::fine : Status::no) : Status::limit;
}
/// The first of 2, 1, 3 and 0.
Status worse(Status a, Status b);
/// `--max-states`, `--max-memory` and `--threads`, over these defaults.
Result<Budget> read_budget(const Arguments& arguments, Budget budget = {});

/// While it lives, it shows progress on standard error, and Ctrl-C interrupts the search and not the program.
class TerminalWatch {
 public:
  /// Makes itself the budget's watch.
  explicit TerminalWatch(Budget& budget);
  TerminalWatch(const TerminalWatch&) = delete;
  TerminalWatch& operator=(const TerminalWatch&) = delete;
  ~TerminalWatch();

  /// Goes before each report.
  std::string heading;

 private:
  void report(const Progress& progress);

  StopRequests stops_{false};
  bool on_terminal_ = errors_go_to_a_terminal();
  bool line_open_ = false;
  std::chrono::steady_clock::time_point reported_ = std::chrono::steady_clock::now();
};

struct Searched {
  World world;
  Findings findings;
};

/// Reads the scene and the budget, and searches under a `TerminalWatch`.
Result<Searched> run_search(const Arguments& arguments,
                            const std::function<Findings(const World&, const Budget&)>& search);

/// `ticks` and `keys`, null without an example, and `shortest` if that is not proved.
void add_example(JsonList& object, const std::optional<Example>& example);
/// `stopped`, `states` and `depth`, unless the search is complete.
void add_extent(JsonList& object, const Findings& findings);

}  // namespace shadowbox
