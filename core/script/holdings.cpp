#include "core/script/holdings.hpp"

#include "core/script/lua/tables.hpp"
#include "core/script/memory_code.hpp"

namespace shadowbox {

std::uint64_t hash_text(std::string_view text, std::uint64_t hash) {
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
  return hash * 0x100000001B3U;
}

void Holdings::offer(lua_State* lua, int list, int value, std::uint32_t parent,
                     const std::function<std::string()>& name, bool is_variable) {
  const ObjectTag* tag = tag_of(lua, value);
  if (parent != root &&
      (tag == nullptr || tag->role != ObjectTag::Role::plain || Sandbox::of(lua).is_builtin(*tag)))
    return;
  lua_pushvalue(lua, value);
  const bool is_new = lua_rawget(lua, list) == LUA_TNIL;
  lua_pop(lua, 1);
  if (!is_new) return;
  Holding holding{parent, name(), 0, is_variable};
  holding.hash = parent == root ? hash_text(holding.name) : hash_text(holding.name, holdings_[parent].hash);
  if (lua_istable(lua, value) && tag->role == ObjectTag::Role::plain && lua_getmetatable(lua, value) != 0) {
    holding.is_variable = false;
    lua_pop(lua, 1);
  }
  holdings_.push_back(std::move(holding));
  lua_pushvalue(lua, value);
  lua_rawseti(lua, list, std::ssize(holdings_));
  lua_pushvalue(lua, value);
  lua_pushinteger(lua, std::ssize(holdings_));
  lua_rawset(lua, list);
}

void Holdings::descend(lua_State* lua, int list, std::uint32_t first) {
  std::vector<TableKey> keys;
  for (std::uint32_t number = first; number < holdings_.size(); ++number) {
    const int top = lua_gettop(lua);
    const int object = top + 1;
    const bool is_variable = holdings_[number].is_variable;
    if (lua_rawgeti(lua, list, number + 1) == LUA_TTABLE) {
      keys.clear();
      push_entries(lua, object, keys);
      for (const TableKey& key : keys) {
        const bool is_named = key.sort < TableKey::Sort::object;
        offer(
            lua, list, key.slot + 1, number, [&] { return key_name(lua, key.slot); },
            is_variable && is_named);
        if (!is_named)
          offer(
              lua, list, key.slot, number, [] { return "(a key)"; }, false);
      }
      if (lua_getmetatable(lua, object) != 0)
        offer(
            lua, list, lua_gettop(lua), number, [] { return "(metatable)"; }, is_variable);
    }
    const ObjectTag* tag = tag_of(lua, object);
    const bool has_upvalues =
        lua_isfunction(lua, object) && tag != nullptr && !Sandbox::of(lua).is_builtin(*tag);
    for (int upvalue = 1; const char* name = has_upvalues ? lua_getupvalue(lua, object, upvalue) : nullptr;
         ++upvalue) {
      offer(
          lua, list, object + 1, number, [name] { return name; }, true);
      if (holdings_.back().parent == number) holdings_.back().is_upvalue = true;
      lua_pop(lua, 1);
    }
    lua_settop(lua, top);
  }
}

void Holdings::find(lua_State* lua, int roots) {
  const int top = lua_gettop(lua);
  holdings_.clear();
  lua_newtable(lua);
  list_.take(lua);
  const int list = list_.push(lua);
  std::vector<TableKey> keys;
  push_entries(lua, roots, keys);
  for (const TableKey& key : keys)
    offer(
        lua, list, key.slot + 1, root, [&] { return std::string(key.text); }, true);
  descend(lua, list, 0);
  lua_settop(lua, top);
}

void Holdings::add(lua_State* lua, int value, const std::string& name) {
  const auto first = static_cast<std::uint32_t>(holdings_.size());
  const int list = list_.push(lua);
  offer(
      lua, list, value, root, [&] { return name; }, true);
  descend(lua, list, first);
  lua_pop(lua, 1);
}

bool Holdings::has(lua_State* lua, int value) const {
  list_.push(lua);
  lua_pushvalue(lua, value);
  const bool found = lua_rawget(lua, -2) != LUA_TNIL;
  lua_pop(lua, 2);
  return found;
}

std::string Holdings::path(std::uint32_t number) const {
  constexpr int most_parts = 8;
  std::string path;
  for (int part = 0; number != root && part < most_parts; ++part) {
    path = joined_path(holdings_[number].name, path);
    number = holdings_[number].is_upvalue ? root : holdings_[number].parent;
  }
  return path;
}

}  // namespace shadowbox
