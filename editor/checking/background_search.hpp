#pragma once

#include "core/search/parameter_sweep.hpp"
#include "core/search/search_job.hpp"
#include "editor/document/editing.hpp"

#include <memory>

namespace shadowbox {

/// What a search said, and about which scene.
template <class Answer>
struct Proof {
  std::shared_ptr<const World> world;
  Answer answer;
  /// What the importer had guessed of that scene.
  std::vector<std::string> guessed;
  /// Whether the scene now plays differently from that one.
  bool stale = false;
};

struct Checked {
  Findings findings;
  std::vector<BodyReach> reach;
  /// It is a quick check that follows the edits.
  bool is_live = false;
};

/// What a search publishes: one of these.
struct SearchNews {
  std::optional<Checked> checked;
  std::optional<Findings> solved;
  std::optional<ParameterSweep> swept;
};

/// The searches of a window: one at a time runs in the background, beside the live check, and the last answer
/// of each kind is kept.
class BackgroundSearch {
 public:
  explicit BackgroundSearch(const Editing& editing) : editing_(editing) {}

  // Each needs the scene to be playable, and drops any search under way.
  void start_check(const Budget& budget);
  void start_solve(const Budget& budget);
  void start_sweep(ParameterSweep sweep, const Budget& budget);

  /// Call it after each `update`. While it is on and the scene is being edited, a quick check replaces any
  /// answer that is stale. Turning it off drops its answer.
  void keep_live(bool is_on, bool is_editing);
  bool live_is_running() const { return live_job_ != nullptr; }
  /// Why the live check has no answer, or nothing.
  const std::string& live_failure() const { return live_failure_; }

  bool running() const { return job_ != nullptr; }
  bool sweeping() const { return running() && sweeping_; }
  /// `progress` and `cancel` need a search to be running.
  Progress progress() const;
  void cancel() { job_->cancel(); }

  struct Summary {
    std::string text;
    /// A fault, no win, or no proof.
    bool is_warning = false;
    /// Those that make a script fail.
    std::vector<Keys> failing_keys;
  };

  /// Takes in what the search has found, and compares each answer's scene with the one being edited. Opening
  /// another drops them all. Returns a summary when a search has ended.
  std::optional<Summary> update();

  const std::optional<Proof<Checked>>& checked() const { return answers_.checked; }
  const std::optional<Proof<Findings>>& solved() const { return answers_.solved; }
  const std::optional<Proof<ParameterSweep>>& swept() const { return answers_.swept; }

  /// Says why the scene is not to be searched, or nothing. A search that it refuses only gives that summary.
  std::function<std::string()> objection = [] { return std::string(); };
  /// Says what the importer guessed of the scene, as `MapContents::guessed` does.
  std::function<std::vector<std::string>()> guesses = [] { return std::vector<std::string>(); };
  /// Which of the check's bodies has its reach drawn on the field.
  std::optional<std::size_t> reach_shown;
  /// Counts the checks that have answered.
  unsigned checks() const { return checks_; }
  /// Whether `solved()` came after `checked()`.
  bool solved_last() const { return solved_last_; }

 private:
  struct Answers {
    std::optional<Proof<Checked>> checked;
    std::optional<Proof<Findings>> solved;
    std::optional<Proof<ParameterSweep>> swept;
  };
  /// A search, and what it is about.
  struct Job : SearchJob<SearchNews> {
    std::shared_ptr<const World> world;
    std::vector<std::string> guessed;
  };

  /// Of the scene as it is now.
  std::unique_ptr<Job> new_job(const Budget& budget, Job::Search search) const;
  Job::Search checking(bool is_live) const;

  bool is_refused();
  void start(const Budget& budget, Job::Search search);
  void take_check(Proof<Checked> checked);
  void mark_stale(const Scene& scene);
  void notice_opening();

  const Editing& editing_;
  unsigned openings_ = 0;
  unsigned revision_ = 0;
  unsigned checks_ = 0;
  bool solved_last_ = false;
  Answers answers_;
  bool sweeping_ = false;
  Summary summary_;
  bool refused_ = false;
  std::unique_ptr<Job> job_;
  std::unique_ptr<Job> live_job_;
  /// The revision that the last live check is of, and whether it has shown anything.
  std::optional<unsigned> live_revision_;
  bool live_has_shown_ = false;
  std::string live_failure_;
};

}  // namespace shadowbox
