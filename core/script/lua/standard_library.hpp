#pragma once

#include "core/script/lua/sandbox.hpp"

namespace shadowbox {

class Program;

/// The part of Lua's library that is safe, and the same in every process. Most of it is in `assets/lua`.
class StandardLibrary {
 public:
  explicit StandardLibrary(const Program& program) : program_(program) {}

  void open(lua_State* lua);
  /// Runs the script's own top level.
  void run_script(lua_State* lua);

  Anchor globals;
  /// By name: the tables of ours that a script can write to.
  Anchor writable;
  /// All that `math.random` remembers.
  std::uint64_t random = 0;
  /// Takes what is printed.
  std::function<void(lua_State*, std::string_view)> print;

 private:
  void push_chunk(lua_State* lua, const ScriptFile& file);
  int module(lua_State* lua);
  int random_bits(lua_State* lua);
  int say(lua_State* lua);

  const Program& program_;
};

}  // namespace shadowbox
