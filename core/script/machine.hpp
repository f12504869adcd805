#pragma once

#include "core/script/memory.hpp"
#include "core/script/watch.hpp"

namespace shadowbox {

/// One Lua state with a script in it, which plays a tick from any state of one scene. Whatever fails throws
/// `RefusedTick`, after which the machine is of no more use.
class Machine {
 public:
  /// Runs the script's top level and its `start`. The figures are the scene's own, and must outlive it.
  Machine(const Program& program, const World& world, std::span<const Figure> first);

  /// Adds what `start` did to a state that is otherwise the scene's. No tick may have been played.
  void begin(State& state);
  void tick(TickContext& context, Keys keys);
  /// As `Watch::weigh`.
  std::map<std::string, std::uint64_t> weigh();

 private:
  void run(std::int64_t instructions, const std::function<void(lua_State*)>& work);
  void call(lua_State* lua, const char* name);
  void finish(State& state);

  const Program& program_;
  Sandbox sandbox_;
  StandardLibrary library_;
  Board board_;
  Tracer tracer_;
  BodyTables bodies_{board_, tracer_};
  GameTable game_;
  Memory memory_{library_, bodies_, game_};
  Watch watch_;
  std::string first_memory_;
};

}  // namespace shadowbox
