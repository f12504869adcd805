#pragma once

#include <string>
#include <vector>

#include "core/script/lua/sandbox.hpp"

namespace shadowbox {

/// All the tables, functions and coroutines that a script can reach without going through its state.
class Holdings {
 public:
  struct Holding {
    /// What holds it, or `root`, and by what name.
    std::uint32_t parent = 0;
    std::string name;
    /// Of the whole way to it, so it is the same in every process and after an edit to the scene.
    std::uint64_t hash = 0;
    /// No table on the way to it has a metatable, or is under a key that is itself a table: it is one of the
    /// script's own variables, and not the inside of an index.
    bool is_variable = true;
    /// Its name says which it is, without its function's.
    bool is_upvalue = false;
  };
  static constexpr std::uint32_t root = 0xFFFF'FFFF;

  /// Starts again from the roots, a table of them by name.
  void find(lua_State* lua, int roots);
  /// Adds the value at this slot, and all that it leads to.
  void add(lua_State* lua, int value, const std::string& name);

  std::size_t size() const { return holdings_.size(); }
  const Holding& operator[](std::size_t number) const { return holdings_[number]; }
  /// Pushes a list of the values themselves, from 1. It also has each one's place, under the value.
  int push_list(lua_State* lua) const { return list_.push(lua); }
  bool has(lua_State* lua, int value) const;
  /// "world.rects".
  std::string path(std::uint32_t number) const;

 private:
  void offer(lua_State* lua, int list, int value, std::uint32_t parent,
             const std::function<std::string()>& name, bool is_variable);
  void descend(lua_State* lua, int list, std::uint32_t first);

  std::vector<Holding> holdings_;
  Anchor list_;
};

/// FNV-1a, going on from a hash.
std::uint64_t hash_text(std::string_view text, std::uint64_t hash = 0xCBF29CE484222325U);

}  // namespace shadowbox
