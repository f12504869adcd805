#pragma once

#include "core/sources/link/game_driver.hpp"
#include "core/sources/recording/recorded_run.hpp"

namespace shadowbox {

/// A linked game's run, for the window. It keeps every frame, so its past is read without the game, and
/// outlasts it. New ticks come as the game gives them, and nothing waits for that for more than a moment.
class LinkedRun final : public SteeredRun {
 public:
  /// In bytes.
  static constexpr std::size_t most_frame_bytes = 1'000'000'000;

  explicit LinkedRun(LinkRequest request);

  const LinkRequest& request() const { return request_; }
  /// Null until the game first connects.
  const Greeting* greeting() const { return greeting_ ? &*greeting_ : nullptr; }
  bool is_connected() const { return is_connected_; }
  /// Why the game has gone.
  const std::optional<Error>& failure() const { return failure_; }
  /// Where the game was seen not to repeat itself, or nothing.
  const std::string& warning() const { return warning_; }
  double seconds_waited() const { return driver_.seconds_waited(); }

  /// What has come so far. Another takes its place when the past changes.
  const std::shared_ptr<RecordedRun>& recorded() const { return recorded_; }
  std::span<const KeyedFrame> frames() const { return frames_; }
  const LinkPlan& plan() const { return plan_; }
  std::optional<std::string> level() const { return plan_.level ? plan_.level : setup_.level; }
  /// Of the parameters that are not at their defaults, once a tick is over.
  ParameterValues values_after(Tick tick) const;
  /// Has the game's own window show a tick.
  void show(Tick tick) { driver_.show(tick); }

  bool has_news();
  /// It may change the past, which `compute_to` never does. So it belongs in the cursor's `change_run`, as do
  /// those below.
  void take_news();
  /// From the start.
  void replan(LinkPlan plan);
  /// From a tick on, in place of any later values.
  void set(Tick after, const std::string& name, double value);
  /// Starts the game's program again, and plays the same keys.
  void relaunch(LinkRequest request);

  const std::vector<Keys>& all_keys() const override { return plan_.keys; }
  void append(Keys keys) override;
  void cut(Tick tick) override;
  const std::optional<Error>& refusal() const override { return failure_ ? failure_ : ending_; }

  Abilities abilities() const override;
  Tick length() const override { return refusal() ? computed() : plan_.keys.size(); }
  Tick computed() const override { return recorded_->length(); }
  void compute_to(Tick tick) override;
  EventMask events(Tick tick) const override { return recorded_->events(tick); }
  bool won(Tick tick) const override { return recorded_->won(tick); }
  bool lost(Tick tick) const override { return recorded_->lost(tick); }
  Keys keys(Tick tick) const override { return recorded_->keys(tick); }
  std::uint64_t digest(Tick tick) const override { return recorded_->digest(tick); }
  std::size_t faults_until(Tick tick) const override { return recorded_->faults_until(tick); }
  SnapshotPtr at(Tick tick) override { return recorded_->at(std::min(tick, computed())); }
  TickRecord record(Tick tick) override { return recorded_->record(tick); }
  std::vector<Event> faults_on(Tick tick) override { return recorded_->faults_on(tick); }
  std::map<BodyIndex, std::vector<Point>> trails(Tick tick, Tick ticks) const override {
    return recorded_->trails(tick, ticks);
  }

 private:
  void add(KeyedFrame frame);
  void keep_frames(std::size_t count);
  void change_plan(std::size_t same_frames);

  LinkRequest request_;
  std::optional<Greeting> greeting_;
  LinkSetup setup_;
  bool is_connected_ = false;
  LinkPlan plan_;
  std::vector<KeyedFrame> frames_;
  std::size_t frame_bytes_ = 0;
  std::shared_ptr<RecordedRun> recorded_;
  std::optional<Error> failure_;
  /// Why the game plays no further from its last frame.
  std::optional<Error> ending_;
  std::string warning_;
  std::optional<GameDriver::News> news_;
  GameDriver driver_;
};

}  // namespace shadowbox
