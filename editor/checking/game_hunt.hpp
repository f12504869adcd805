#pragma once

#include <atomic>

#include "core/search/hunt/hunt.hpp"
#include "core/search/search_job.hpp"
#include "editor/debugger/game_link.hpp"

namespace shadowbox {

/// Checks a linked game in the background, in processes other than the one that is being played.
class GameHunt {
 public:
  explicit GameHunt(const GameLink& link) : link_(link) {}
  GameHunt(const GameHunt&) = delete;
  GameHunt& operator=(const GameHunt&) = delete;
  ~GameHunt() { drop_job(); }

  /// With the level and the parameters that are at the cursor.
  void start(double seconds, const Budget& budget);
  bool running() const { return job_ != nullptr; }
  /// `progress` and `cancel` need a search to be running.
  Progress progress() const;
  void cancel() { job_->cancel(); }

  /// Takes in what has been found, and drops it when the game is closed. Returns whether it has just ended.
  bool update();
  const std::optional<HuntReport>& report() const { return report_; }
  /// The level and the parameters that it is about.
  const LinkPlan& start_plan() const { return start_; }
  /// Whether those have changed since, or the game has been started again.
  bool is_stale() const;
  /// Why it stopped short, or nothing, and the keys that led there.
  const std::string& failure() const { return failure_; }
  const std::vector<Keys>& failing_keys() const { return failing_keys_; }

 private:
  void drop_job();

  const GameLink& link_;
  std::optional<HuntReport> report_;
  LinkPlan start_;
  unsigned opening_ = 0;
  unsigned launch_ = 0;
  std::string failure_;
  std::vector<Keys> failing_keys_;
  /// Ends any wait for a game, when the job's answer is no longer wanted.
  std::atomic<bool> is_dropped_ = false;
  std::unique_ptr<SearchJob<HuntReport>> job_;
};

}  // namespace shadowbox
