#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/sources/link/frame_recording.hpp"
#include "core/sources/link/linked_game.hpp"

namespace shadowbox {

/// All that it takes to play a linked game's run again.
struct LinkPlan {
  /// Absent for the one that was asked for at first, and empty for the game's own choice.
  std::optional<std::string> level;
  std::vector<Keys> keys;
  /// The parameters that are set after a tick. Those of tick 0 are part of the start.
  std::map<Tick, ParameterValues> changes;
};

/// Gives the setup the level and the parameters with which the plan starts.
void start_by_plan(const LinkPlan& plan, LinkSetup& setup);

/// Keeps a game in step with a plan, on a thread of its own, so that no call waits for the game.
class GameDriver {
 public:
  struct News {
    /// The game has connected, and says this.
    std::optional<std::pair<Greeting, LinkSetup>> greeting;
    /// Those of ticks that follow each other from `first_tick`. They replace any from there on.
    Tick first_tick = 0;
    std::vector<KeyedFrame> frames;
    /// Played again, the game went otherwise on this tick.
    std::optional<Tick> parting;
    /// The game has gone, after those frames.
    std::optional<Error> failure;

    /// Whether it does more than to add frames to a run that has so many.
    bool upsets(std::size_t known) const {
      return greeting || parting || failure || (!frames.empty() && first_tick != known);
    }
  };

  explicit GameDriver(LinkRequest request);
  GameDriver(const GameDriver&) = delete;
  GameDriver& operator=(const GameDriver&) = delete;
  ~GameDriver();

  /// The first `same_frames` of the old plan, from that of tick 0, hold for the new.
  void change(LinkPlan plan, std::size_t same_frames);
  void append(Keys keys);
  /// Once it has played the whole plan, the game goes to this tick, so that its own window shows that.
  void show(Tick tick);
  /// Ends the game, starts it again and plays the plan.
  void relaunch(LinkRequest request);

  /// Takes the news that `is_wanted`, after waiting up to this long for any.
  std::optional<News> take_news(std::chrono::microseconds wait,
                                const std::function<bool(const News&)>& is_wanted);
  /// How long the game has kept us waiting, in seconds. 0 if nothing is asked of it.
  double seconds_waited() const;

 private:
  /// What the game is to do next.
  struct Errand {
    LinkPlan plan;
    /// It must first be at `from` or before, and then play to `to`.
    Tick from = 0;
    Tick to = 0;
    /// How many frames of the game's own past still hold.
    std::size_t same_frames = 0;
  };

  void work();
  void drive(LinkRequest request);
  std::optional<Errand> wait_for_errand(LinkedGame& game);
  static std::span<const Keys> next_keys(LinkedGame& game, const Errand& errand);
  void post(const LinkedGame& game, KeyedFrame frame);
  bool has_news() const;
  bool is_called_off() const { return is_closing_ || is_relaunching_; }

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  LinkRequest request_;
  LinkPlan plan_;
  Tick shown_ = 0;
  /// Of each frame that has been posted and still holds, and whether the last of them ends the run.
  std::vector<std::uint64_t> digests_;
  bool has_ended_ = false;
  /// The least `same_frames` since the game was last given an errand.
  std::size_t same_frames_ = 0;
  /// It is not sent to show a past that it does not repeat.
  bool repeats_ = true;
  News news_;
  std::optional<std::chrono::steady_clock::time_point> waiting_since_;
  std::atomic<bool> is_closing_ = false;
  std::atomic<bool> is_relaunching_ = true;
  std::thread thread_;
};

}  // namespace shadowbox
