#pragma once

#include "core/script/memory.hpp"

namespace shadowbox {

/// One Lua state with a script in it, which plays ticks of one scene. Whatever fails throws
/// `RefusedTick`, after which the machine is of no more use.
class Machine {
 public:
  /// Runs the script's top level and its `start`. The figures are the scene's own, and must outlive it.
  Machine(const Program& program, const World& world, std::span<const Figure> first);

  /// Adds what `start` did to a state that is otherwise the scene's. No tick may have been played.
  void begin(State& state);
  /// Whether it can play a tick from a state that has this memory. A new one always can.
  bool can_go_on_from(std::string_view memory) const;
  void tick(TickContext& context, Keys keys);

 private:
  void run(std::int64_t instructions, const std::function<void(lua_State*)>& work);
  void call(lua_State* lua, const char* name);
  void finish(State& state);
  void play_history(const World& world, const std::string& history);

  const Program& program_;
  Sandbox sandbox_;
  StandardLibrary library_;
  Board board_;
  Tracer tracer_;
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
