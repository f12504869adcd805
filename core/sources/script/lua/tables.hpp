// Tables as a script sees them: in one order in every process, and some of them only to be read.
#pragma once

#include <vector>

#include "core/sources/script/lua/sandbox.hpp"

namespace shadowbox {

/// A table's key, and where it stands on the stack. Its value is in the next slot.
struct TableKey {
  /// In the order of `pairs`.
  enum class Sort : std::uint8_t { counting, number, string, flag, object, bare_function };

  Sort sort = Sort::counting;
  double number = 0;
  std::int64_t whole = 0;
  std::string_view text;
  int slot = 0;

  bool operator<(const TableKey& other) const {
    return std::tie(sort, number, whole, text) < std::tie(other.sort, other.number, other.whole, other.text);
  }
};

TableKey key_at(lua_State* lua, int slot);

/// Pushes each of a table's own keys and values, and adds the keys to the list in their fixed order.
void push_entries(lua_State* lua, int table, std::vector<TableKey>& keys);

void copy_fields(lua_State* lua, int from, int to);

/// Pushes a table that has all that a script sees in this one: itself, unless its role is not `plain`. The
/// metatable of a view, a body or an overlay has `contents`, a table or a function that makes one.
int push_contents(lua_State* lua, int table);
/// As `luaL_getmetafield`, for the metatable that the script gave a value.
int push_metafield(lua_State* lua, int value, const char* name);

/// Replaces the table at the top with an empty one through which it can be read, and not changed.
void make_view(lua_State* lua, std::string_view name);
/// Likewise, but what is written stays in the new one, where it is cheap to notice.
void make_overlay(lua_State* lua);
/// Replaces the metatable at the top with an empty table that has it.
void make_proxy(lua_State* lua, ObjectTag::Role role);

/// These two are the script's own `next` and `pairs`.
void push_next(lua_State* lua);
int ordered_pairs(lua_State* lua);

/// "speed", "[3]" or "[player]", for a key at this slot, to go after a table's name.
std::string key_name(lua_State* lua, int key);
/// A value in a few words, without running any of the script.
std::string value_text(lua_State* lua, int value, int depth = 1);

}  // namespace shadowbox
