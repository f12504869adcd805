// Lua tells nobody when a table is written to, and comparing a large one after every tick would be slow. So
// such a table is emptied, and a metatable of ours reads and writes a hidden one that has its contents and
// its own metatable. A script cannot tell the difference.
#pragma once

#include "core/sources/script/lua/sandbox.hpp"

namespace shadowbox {

/// Pushes the metatable of all guarded tables. `write` is the slot of a function that sets a key to a value
/// in one as `rawset` does, and `set_metatable` that of one which does the like for `setmetatable`.
void push_guard(lua_State* lua, int write, int set_metatable);

/// Lua reads a metatable's fields raw, so a table with such a key cannot be guarded.
bool is_metamethod_name(lua_State* lua, int key);

void guard_table(lua_State* lua, int table, int guard);
void unguard_table(lua_State* lua, int table);

/// As `lua_setmetatable`, but refuses one that has gained `__gc`, which Lua would now honour.
void give_metatable(lua_State* lua, int table);
void clear_table(lua_State* lua, int table);

}  // namespace shadowbox
