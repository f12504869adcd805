#include "core/sources/script/lua/guarded_tables.hpp"

#include <fmt/format.h>
#include <array>

#include "core/sources/script/lua/tables.hpp"

namespace shadowbox {
namespace {

constexpr std::array forwarded_events{"__add",    "__sub",  "__mul", "__div",  "__mod",  "__pow",  "__unm",
                                      "__idiv",   "__band", "__bor", "__bxor", "__shl",  "__shr",  "__bnot",
                                      "__concat", "__eq",   "__lt",  "__le",   "__call", "__close"};

/// Calls the function at the top with all that is under it, in a way that lets it yield.
int call_with_arguments(lua_State* lua) {
  const lua_KFunction results = [](lua_State* caller, int, lua_KContext) { return lua_gettop(caller); };
  lua_insert(lua, 1);
  lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, results);
  return lua_gettop(lua);
}

int read_guarded(lua_State* lua) {
  const int contents = push_contents(lua, 1);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, contents) != LUA_TNIL) return 1;
  const int fallback = luaL_getmetafield(lua, contents, "__index");
  if (fallback == LUA_TNIL) return 1;
  lua_replace(lua, contents);
  lua_settop(lua, contents);
  if (fallback == LUA_TFUNCTION) return call_with_arguments(lua);
  lua_pushvalue(lua, 2);
  lua_gettable(lua, contents);
  return 1;
}

/// Its upvalue is the function that writes.
int write_guarded(lua_State* lua) {
  const int contents = push_contents(lua, 1);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, contents) != LUA_TNIL || luaL_getmetafield(lua, contents, "__newindex") == LUA_TNIL)
    lua_pushvalue(lua, lua_upvalueindex(1));
  lua_replace(lua, contents);
  lua_settop(lua, contents);
  if (lua_isfunction(lua, contents)) return call_with_arguments(lua);
  lua_replace(lua, 1);
  lua_settable(lua, 1);
  return 0;
}

/// Does what Lua would with the script's own metatables. Its upvalue is the event's name.
int forward_event(lua_State* lua) {
  const char* event = lua_tostring(lua, lua_upvalueindex(1));
  const std::string_view name = event + 2;
  const int operands = name == "call" || name == "close" ? 1 : 2;
  for (int operand = 1; operand <= operands; ++operand) {
    if (lua_istable(lua, operand) && push_metafield(lua, operand, event) != LUA_TNIL)
      return call_with_arguments(lua);
  }
  if (name == "eq") return 0;
  // As Lua 5.4 does when it is built to be compatible with 5.3.
  if (name == "le" &&
      (push_metafield(lua, 1, "__lt") != LUA_TNIL || push_metafield(lua, 2, "__lt") != LUA_TNIL)) {
    lua_pushboolean(lua, lua_compare(lua, 2, 1, LUA_OPLT) == 0 ? 1 : 0);
    return 1;
  }
  raise_error(lua, fmt::format("attempt to use a table value that has no {}", event));
}

void copy_metatable(lua_State* lua, int from, int to) {
  if (lua_getmetatable(lua, from) == 0) lua_pushnil(lua);
  give_metatable(lua, to);
}

}  // namespace

void push_guard(lua_State* lua, int write, int set_metatable) {
  lua_newtable(lua);
  lua_pushcfunction(lua, read_guarded);
  lua_setfield(lua, -2, "__index");
  lua_pushvalue(lua, write);
  lua_pushcclosure(lua, write_guarded, 1);
  lua_setfield(lua, -2, "__newindex");
  for (const char* event : forwarded_events) {
    lua_pushstring(lua, event);
    lua_pushcclosure(lua, forward_event, 1);
    lua_setfield(lua, -2, event);
  }
  lua_pushvalue(lua, write);
  lua_setfield(lua, -2, "rawset");
  lua_pushvalue(lua, set_metatable);
  lua_setfield(lua, -2, "setmetatable");
}

bool is_metamethod_name(lua_State* lua, int key) {
  return lua_type(lua, key) == LUA_TSTRING && text_at(lua, key).starts_with("__");
}

void guard_table(lua_State* lua, int table, int guard) {
  lua_createtable(lua, static_cast<int>(lua_rawlen(lua, table)), 0);
  copy_fields(lua, table, lua_gettop(lua));
  copy_metatable(lua, table, lua_gettop(lua));
  clear_table(lua, table);
  ObjectTag& tag = *tag_of(lua, table);
  tag.index = static_cast<std::uint32_t>(luaL_ref(lua, LUA_REGISTRYINDEX));
  tag.role = ObjectTag::Role::guarded;
  lua_pushvalue(lua, guard);
  lua_setmetatable(lua, table);
}

void unguard_table(lua_State* lua, int table) {
  const int contents = push_contents(lua, table);
  copy_fields(lua, contents, table);
  copy_metatable(lua, contents, table);
  tag_of(lua, table)->role = ObjectTag::Role::plain;
  lua_pop(lua, 1);
}

void give_metatable(lua_State* lua, int table) {
  if (lua_istable(lua, -1)) {
    push_text(lua, "__gc");
    if (lua_rawget(lua, -2) != LUA_TNIL)
      raise_error(lua, "__gc is refused, since a finalizer runs outside any tick");
    lua_pop(lua, 1);
  }
  lua_setmetatable(lua, table);
}

void clear_table(lua_State* lua, int table) {
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_copy(lua, -2, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
}

}  // namespace shadowbox
