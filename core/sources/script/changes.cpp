#include "core/sources/script/changes.hpp"

#include <algorithm>
#include <bit>

#include "core/sources/script/lua/guarded_tables.hpp"

namespace shadowbox {
namespace {

/// Comparing a field after each tick costs about as much as guarding one use of it. So the first tables,
/// which are the likeliest to be used, are compared, up to this many fields in all.
constexpr std::size_t most_compared_fields = 128;

/// Unlike `==`, it tells 1 from 1.0 and 0 from -0, and takes NaN for itself.
bool is_same_value(lua_State* lua, int a, int b) {
  if (lua_type(lua, a) != LUA_TNUMBER || lua_type(lua, b) != LUA_TNUMBER) return lua_rawequal(lua, a, b) != 0;
  if (lua_isinteger(lua, a) != lua_isinteger(lua, b)) return false;
  if (lua_isinteger(lua, a) != 0) return lua_tointeger(lua, a) == lua_tointeger(lua, b);
  return std::bit_cast<std::uint64_t>(lua_tonumber(lua, a)) ==
         std::bit_cast<std::uint64_t>(lua_tonumber(lua, b));
}

/// With a key and its value in `first` at the top: makes that nil if it stands for nil, and pushes the value
/// in the store.
void push_value_now(lua_State* lua, int first, int store) {
  if (lua_rawequal(lua, -1, first) != 0) {
    lua_pop(lua, 1);
    lua_pushnil(lua);
  }
  lua_pushvalue(lua, -2);
  lua_rawget(lua, store);
}

}  // namespace

void Changes::begin(lua_State* lua) {
  const int top = lua_gettop(lua);
  push_member<&Changes::write>(lua, this);
  push_member<&Changes::write_metatable>(lua, this);
  push_guard(lua, top + 1, top + 2);
  const int guard = top + 3;
  tables_.resize(fixtures_.size());
  std::size_t compared_fields = 0;
  for (std::uint32_t number = 0; number < fixtures_.size(); ++number) {
    if (!fixtures_[number].can_change) continue;
    Table& table = tables_[number];
    const int object = fixtures_.push(lua, number);
    if (lua_getmetatable(lua, object) == 0) lua_pushnil(lua);
    table.first_metatable_address = lua_topointer(lua, -1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, 0);
    table.first_metatable.take(lua);
    std::size_t count = 0;
    bool can_be_guarded = tag_of(lua, object)->role == ObjectTag::Role::plain;
    for (lua_pushnil(lua); lua_next(lua, object) != 0; lua_pop(lua, 1), ++count)
      can_be_guarded = can_be_guarded && !is_metamethod_name(lua, -2);
    table.is_guarded = can_be_guarded && compared_fields + count >= most_compared_fields;
    if (table.is_guarded) {
      guard_table(lua, object, guard);
    } else {
      compared_fields += count + 1;
      compared_.push_back(number);
      table.is_whole = fixtures_[number].is_memory && can_be_guarded;
      table.first_count = table.is_whole ? 0 : count;
      table.has_first = true;
      lua_newtable(lua);
      if (!table.is_whole) copy_fields(lua, object, lua_gettop(lua));
      table.first.take(lua);
    }
    lua_settop(lua, guard);
  }
  lua_newtable(lua);
  for (std::uint32_t variable = 0; variable < fixtures_.variables().size(); ++variable) {
    push_variable(lua, variable);
    lua_rawseti(lua, guard + 1, variable + 1);
  }
  first_values_.take(lua);
  lua_settop(lua, top);
}

int Changes::push_store(lua_State* lua, std::uint32_t table) const {
  const int object = fixtures_.push(lua, table);
  if (!tables_[table].is_guarded) return object;
  push_contents(lua, object);
  lua_remove(lua, object);
  return object;
}

bool Changes::has_first_metatable(lua_State* lua, int store, const Table& table) const {
  return (lua_getmetatable(lua, store) != 0 ? lua_topointer(lua, -1) : nullptr) ==
         table.first_metatable_address;
}

/// It leaves the stack untidy. A guarded table forgets the keys that are as they were.
bool Changes::is_unchanged(lua_State* lua, std::uint32_t number) {
  const Table& table = tables_[number];
  if (table.is_whole) return false;
  const int store = push_store(lua, number);
  const int first = table.first.push(lua);
  std::size_t count = 0;
  if (table.is_guarded) {
    for (lua_pushnil(lua); lua_next(lua, first) != 0; lua_settop(lua, first + 1)) {
      push_value_now(lua, first, store);
      if (!is_same_value(lua, -1, -2)) {
        ++count;
        continue;
      }
      lua_pushvalue(lua, first + 1);
      lua_pushnil(lua);
      lua_rawset(lua, first);
    }
    return count == 0 && has_first_metatable(lua, store, table);
  }
  for (lua_pushnil(lua); lua_next(lua, store) != 0; lua_pop(lua, 2), ++count) {
    lua_pushvalue(lua, -2);
    lua_rawget(lua, first);
    if (!is_same_value(lua, -1, -2)) return false;
  }
  return count == table.first_count && has_first_metatable(lua, store, table);
}

void Changes::find(lua_State* lua) {
  const int top = lua_gettop(lua);
  changed_tables_.clear();
  const auto has_changed = [&](std::uint32_t table) {
    const bool changed = !is_unchanged(lua, table);
    lua_settop(lua, top);
    if (changed) changed_tables_.push_back(table);
    return changed;
  };
  for (const std::uint32_t table : compared_) has_changed(table);
  std::erase_if(written_, [&](std::uint32_t table) {
    tables_[table].is_written = tables_[table].is_guarded && has_changed(table);
    return !tables_[table].is_written;
  });
  std::ranges::sort(changed_tables_);

  changed_variables_.clear();
  const int values = first_values_.push(lua);
  std::uint32_t number = 0;
  for (const Fixtures::Variable& variable : fixtures_.variables()) {
    lua_getupvalue(lua, fixtures_.push(lua, variable.function), variable.place);
    lua_rawgeti(lua, values, ++number);
    if (!is_same_value(lua, -1, -2)) changed_variables_.push_back(number - 1);
    lua_settop(lua, values);
  }
  lua_settop(lua, top);
}

void Changes::push_fields(lua_State* lua, std::uint32_t number, std::vector<TableKey>& keys) const {
  const Table& table = tables_[number];
  const int store = push_store(lua, number);
  if (table.is_whole) return push_entries(lua, store, keys);
  const int first = table.first.push(lua);
  const auto known = std::ssize(keys);
  // With a key, its first value and its value now at the top: leaves the key at the top, over the pair if it
  // is kept.
  const auto settle = [&](bool is_kept) {
    if (!is_kept) return lua_pop(lua, 2);
    lua_remove(lua, -2);
    keys.push_back(key_at(lua, lua_gettop(lua) - 1));
    luaL_checkstack(lua, LUA_MINSTACK, "too many changes to one table");
    lua_pushvalue(lua, -2);
  };
  for (lua_pushnil(lua); lua_next(lua, first) != 0;) {
    push_value_now(lua, first, store);
    settle(!is_same_value(lua, -1, -2));
  }
  for (lua_pushnil(lua); !table.is_guarded && lua_next(lua, store) != 0;) {
    lua_pushvalue(lua, -2);
    const bool is_new = lua_rawget(lua, first) == LUA_TNIL;
    lua_insert(lua, -2);
    settle(is_new);
  }
  std::sort(keys.begin() + known, keys.end());
}

void Changes::push_metatable(lua_State* lua, std::uint32_t table) const {
  const int store = push_store(lua, table);
  if (tag_of(lua, store)->role == ObjectTag::Role::overlay || lua_getmetatable(lua, store) == 0)
    lua_pushnil(lua);
  lua_remove(lua, store);
}

void Changes::push_variable(lua_State* lua, std::uint32_t number) const {
  const Fixtures::Variable& variable = fixtures_.variables()[number];
  lua_getupvalue(lua, fixtures_.push(lua, variable.function), variable.place);
  lua_remove(lua, -2);
}

void Changes::undo(lua_State* lua) {
  const int top = lua_gettop(lua);
  for (const std::uint32_t number : changed_tables_) {
    const Table& table = tables_[number];
    const int store = push_store(lua, number);
    const int first = table.first.push(lua);
    // Putting a field back in its place keeps a list a list.
    for (lua_pushnil(lua); !table.is_guarded && lua_next(lua, store) != 0;) {
      lua_copy(lua, -2, -1);
      lua_pushvalue(lua, -1);
      lua_rawget(lua, first);
      lua_rawset(lua, store);
    }
    for (lua_pushnil(lua); lua_next(lua, first) != 0;) {
      push_value_now(lua, first, store);
      lua_copy(lua, -3, -1);
      lua_insert(lua, -2);
      lua_rawset(lua, store);
    }
    if (!has_first_metatable(lua, store, table)) {
      if (!lua_istable(lua, table.first_metatable.push(lua))) lua_pushnil(lua);
      give_metatable(lua, store);
    }
    lua_settop(lua, top);
  }
  const int values = first_values_.push(lua);
  for (const std::uint32_t variable : changed_variables_) {
    lua_rawgeti(lua, values, variable + 1);
    set_variable(lua, variable);
  }
  lua_settop(lua, top);
}

int Changes::note_writing(lua_State* lua, std::uint32_t number) {
  Table& table = tables_[number];
  if (!std::exchange(table.is_written, true)) written_.push_back(number);
  if (!std::exchange(table.has_first, true)) {
    lua_newtable(lua);
    table.first.take(lua);
  }
  return table.first.push(lua);
}

void Changes::compare_from_now(lua_State* lua, std::uint32_t number) {
  const int top = lua_gettop(lua);
  Table& table = tables_[number];
  const int written = note_writing(lua, number);
  const int store = push_store(lua, number);
  lua_newtable(lua);
  const int first = store + 1;
  copy_fields(lua, store, first);
  for (lua_pushnil(lua); lua_next(lua, written) != 0;) {
    push_value_now(lua, written, store);
    lua_copy(lua, -3, -1);
    lua_insert(lua, -2);
    lua_rawset(lua, first);
  }
  for (lua_pushnil(lua); lua_next(lua, first) != 0; lua_pop(lua, 1)) ++table.first_count;
  table.first.take(lua);
  unguard_table(lua, fixtures_.push(lua, number));
  table.is_guarded = false;
  compared_.push_back(number);
  lua_settop(lua, top);
}

void Changes::set_field(lua_State* lua, std::uint32_t number) {
  const int key = lua_gettop(lua) - 1;
  if (tables_[number].is_guarded && is_metamethod_name(lua, key)) compare_from_now(lua, number);
  const int store = push_store(lua, number);
  if (tables_[number].is_guarded) {
    const int first = note_writing(lua, number);
    lua_pushvalue(lua, key);
    if (lua_rawget(lua, first) == LUA_TNIL) {
      lua_pushvalue(lua, key);
      lua_pushvalue(lua, key);
      if (lua_rawget(lua, store) == LUA_TNIL) lua_copy(lua, first, -1);
      lua_rawset(lua, first);
    }
  }
  lua_pushvalue(lua, key);
  lua_pushvalue(lua, key + 1);
  lua_rawset(lua, store);
  lua_settop(lua, key - 1);
}

void Changes::set_metatable(lua_State* lua, std::uint32_t number) {
  const int metatable = lua_gettop(lua);
  if (tables_[number].is_guarded) note_writing(lua, number);
  const int store = push_store(lua, number);
  lua_pushvalue(lua, metatable);
  if (tag_of(lua, store)->role != ObjectTag::Role::overlay) give_metatable(lua, store);
  lua_settop(lua, metatable - 1);
}

void Changes::set_variable(lua_State* lua, std::uint32_t number) {
  const Fixtures::Variable& variable = fixtures_.variables()[number];
  fixtures_.push(lua, variable.function);
  lua_insert(lua, -2);
  lua_setupvalue(lua, -2, variable.place);
  lua_pop(lua, 1);
}

int Changes::write(lua_State* lua) {
  lua_settop(lua, 3);
  set_field(lua, *fixtures_.number_of(lua, 1));
  return 0;
}

int Changes::write_metatable(lua_State* lua) {
  lua_settop(lua, 2);
  set_metatable(lua, *fixtures_.number_of(lua, 1));
  return 0;
}

}  // namespace shadowbox
