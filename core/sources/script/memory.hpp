#pragma once

#include <unordered_map>

#include "core/sources/script/changes.hpp"
#include "core/sources/script/game_table.hpp"
#include "core/sources/script/lua/standard_library.hpp"
#include "core/sources/script/memory_code.hpp"

namespace shadowbox {

/// Turns all that a script's ticks have changed, but for its figures, into bytes and back. A fixture is
/// changed in place, and a table or a function that a tick made is made afresh.
class Memory {
 public:
  Memory(const Program& program, StandardLibrary& library, BodyTables& bodies, GameTable& game)
      : program_(program), library_(library), bodies_(bodies), game_(game) {}

  /// Once the script has started.
  void begin(lua_State* lua);

  /// Returns what cannot be saved, if anything. The bytes are then of no use, and nor is `restore`.
  std::optional<std::string> save(lua_State* lua, std::string& bytes);
  void restore(lua_State* lua, std::string_view bytes);
  /// Lua's tables may no longer be as they were saved.
  void forget() { current_.clear(); }

  /// The names of the tables that were given to `game.cache`. Empty if there are none.
  const std::string& caches() const { return caches_; }

 private:
  struct Unsavable {
    std::string what;
  };

  void find_fixtures(lua_State* lua);

  // In memory_saving.cpp.
  void write_sections(lua_State* lua, std::string& bytes);
  void write_extras(lua_State* lua, std::string& bytes);
  void write_head(std::string& bytes, MemoryMark mark, std::uint64_t hash, std::string_view name);
  /// Those of `keys_` from `first` on, and then the metatable at the top.
  void write_fields(lua_State* lua, std::size_t first, std::string& bytes);
  void write_table(lua_State* lua, int table, std::string& bytes);
  void write_function(lua_State* lua, int function, std::string& bytes);
  void write_value(lua_State* lua, int value, std::string& bytes);
  [[noreturn]] void give_up(lua_State* lua, std::string_view what) const;

  void read_section(lua_State* lua, MemoryReader& reader);
  void read_metatable(lua_State* lua, MemoryReader& reader);
  void read_table(lua_State* lua, int table, MemoryReader& reader);
  void read_function(lua_State* lua, MemoryReader& reader, std::uint32_t label);
  void read_value(lua_State* lua, MemoryReader& reader, std::uint32_t label = 0);
  void list_object(lua_State* lua, std::uint32_t label);

  const Program& program_;
  StandardLibrary& library_;
  BodyTables& bodies_;
  GameTable& game_;
  Fixtures fixtures_;
  Changes changes_{fixtures_};
  std::string caches_;
  /// By a fixture's number, for those that have been saved.
  std::unordered_map<std::uint32_t, std::string> paths_;
  /// The extras that bodies start with, which are left out while they stay so.
  std::unordered_map<BodyIndex, std::string> first_extras_;
  /// The bodies whose extras are in the state.
  std::vector<BodyIndex> listed_;
  /// What Lua's tables now hold, if that is known.
  std::string current_;

  // Of the save or the restore that is under way.
  int objects_slot_ = 0;
  std::uint64_t first_serial_ = 0;
  std::uint32_t objects_ = 0;
  int depth_ = 0;
  std::vector<TableKey> keys_;
  /// By `lua_upvalueid`: the number of the first function that has it, times 256, plus its place there.
  std::unordered_map<const void*, std::uint64_t> upvalues_;
  std::string_view owner_;
  /// The slots of the keys on the way to the value.
  std::vector<int> way_;
};

}  // namespace shadowbox
