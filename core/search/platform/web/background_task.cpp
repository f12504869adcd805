// As `fork` does, the page starts the same program in a worker and gives it a copy of our memory. A task's
// address is then good there too.

#include "core/search/background_task.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/platform/web/page.hpp"
#include "core/search/platform/web/worker_messages.hpp"

namespace shadowbox {
namespace {

constexpr std::array<std::string_view, BackgroundTask::topics> topic_names{"progress", "news", "ending"};

class WorkerTask final : public BackgroundTask, BackgroundTask::Outbox {
 public:
  explicit WorkerTask(Work work) : work_(std::move(work)) {
    static double count = 0;
    all()[number_ = ++count] = this;
    const auto memory_in_use = static_cast<double>(reinterpret_cast<std::uintptr_t>(::sbrk(0)));
    tell_page("fork", std::to_string(static_cast<std::int64_t>(number_)), {}, memory_in_use);
  }
  WorkerTask(const WorkerTask&) = delete;
  WorkerTask& operator=(const WorkerTask&) = delete;
  ~WorkerTask() override {
    tell_page("end_task", {}, {}, number_);
    all().erase(number_);
  }

  static std::map<double, WorkerTask*>& all() {
    static std::map<double, WorkerTask*> by_number;
    return by_number;
  }

  void cancel() override { tell_page("cancel_task", {}, {}, number_); }
  bool finished() const override { return finished_; }
  std::optional<std::string> take(Topic topic) override {
    return std::exchange(latest_[static_cast<std::size_t>(topic)], std::nullopt);
  }

  void receive(std::string_view topic, std::string_view bytes) {
    const auto place = static_cast<std::size_t>(std::ranges::find(topic_names, topic) - topic_names.begin());
    if (place < topics) {
      latest_[place] = bytes;
    } else {
      finished_ = true;
    }
  }

  /// In the worker.
  void run() { work_(*this); }

 private:
  void send(Topic topic, std::string bytes) override {
    tell_page("send", topic_names[static_cast<std::size_t>(topic)], bytes);
  }
  bool is_cancelled() override { return tell_page("is_cancelled") != 0; }

  Work work_;
  double number_ = 0;
  std::array<std::optional<std::string>, topics> latest_;
  bool finished_ = false;
};

}  // namespace

std::unique_ptr<BackgroundTask> BackgroundTask::start(Work work) {
  return std::make_unique<WorkerTask>(std::move(work));
}

void take_worker_message(double task, std::string_view topic, std::string_view bytes) {
  if (const auto found = WorkerTask::all().find(task); found != WorkerTask::all().end())
    found->second->receive(topic, bytes);
}

}  // namespace shadowbox

extern "C" void program_run_task(double task) { shadowbox::WorkerTask::all().at(task)->run(); }
