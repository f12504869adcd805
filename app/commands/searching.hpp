// What `check`, `solve` and `sweep` share.
#pragma once

#include "app/commands/commands.hpp"
#include "app/commands/findings_json.hpp"
#include "app/platform/signals.hpp"
#include "core/formats/open_scene.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/search/exact/whole_states.hpp"
#include "core/search/proofs.hpp"

#include <chrono>
#include <functional>

namespace shadowbox {

/// A playable world, and what an answer must say of where it came from.
struct SearchedLevel {
  World world;
  /// As `MapContents::guessed`.
  std::vector<std::string> guessed;
  /// From 1, among the levels of its file.
  std::size_t number = 1;
  std::size_t levels_in_file = 1;
};

/// The SCENE, which must be playable.
Result<SearchedLevel> read_level(const Arguments& arguments);
Result<SearchedLevel> level_of(OpenedScene opened, const std::string& source);
/// "Level 1 of 20." Empty if the file has only the one.
std::string level_text(const SearchedLevel& level);
/// The lines before an answer: what was guessed, and which of several levels it is about.
void print_heading(const SearchedLevel& level);
/// `level` if the file has several.
void add_level(JsonList& object, const SearchedLevel& level);
/// `guessed`, unless nothing was.
void add_guessed(JsonList& object, const SearchedLevel& level);

Result<Requirements> read_requirements(const Arguments& arguments);
/// 1 if it fails, 3 if it is not known.
inline Status status_of(std::optional<bool> holds) {
  return holds ? (*holds ? Status::fine : Status::no) : Status::limit;
}
/// The first of 2, 1, 3 and 0.
Status worse(Status a, Status b);
/// `--max-states`, `--max-memory` and `--threads`, over these defaults.
Result<Budget> read_budget(const Arguments& arguments, Budget budget = {});

/// While it lives, it shows progress and early answers on standard error. Ctrl-C, or a request to terminate,
/// interrupts the search and not the program.
class TerminalWatch {
 public:
  /// Makes itself the budget's watch.
  explicit TerminalWatch(Budget& budget);
  TerminalWatch(const TerminalWatch&) = delete;
  TerminalWatch& operator=(const TerminalWatch&) = delete;
  ~TerminalWatch();

  /// For a search to tell what it knows. That is printed once the search has taken a second.
  Meanwhile early_answers(const SearchedLevel& level);
  /// The same for one line, unless it has been told before.
  void tell_early(std::string line);
  /// Takes the progress off the terminal, so that something else can be printed.
  void clear_line();

  /// Goes before each report.
  std::string heading;

 private:
  void report(const Progress& progress);

  StopRequests stops_{true};
  bool on_terminal_ = errors_go_to_a_terminal();
  bool line_open_ = false;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point reported_ = began_;
  std::vector<std::string> answers_;
  std::size_t answers_printed_ = 0;
};

struct Searched {
  SearchedLevel level;
  Findings findings;
};

/// Reads the scene and the budget, and searches under a `TerminalWatch`.
Result<Searched> run_search(
    const Arguments& arguments,
    const std::function<Findings(const World&, const Budget&, const Meanwhile&)>& search);

}  // namespace shadowbox
