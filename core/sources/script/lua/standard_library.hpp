#pragma once

#include <set>

#include "core/sources/script/lua/sandbox.hpp"

namespace shadowbox {

class Program;

/// The upvalue in which the function from `coroutine.wrap` has its coroutine.
inline constexpr std::string_view wrapped_coroutine = "wrapped_coroutine";

/// The values of `ObjectTag::label` that are in use. A new one is the least that is free, so that they do not
/// make a script's states endless.
class Labels {
 public:
  void keep(std::uint32_t label) { used_.insert(label); }
  std::uint32_t take() {
    while (used_.contains(next_)) ++next_;
    return next_++;
  }

 private:
  std::set<std::uint32_t> used_;
  std::uint32_t next_ = 1;
};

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
  Labels labels;
  /// Whether a tick has resumed a coroutine that was made while starting, and the first such.
  bool has_resumed_fixture = false;
  Anchor resumed_fixture;
  /// Takes what is printed.
  std::function<void(lua_State*, std::string_view)> print;

 private:
  void push_chunk(lua_State* lua, const ScriptFile& file);
  int module(lua_State* lua);
  int random_bits(lua_State* lua);
  int address(lua_State* lua);
  int resuming(lua_State* lua);
  int say(lua_State* lua);

  const Program& program_;
};

}  // namespace shadowbox
