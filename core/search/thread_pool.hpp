#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>
#include "core/search/budget.hpp"

namespace shadowbox {

inline std::size_t threads_for(const Budget& budget) {
  return std::clamp<std::size_t>(budget.threads > 0 ? budget.threads : std::thread::hardware_concurrency(), 1,
                                 32);
}

/// Threads that share out numbered jobs. The calling thread is worker 0.
class ThreadPool {
 public:
  using Job = std::function<void(std::size_t job, std::size_t worker)>;

  explicit ThreadPool(std::size_t workers) : size_(workers) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  std::size_t size() const { return size_; }
  /// Does jobs 0 to `count` - 1 and waits for all. What one of them throws is thrown here.
  void run(std::size_t count, const Job& job);

 private:
  void work(std::unique_lock<std::mutex>& lock, std::size_t worker);

  std::size_t size_;
  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  const Job* job_ = nullptr;
  std::size_t count_ = 0;
  std::size_t taken_ = 0;
  std::size_t done_ = 0;
  /// Not a stop token: under MinGW's g++ 12, a wait that is given one can sleep for ever once it is stopped.
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread>
      threads_;  // Started when there is first work to share. Last, so that they end first.
};

}  // namespace shadowbox
