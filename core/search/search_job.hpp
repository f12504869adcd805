#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "core/search/background_task.hpp"
#include "core/search/budget.hpp"
#include "core/search/replay.hpp"

namespace shadowbox {

/// Runs a search in the background, and hands over copies of its result so far. The members are defined in
/// search_job_impl.hpp, which only the sources that start a job need.
template <class Output>
class SearchJob {
 public:
  using Publish = std::function<void(const Output&)>;
  /// It must own all that it reads.
  using Search = std::function<void(const Budget&, const Publish&)>;

  SearchJob(Budget budget, Search search);

  /// The search stops soon, and publishes what it knows.
  void cancel() {
    cancelled_ = true;
    task_->cancel();
  }
  bool cancelled() const { return cancelled_; }
  bool finished();
  /// Once it has finished: why it has no answer, or nothing.
  const std::string& failure() const { return failure_; }
  /// Those that lead to a script's error, if that is why.
  const std::vector<Keys>& failing_keys() const { return failing_keys_; }

  Progress progress();
  /// What was last published, unless that has been taken.
  std::optional<Output> take_news();

 private:
  std::unique_ptr<BackgroundTask> task_;
  Progress progress_;
  bool cancelled_ = false;
  /// It stands unless the search itself says how it ended.
  std::string failure_ = "it was stopped from outside, perhaps for lack of memory";
  std::vector<Keys> failing_keys_;
};

}  // namespace shadowbox
