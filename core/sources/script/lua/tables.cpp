#include "core/sources/script/lua/tables.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>

#include "core/io/unicode.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

using TableRole = ObjectTag::Role;

/// Pushes a list of a table's keys, in order.
void push_key_list(lua_State* lua, int table) {
  std::vector<TableKey> keys;
  lua_newtable(lua);
  const int list = lua_gettop(lua);
  push_entries(lua, table, keys);
  lua_Integer count = 0;
  for (const TableKey& key : keys) {
    lua_pushvalue(lua, key.slot);
    lua_rawseti(lua, list, ++count);
  }
  lua_settop(lua, list);
}

// The upvalues of an iterator.
constexpr int walked_table = lua_upvalueindex(1);
constexpr int walked_keys = lua_upvalueindex(2);
constexpr int walked_count = lua_upvalueindex(3);
constexpr int walked_run = lua_upvalueindex(4);

/// Returns the next of the listed keys that the table still has, and its value.
int walk_on(lua_State* lua, int table) {
  lua_Integer place = lua_tointeger(lua, walked_count);
  while (lua_rawgeti(lua, walked_keys, ++place) != LUA_TNIL) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, table) == LUA_TNIL) {
      lua_pop(lua, 2);
      continue;
    }
    lua_pushinteger(lua, place);
    lua_replace(lua, walked_count);
    return 2;
  }
  return 1;
}

/// Returns the first key and its value, which takes no sorting.
int first_entry(lua_State* lua, int table) {
  lua_pushnil(lua);
  const int least = lua_gettop(lua);
  std::optional<TableKey> known;
  std::int64_t count = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1), ++count) {
    const TableKey key = key_at(lua, least + 1);
    if (known && *known < key) continue;
    known = key;
    lua_copy(lua, least + 1, least);
  }
  Sandbox::of(lua).spend(lua, count / 2);
  if (!known) return 1;
  lua_pushvalue(lua, least);
  lua_rawget(lua, table);
  return 2;
}

/// It remembers the keys of the last table that it walked, so that a loop over one is not quadratic.
int ordered_next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const int table = push_contents(lua, 1);
  const auto run = static_cast<lua_Integer>(Sandbox::of(lua).runs());
  if (lua_isnil(lua, 2)) {
    // A new walk begins, and the table may have gained keys since the last.
    lua_copy(lua, 2, walked_table);
    return first_entry(lua, table);
  }
  if (lua_rawequal(lua, 1, walked_table) != 0 && lua_tointeger(lua, walked_run) == run) {
    lua_rawgeti(lua, walked_keys, lua_tointeger(lua, walked_count));
    if (lua_rawequal(lua, 2, -1) != 0) return walk_on(lua, table);
  }
  push_key_list(lua, table);
  lua_Integer passed = 0;
  while (lua_rawgeti(lua, -1, passed + 1) != LUA_TNIL) {
    const bool is_later = key_at(lua, 2) < key_at(lua, lua_gettop(lua));
    lua_pop(lua, 1);
    if (is_later) break;
    ++passed;
  }
  if (lua_isnil(lua, -1)) lua_pop(lua, 1);
  lua_replace(lua, walked_keys);
  lua_copy(lua, 1, walked_table);
  lua_pushinteger(lua, passed);
  lua_replace(lua, walked_count);
  lua_pushinteger(lua, run);
  lua_replace(lua, walked_run);
  return walk_on(lua, table);
}

/// Pushes a metatable that reads from the table at the top, in its place.
void make_reader(lua_State* lua) {
  lua_newtable(lua);
  for (const char* field : {"__index", "contents"}) {
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, field);
  }
  lua_remove(lua, -2);
}

std::string table_text(lua_State* lua, int table, int depth) {
  constexpr int most_read = 40;
  constexpr std::size_t most_shown = 6;
  const int top = lua_gettop(lua);
  std::vector<TableKey> keys;
  lua_pushnil(lua);
  while (std::ssize(keys) <= most_read && lua_next(lua, table) != 0) {
    keys.push_back(key_at(lua, lua_gettop(lua) - 1));
    lua_pushvalue(lua, -2);
  }
  std::sort(keys.begin(), keys.end());
  std::string text;
  // The first few of a larger table would depend on where it is in memory.
  const std::size_t shown =
      depth == 0 || std::ssize(keys) > most_read ? 0 : std::min(keys.size(), most_shown);
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += ", ";
    if (keys[i].sort != TableKey::Sort::counting || keys[i].whole != static_cast<std::int64_t>(i + 1))
      text += key_name(lua, keys[i].slot) + " = ";
    text += value_text(lua, keys[i].slot + 1, depth - 1);
  }
  lua_settop(lua, top);
  return fmt::format("{{{}{}}}", text, shown == keys.size() ? "" : (shown > 0 ? ", …" : "…"));
}

}  // namespace

TableKey key_at(lua_State* lua, int slot) {
  using Sort = TableKey::Sort;
  const int type = lua_type(lua, slot);
  if (type == LUA_TSTRING) return {.sort = Sort::string, .text = text_at(lua, slot), .slot = slot};
  if (type == LUA_TBOOLEAN) return {.sort = Sort::flag, .whole = lua_toboolean(lua, slot), .slot = slot};
  if (type == LUA_TNUMBER) {
    const bool is_whole = lua_isinteger(lua, slot) != 0;
    const lua_Integer whole = is_whole ? lua_tointeger(lua, slot) : 0;
    return {.sort = whole > 0 ? Sort::counting : Sort::number,
            .number = lua_tonumber(lua, slot),
            .whole = whole,
            .slot = slot};
  }
  if (const ObjectTag* tag = tag_of(lua, slot))
    return {.sort = Sort::object, .whole = static_cast<std::int64_t>(tag->serial), .slot = slot};
  return {.sort = Sort::bare_function,
          .whole = reinterpret_cast<std::intptr_t>(lua_topointer(lua, slot)),
          .slot = slot};
}

void push_entries(lua_State* lua, int table, std::vector<TableKey>& keys) {
  const auto first = std::ssize(keys);
  std::size_t letters = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pushvalue(lua, -2)) {
    letters += keys.emplace_back(key_at(lua, lua_gettop(lua) - 1)).text.size();
    if (lua_checkstack(lua, LUA_MINSTACK) == 0)
      raise_error(lua, "a table is over the limit of about 500,000 entries that can be put in order");
  }
  const auto count = static_cast<std::size_t>(std::ssize(keys) - first);
  const bool is_sorted = std::is_sorted(keys.begin() + first, keys.end());
  // What is spent must not depend on the order in which they happened to lie.
  Sandbox::of(lua).spend(lua, static_cast<std::int64_t>(count * 4 + letters / 16));
  if (!is_sorted) std::sort(keys.begin() + first, keys.end());
}

void copy_fields(lua_State* lua, int from, int to) {
  for (lua_pushnil(lua); lua_next(lua, from) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, to);
    Sandbox::of(lua).spend(lua, 4);
  }
}

int push_contents(lua_State* lua, int table) {
  const TableRole role = tag_of(lua, table)->role;
  if (role < TableRole::overlay) {
    lua_pushvalue(lua, table);
  } else if (role == TableRole::guarded) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, tag_of(lua, table)->index);
  } else if (luaL_getmetafield(lua, table, "contents") == LUA_TFUNCTION) {
    lua_pushvalue(lua, table);
    lua_call(lua, 1, 1);
  } else if (role == TableRole::overlay) {
    lua_newtable(lua);
    copy_fields(lua, lua_gettop(lua) - 1, lua_gettop(lua));
    copy_fields(lua, table, lua_gettop(lua));
    lua_remove(lua, -2);
  }
  return lua_gettop(lua);
}

int push_metafield(lua_State* lua, int value, const char* name) {
  if (!lua_istable(lua, value) || tag_of(lua, value)->role != TableRole::guarded)
    return luaL_getmetafield(lua, value, name);
  const int contents = push_contents(lua, value);
  const int type = luaL_getmetafield(lua, contents, name);
  lua_remove(lua, contents);
  return type;
}

void make_proxy(lua_State* lua, ObjectTag::Role role) {
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  lua_newtable(lua);
  lua_insert(lua, -2);
  lua_setmetatable(lua, -2);
  tag_of(lua, -1)->role = role;
}

void make_view(lua_State* lua, std::string_view name) {
  make_reader(lua);
  push_text(lua, name);
  lua_pushcclosure(
      lua,
      [](lua_State* caller) -> int {
        raise_error(caller,
                    fmt::format("{} cannot be changed; keep your own values in game.memory, or on a body",
                                text_at(caller, lua_upvalueindex(1))));
      },
      1);
  lua_setfield(lua, -2, "__newindex");
  make_proxy(lua, TableRole::view);
}

void make_overlay(lua_State* lua) {
  make_reader(lua);
  make_proxy(lua, TableRole::overlay);
}

void push_next(lua_State* lua) {
  for (int upvalue = 0; upvalue < 4; ++upvalue) lua_pushnil(lua);
  lua_pushcclosure(lua, ordered_next, 4);
}

int ordered_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (push_metafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  push_key_list(lua, push_contents(lua, 1));
  lua_pushinteger(lua, 0);
  lua_pushcclosure(
      lua, [](lua_State* caller) { return walk_on(caller, push_contents(caller, walked_table)); }, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

std::string key_name(lua_State* lua, int key) {
  constexpr std::size_t longest = 40;
  const std::string_view text = lua_type(lua, key) == LUA_TSTRING ? text_at(lua, key) : "";
  const bool is_word =
      !text.empty() && text.size() <= longest && std::ranges::all_of(text, [](unsigned char letter) {
        return letter == '_' || std::isalnum(letter) != 0;
      });
  return is_word ? std::string(text) : fmt::format("[{}]", value_text(lua, key, 0));
}

std::string value_text(lua_State* lua, int value, int depth) {
  switch (lua_type(lua, value)) {
    case LUA_TSTRING: return in_quotes(as_utf8(text_at(lua, value).substr(0, 200)));
    case LUA_TBOOLEAN: return lua_toboolean(lua, value) != 0 ? "true" : "false";
    case LUA_TNUMBER:
      return lua_isinteger(lua, value) != 0 ? fmt::format("{}", lua_tointeger(lua, value))
                                            : fmt::format("{}", lua_tonumber(lua, value));
    case LUA_TTABLE: break;
    default: return luaL_typename(lua, value);
  }
  const int table = lua_absindex(lua, value);
  const int top = lua_gettop(lua);
  const TableRole role = tag_of(lua, table)->role;
  std::string text = "{…}";
  if (lua_checkstack(lua, 100) == 0) return text;
  if (role == TableRole::body) {
    luaL_getmetafield(lua, table, "names");
    lua_rawgeti(lua, -1, tag_of(lua, table)->index + 1);
    text = printable(text_at(lua, -1));
  } else if (role == TableRole::plain || role == TableRole::guarded) {
    text = table_text(lua, push_contents(lua, table), depth);
  }
  lua_settop(lua, top);
  return text;
}

}  // namespace shadowbox
