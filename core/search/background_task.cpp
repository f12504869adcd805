#include "core/search/background_task.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <thread>
#include <utility>

namespace shadowbox {
namespace {

class ThreadTask final : public BackgroundTask, BackgroundTask::Outbox {
 public:
  explicit ThreadTask(Work work)
      : thread_([this, owned = std::move(work)] {
          owned(*this);
          finished_ = true;
        }) {}
  ThreadTask(const ThreadTask&) = delete;
  ThreadTask& operator=(const ThreadTask&) = delete;
  ~ThreadTask() override {
    cancelled_ = true;
    thread_.join();
  }

  void cancel() override { cancelled_ = true; }
  bool finished() const override { return finished_; }
  std::optional<std::string> take(Topic topic) override {
    const std::lock_guard lock(mutex_);
    return std::exchange(latest_[static_cast<std::size_t>(topic)], std::nullopt);
  }

 private:
  void send(Topic topic, std::string bytes) override {
    const std::lock_guard lock(mutex_);
    latest_[static_cast<std::size_t>(topic)] = std::move(bytes);
  }
  bool is_cancelled() override { return cancelled_; }

  std::mutex mutex_;
  std::array<std::optional<std::string>, topics> latest_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> finished_ = false;
  std::thread thread_;  // Last, so that the rest is there when it starts.
};

}  // namespace

std::unique_ptr<BackgroundTask> BackgroundTask::start(Work work) {
  return std::make_unique<ThreadTask>(std::move(work));
}

}  // namespace shadowbox
