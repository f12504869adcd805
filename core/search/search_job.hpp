#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "core/search/budget.hpp"

namespace shadowbox {

/// Runs a search on a thread of its own, and hands over copies of its result so far.
template <class Output>
class SearchJob {
 public:
  using Publish = std::function<void(const Output&)>;

  /// `search(budget, publish)` must own all that it reads.
  template <class Search>
  SearchJob(Budget budget, Search search) {
    budget.watch = [this](const Progress& progress) {
      const std::lock_guard lock(mutex_);
      progress_ = progress;
      return !cancelled_;
    };
    thread_ = std::thread([this, watched = std::move(budget), work = std::move(search)] {
      try {
        work(watched, Publish([this](const Output& output) {
               const std::lock_guard lock(mutex_);
               news_ = output;
             }));
      } catch (const std::bad_alloc&) {
        failed_ = true;
      }
      finished_ = true;
    });
  }
  SearchJob(const SearchJob&) = delete;
  SearchJob& operator=(const SearchJob&) = delete;
  ~SearchJob() {
    cancel();
    thread_.join();
  }

  /// The search stops soon, and publishes what it knows.
  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_; }
  bool finished() const { return finished_; }
  /// Whether it ran out of memory.
  bool failed() const { return failed_; }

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
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> finished_ = false;
  std::atomic<bool> failed_ = false;
  std::thread thread_;
};

}  // namespace shadowbox
