#pragma once

#include "core/judge/referee.hpp"
#include "core/run/simulation.hpp"
#include "core/sources/script/memory.hpp"
#include "core/sources/script/script_state.hpp"

namespace shadowbox {

/// One Lua state with a script in it, which plays ticks of one scene. Whatever fails throws
/// `RefusedTick`, after which the machine is of no more use.
class Machine {
 public:
  /// Runs the script's top level and its `start`. `start` is how the run begins, and must outlive it.
  Machine(const Program& program, const ScriptState& start);

  /// Adds what `start` did to a state that is otherwise the scene's. No tick may have been played.
  void begin(ScriptState& state);
  /// Whether it can play a tick from a state that has this memory. A new one always can.
  bool can_go_on_from(std::string_view memory) const;
  /// The log may be null.
  void tick(ScriptState& state, Keys keys, TickLog* log);

  KeySets other_keys() const { return game_.other_keys(); }
  Caveats caveats() const { return {unsaved_, caches_}; }

 private:
  void run(std::int64_t instructions, const std::function<void(lua_State*)>& work);
  void call(lua_State* lua, const char* name);
  void play_tick(lua_State* lua, ScriptState& state, Keys keys, TickLog* log);
  void decide_outcome(ScriptState& state);
  void play_history(const std::string& history);

  const Program& program_;
  const ScriptState& start_;
  Sandbox sandbox_;
  StandardLibrary library_;
  Board board_;
  Referee referee_{board_, start_};
  Tracer tracer_{board_.world()};
  BodyTables bodies_{board_, tracer_};
  GameTable game_;
  Memory memory_{program_, library_, bodies_, game_};
  std::string first_memory_;
  /// What the last tick began from, and what it left if that could not be saved.
  std::string last_saved_;
  std::string history_;
  const std::string* caches_ = nullptr;
  const std::string* unsaved_ = nullptr;
  bool has_played_ = false;
};

}  // namespace shadowbox
