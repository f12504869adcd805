#pragma once

#include <unordered_map>

#include "core/script/game_table.hpp"
#include "core/script/holdings.hpp"
#include "core/script/lua/standard_library.hpp"
#include "core/script/lua/tables.hpp"
#include "core/script/memory_code.hpp"

namespace shadowbox {

/// Turns all of a script's state but its figures into bytes, and back.
///
/// A table that the script also holds outside its state, as in `local memory = game.memory`, is filled again
/// in place. Any other is made afresh.
class Memory {
 public:
  Memory(StandardLibrary& library, BodyTables& bodies, GameTable& game)
      : library_(library), bodies_(bodies), game_(game) {}

  /// After the script has started: finds what it shares. What the state holds but cannot save, such as a
  /// function, is added to the roots, a table of values by name.
  void adopt(lua_State* lua, const Anchor& roots, const Anchor& first_memory);

  void save(lua_State* lua, std::string& bytes);
  void restore(lua_State* lua, std::string_view bytes);
  /// Lua's tables may no longer be as they were saved.
  void forget() { current_.clear(); }

 private:
  struct Adoption;

  void adopt_value(lua_State* lua, int value, const std::string& path, int depth, Adoption& adoption);
  void adopt_fields(lua_State* lua, int table, const std::string& path, int depth, Adoption& adoption);
  std::uint64_t add_fixture(lua_State* lua, int value, std::uint64_t hash);

  bool holds_only_its_memory(lua_State* lua, int game) const;
  void write_table(lua_State* lua, int table, std::string& bytes);
  void write_value(lua_State* lua, int value, std::string& bytes);
  [[noreturn]] void refuse(lua_State* lua, std::string_view cause) const;
  void read_table(lua_State* lua, int table, MemoryReader& reader);
  void read_value(lua_State* lua, MemoryReader& reader);

  StandardLibrary& library_;
  BodyTables& bodies_;
  GameTable& game_;
  /// Each fixture under its hash, and each hash under its fixture.
  Anchor fixtures_;
  /// Those of them that are part of the state. The first is `game.memory`.
  std::vector<std::uint64_t> shared_;
  /// The address of the first `game.memory`, and the bytes of a `game` that holds nothing else, as most do.
  const void* first_memory_ = nullptr;
  std::string plain_game_;
  /// How many fixtures have had the path of another.
  std::size_t twins_ = 0;
  /// The extras that bodies start with, which are left out while they stay so. Empty where they hold a table,
  /// and so are never left out.
  std::unordered_map<BodyIndex, std::string> first_extras_;
  /// The bodies whose extras are in the state.
  std::vector<BodyIndex> listed_;
  /// What Lua's tables now hold, if that is known.
  std::string current_;

  // Of the save or the restore that is under way.
  int fixtures_slot_ = 0;
  int tables_slot_ = 0;
  std::uint64_t first_serial_ = 0;
  std::uint32_t tables_ = 0;
  int metatables_ = 0;
  bool has_holes_ = false;
  std::vector<TableKey> keys_;
  std::string_view owner_;
  /// The slots of the keys on the way to the value.
  std::vector<int> way_;
};

}  // namespace shadowbox
