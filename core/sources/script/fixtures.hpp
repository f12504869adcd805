#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/sources/script/lua/sandbox.hpp"

namespace shadowbox {

/// The tables, functions, coroutines and upvalues that a script can reach once it has started. Every run of
/// the script makes the same ones, so a state names them and holds only how they have changed.
class Fixtures {
 public:
  struct Fixture {
    /// What holds it, or `root`, and by what name.
    std::uint32_t parent = 0;
    std::string name;
    /// Of the whole way to it, so it is the same in every process and after an edit to the scene.
    std::uint64_t hash = 0;
    /// Its name says which it is, without its function's.
    bool is_upvalue = false;
    /// It is `game.memory`, or a table among the fields of that or of a body.
    bool is_memory = false;
    /// It is a table that a tick may change, and that is no cache.
    bool can_change = false;
  };
  /// One upvalue, however many functions share it.
  struct Variable {
    /// One of those, and which of its upvalues this is.
    std::uint32_t function = 0;
    int place = 0;
    std::string name;
    std::uint64_t hash = 0;
  };
  static constexpr std::uint32_t root = 0xFFFF'FFFF;

  /// `caches` has as its keys the tables that are not to be looked into.
  void begin(lua_State* lua, const Anchor& caches);
  /// Adds the table at this slot, unless it is known.
  void add_root(lua_State* lua, int value, const std::string& name, bool is_memory, bool can_change);
  /// Adds all that the roots lead to.
  void finish(lua_State* lua);

  std::size_t size() const { return fixtures_.size(); }
  const Fixture& operator[](std::uint32_t number) const { return fixtures_[number]; }
  const std::vector<Variable>& variables() const { return variables_; }
  int push(lua_State* lua, std::uint32_t number) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, references_[number]);
    return lua_gettop(lua);
  }

  std::optional<std::uint32_t> number_of(lua_State* lua, int value) const {
    return find(by_address_, lua_topointer(lua, value));
  }
  std::optional<std::uint32_t> with_hash(std::uint64_t hash) const { return find(by_hash_, hash); }
  /// For what `lua_upvalueid` gives.
  std::optional<std::uint32_t> variable_of(const void* id) const { return find(variables_by_id_, id); }
  std::optional<std::uint32_t> variable_with_hash(std::uint64_t hash) const {
    return find(variables_by_hash_, hash);
  }

  /// "world.rects".
  std::string path(std::uint32_t number) const;

 private:
  template <class Key>
  using Numbers = std::unordered_map<Key, std::uint32_t>;

  template <class Key>
  static std::optional<std::uint32_t> find(const Numbers<Key>& numbers, Key key) {
    const auto found = numbers.find(key);
    return found == numbers.end() ? std::nullopt : std::optional{found->second};
  }

  bool is_cache(lua_State* lua, int table) const;
  /// Null if the value is no fixture, or is known.
  Fixture* add(lua_State* lua, int value, std::uint32_t parent, const std::function<std::string()>& name);
  void add_fields(lua_State* lua, int table, std::uint32_t number);
  void add_upvalues(lua_State* lua, int function, std::uint32_t number);

  Anchor caches_;
  std::vector<Fixture> fixtures_;
  std::vector<int> references_;
  std::vector<Variable> variables_;
  Numbers<const void*> by_address_;
  Numbers<std::uint64_t> by_hash_;
  Numbers<const void*> variables_by_id_;
  Numbers<std::uint64_t> variables_by_hash_;
  /// By the hash of a way: how many fixtures it leads to, as when keys are themselves tables.
  Numbers<std::uint64_t> twins_;
};

}  // namespace shadowbox
