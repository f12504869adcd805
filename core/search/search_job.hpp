#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "core/search/budget.hpp"
#include "core/search/replay.hpp"

namespace shadowbox {

/// Runs a search on a thread of its own, and hands over copies of its result so far.
template <class Output>
class SearchJob {
 public:
  using Publish = std::function<void(const Output&)>;

  /// `search(budget, publish)` must own all that it reads.
  template <class Search>
  SearchJob(Budget budget, Search search) {
    thread_ = std::jthread(
        [this, watched = std::move(budget), work = std::move(search)](const std::stop_token& stop) mutable {
          watched.watch = [&](const Progress& progress) {
            const std::lock_guard lock(mutex_);
            progress_ = progress;
            return !stop.stop_requested();
          };
          try {
            work(watched, Publish([this](const Output& output) {
                   const std::lock_guard lock(mutex_);
                   news_ = output;
                 }));
          } catch (const std::bad_alloc&) {
            failure_ = "it ran out of memory";
          } catch (const RefusedTick& refused) {
            failure_ = refused.what();
            failing_keys_ = refused.keys;
          } catch (const FalseExample& error) {
            failure_ = error.what();
          }
          finished_ = true;
        });
  }

  /// The search stops soon, and publishes what it knows.
  void cancel() { thread_.request_stop(); }
  bool cancelled() const { return thread_.get_stop_token().stop_requested(); }
  bool finished() const { return finished_; }
  /// Once it has finished: why it has no answer, or nothing.
  const std::string& failure() const { return failure_; }
  /// Those that lead to a script's error, if that is why.
  const std::vector<Keys>& failing_keys() const { return failing_keys_; }

  Progress progress() const {
    const std::lock_guard lock(mutex_);
    return progress_;
  }
  /// What was last published, unless that has been taken.
  std::optional<Output> take_news() {
    const std::lock_guard lock(mutex_);
    return std::exchange(news_, std::nullopt);
  }

 private:
  mutable std::mutex mutex_;
  Progress progress_;
  std::optional<Output> news_;
  std::atomic<bool> finished_ = false;
  std::string failure_;
  std::vector<Keys> failing_keys_;
  std::jthread thread_;  // Last, so that it is stopped and joined first.
};

}  // namespace shadowbox
