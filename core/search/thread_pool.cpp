#include "core/search/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace shadowbox {

ThreadPool::~ThreadPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  started_.notify_all();
}

void ThreadPool::work(std::unique_lock<std::mutex>& lock, std::size_t worker) {
  while (taken_ < count_) {
    const std::size_t number = taken_++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      (*job_)(number, worker);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = failure;
    if (++done_ == count_) finished_.notify_one();
  }
}

void ThreadPool::run(std::size_t count, const Job& job) {
  if (count == 1) return job(0, 0);
  try {
    while (threads_.size() + 1 < size_) {
      threads_.emplace_back([this, worker = threads_.size() + 1] {
        std::unique_lock lock(mutex_);
        while (!closing_) {
          started_.wait(lock, [this] { return closing_ || taken_ < count_; });
          work(lock, worker);
        }
      });
    }
  } catch (const std::system_error&) {
    // The system has no more threads to give, so those that there are do all the jobs.
  }
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  taken_ = done_ = 0;
  started_.notify_all();
  work(lock, 0);
  finished_.wait(lock, [this] { return done_ == count_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace shadowbox
