#pragma once

#include "core/sources/link/linked_run.hpp"
#include "editor/debugger/what_if.hpp"

namespace shadowbox {

/// Puts the user's own game in the debugger.
class GameLink {
 public:
  GameLink(Playback& playback, WhatIf& what_if, Selection& selection, Prompts& prompts)
      : playback_(playback), what_if_(what_if), selection_(selection), prompts_(prompts) {}

  /// Starts the game. It ends when the playback is given another run.
  void open(LinkRequest request);
  bool is_open() const { return !run_.expired(); }
  /// While it is open.
  const LinkedRun& run() const { return *run_.lock(); }

  /// These count the games that have been opened, and the times that any has been started.
  unsigned openings() const { return openings_; }
  unsigned launches() const { return launches_; }

  struct Happenings {
    bool has_begun = false;
    bool has_gone_to_a_fault = false;
  };
  /// Takes in what the game has sent.
  Happenings update();
  /// Whether something is asked of the game and has not come.
  bool is_waiting() const;

  /// Another layout that would fit the map better.
  const std::optional<Layout>& offer() const { return offer_; }

  /// Starts its program again, and plays the same keys beside the old run.
  void restart() { restart(run().request()); }
  void restart(LinkRequest request);
  /// With no keys, and the parameters as they are at the cursor.
  void new_run(std::optional<std::string> level);
  /// At the cursor, or during a what-if from the start.
  void set_parameter(const std::string& name, double value);
  ParameterValues values() const;
  void begin_what_if();

  // Each of these puts keys in the timeline. The level and the parameters are `start`'s, or else stay as they
  // are.
  /// Stops after one of their ticks.
  void show(const std::vector<Keys>& keys, Tick tick, const LinkPlan* start = nullptr);
  /// Goes to their last fault of this kind once the game has played them, or plays them if it is a win.
  void show(const std::vector<Keys>& keys, EventKind kind, const LinkPlan* start);
  /// The level and the parameters at the cursor, as a plan with no keys.
  LinkPlan present_start() const { return {run().level(), {}, {{0, values()}}}; }

 private:
  void play_from_the_start(LinkPlan plan);
  std::string changes_since(const ParameterValues& old) const;

  Playback& playback_;
  WhatIf& what_if_;
  Selection& selection_;
  Prompts& prompts_;
  /// The playback holds it.
  std::weak_ptr<LinkedRun> run_;
  std::optional<EventKind> awaited_fault_;
  std::optional<Layout> offer_;
  Tick offered_at_ = 0;
  unsigned openings_ = 0;
  unsigned launches_ = 0;
  bool was_open_ = false;
  bool has_begun_ = false;
};

}  // namespace shadowbox
