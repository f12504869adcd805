#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/scene/script_code.hpp"

namespace shadowbox {

/// What the sandbox keeps in front of each table, function and coroutine.
struct ObjectTag {
  enum class Role : std::uint32_t {
    plain,
    /// Its own fields lie over those of a table that the script cannot reach.
    overlay,
    // These three are empty, and their metatables answer for them.
    view,
    body,
    /// See guarded_tables.hpp.
    guarded,
  };

  /// Rises with age. It stands in for the address, which differs from process to process.
  std::uint64_t serial = 0;
  /// Which body it is, where a guarded table's contents are, or where it is in the state that is being saved.
  std::uint32_t index = 0;
  Role role : 8 = Role::plain;
  /// What `tostring` calls it, if it was made in a tick and has been asked. Otherwise 0.
  std::uint32_t label : 24 = 0;
};

/// Null for anything but a table, a closure or a coroutine.
ObjectTag* tag_of(lua_State* lua, int index);

/// Of a string.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}
inline void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

/// Raises a Lua error, which unwinds as an exception does.
[[noreturn]] void raise_error(lua_State* lua, std::string_view cause);

/// The innermost call that is in the user's own code, with its source and line filled in.
std::optional<lua_Debug> user_frame(lua_State* lua);
inline SourceLine line_of(const lua_Debug& frame) { return {frame.source + 1, frame.currentline}; }

/// Pushes a member function, bound to its object.
template <auto member, class Owner>
void push_member(lua_State* lua, Owner* owner) {
  lua_pushlightuserdata(lua, owner);
  lua_pushcclosure(
      lua,
      [](lua_State* caller) {
        return (static_cast<Owner*>(lua_touserdata(caller, lua_upvalueindex(1)))->*member)(caller);
      },
      1);
}

/// A Lua value that is kept for as long as its sandbox.
class Anchor {
 public:
  /// Pops the value.
  void take(lua_State* lua) {
    if (reference_ != LUA_NOREF) return lua_rawseti(lua, LUA_REGISTRYINDEX, reference_);
    reference_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  /// Returns its place on the stack.
  int push(lua_State* lua) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference_);
    return lua_gettop(lua);
  }

 private:
  int reference_ = LUA_NOREF;
};

/// A Lua state in which each piece of work has a budget of instructions, memory and time.
class Sandbox {
 public:
  static constexpr std::int64_t tick_instructions = 10'000'000;
  static constexpr std::int64_t start_instructions = 30'000'000;
  static constexpr std::size_t longest_string = std::size_t{1} << 20U;

  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  /// After an error nothing more may be run, and `thread()` still has the calls that were under way.
  std::optional<ScriptError> run(std::int64_t instructions, const std::function<void(lua_State*)>& work);
  lua_State* thread() const { return thread_; }
  /// Counts the runs.
  std::uint64_t runs() const { return runs_; }

  /// Counts work that was done in C++, in instructions. It raises an error once any budget is spent.
  void spend(lua_State* lua, std::int64_t instructions);

  /// While it is set, it is told of each new line of the user's code.
  void follow_lines(lua_State* lua, std::function<void(lua_State*, const lua_Debug&)> listener);

  /// Garbage is collected only here, between runs. Says whether any was.
  bool tidy();

  std::uint64_t new_serial() { return ++serial_; }
  /// What is older than this call is the sandbox's own, and never changes.
  void seal() { last_builtin_ = serial_; }
  bool is_builtin(const ObjectTag& tag) const { return tag.serial <= last_builtin_; }
  /// Likewise, once the script has started and before its first tick.
  void end_start() { last_of_start_ = serial_; }
  bool has_started() const { return last_of_start_ != 0; }
  bool is_from_start(const ObjectTag& tag) const { return !has_started() || tag.serial <= last_of_start_; }

  /// Is blamed where no line of the user's is under way.
  SourceLine fallback;

 private:
  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void hook(lua_State* lua, lua_Debug* event);
  bool allows(std::size_t more, std::size_t size, bool is_string);
  void read_clock();
  ScriptError failure(int status);

  std::uint64_t serial_ = 0;
  std::uint64_t last_builtin_ = 0;
  std::uint64_t last_of_start_ = 0;
  std::uint64_t runs_ = 0;
  std::size_t live_ = 0;
  std::size_t live_when_tidy_ = 0;
  // Of this run.
  const std::function<void(lua_State*)>* work_ = nullptr;
  std::int64_t allowed_ = 0;
  std::int64_t spent_ = 0;
  std::int64_t timed_at_ = 0;
  std::size_t allocated_ = 0;
  std::chrono::steady_clock::time_point clock_;
  std::chrono::steady_clock::duration elapsed_{};
  /// Once it is set, every instruction raises it again, so `pcall` gains nothing.
  const char* stop_ = nullptr;
  std::optional<SourceLine> stopped_at_;
  std::function<void(lua_State*, const lua_Debug&)> listener_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
  lua_State* thread_ = nullptr;
};

}  // namespace shadowbox
