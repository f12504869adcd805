#include "core/sources/script/fixtures.hpp"

#include "core/sources/script/lua/tables.hpp"
#include "core/sources/script/memory_code.hpp"

namespace shadowbox {

void Fixtures::begin(lua_State* lua, const Anchor& caches) {
  caches.push(lua);
  caches_.take(lua);
}

bool Fixtures::is_cache(lua_State* lua, int table) const {
  caches_.push(lua);
  lua_pushvalue(lua, table);
  const bool found = lua_rawget(lua, -2) != LUA_TNIL;
  lua_pop(lua, 2);
  return found;
}

Fixtures::Fixture* Fixtures::add(lua_State* lua, int value, std::uint32_t parent,
                                 const std::function<std::string()>& name) {
  const ObjectTag* tag = tag_of(lua, value);
  const auto number = static_cast<std::uint32_t>(fixtures_.size());
  // A body goes by its name.
  if (lua_type(lua, value) < LUA_TTABLE || (tag != nullptr && tag->role == ObjectTag::Role::body) ||
      !by_address_.emplace(lua_topointer(lua, value), number).second)
    return nullptr;
  Fixture fixture{parent, name()};
  const std::uint64_t way =
      parent == root ? hash_text(fixture.name) : hash_text(fixture.name, fixtures_[parent].hash);
  fixture.hash = hash_text(std::to_string(twins_[way]++), way);
  by_hash_.emplace(fixture.hash, number);
  fixture.can_change = lua_istable(lua, value) && tag->role == ObjectTag::Role::plain &&
                       !Sandbox::of(lua).is_builtin(*tag) && !is_cache(lua, value);
  lua_pushvalue(lua, value);
  references_.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
  return &fixtures_.emplace_back(std::move(fixture));
}

void Fixtures::add_root(lua_State* lua, int value, const std::string& name, bool is_memory, bool can_change) {
  Fixture* added = add(lua, value, root, [&] { return name; });
  if (added == nullptr) return;
  added->is_memory = is_memory;
  added->can_change =
      can_change && tag_of(lua, value)->role != ObjectTag::Role::view && !is_cache(lua, value);
}

void Fixtures::add_fields(lua_State* lua, int table, std::uint32_t number) {
  const int top = lua_gettop(lua);
  std::vector<TableKey> keys;
  push_entries(lua, table, keys);
  for (const TableKey& key : keys) {
    add(lua, key.slot, number, [] { return "(a key)"; });
    if (Fixture* added = add(lua, key.slot + 1, number, [&] { return key_name(lua, key.slot); }))
      added->is_memory = fixtures_[number].is_memory && added->can_change;
  }
  lua_settop(lua, top);
}

void Fixtures::add_upvalues(lua_State* lua, int function, std::uint32_t number) {
  for (int place = 1; const char* name = lua_getupvalue(lua, function, place); ++place) {
    if (variables_by_id_.emplace(lua_upvalueid(lua, function, place), variables_.size()).second) {
      const std::uint64_t hash = hash_text(name, fixtures_[number].hash + static_cast<std::uint64_t>(place));
      variables_by_hash_.emplace(hash, variables_.size());
      variables_.push_back({number, place, name, hash});
    }
    if (Fixture* added = add(lua, lua_gettop(lua), number, [name] { return name; })) added->is_upvalue = true;
    lua_pop(lua, 1);
  }
}

void Fixtures::finish(lua_State* lua) {
  for (std::uint32_t number = 0; number < fixtures_.size(); ++number) {
    const int object = push(lua, number);
    const ObjectTag* tag = tag_of(lua, object);
    if (fixtures_[number].can_change || fixtures_[number].is_memory) {
      const bool is_overlay = tag->role == ObjectTag::Role::overlay;
      // The library's own functions are fixtures too, so that a script can keep one.
      if (is_overlay && luaL_getmetafield(lua, object, "contents") == LUA_TTABLE)
        add_fields(lua, object + 1, number);
      add_fields(lua, object, number);
      if (!is_overlay && lua_getmetatable(lua, object) != 0)
        add(lua, lua_gettop(lua), number, [] { return "(metatable)"; });
    } else if (lua_isfunction(lua, object) && tag != nullptr && !Sandbox::of(lua).is_builtin(*tag)) {
      add_upvalues(lua, object, number);
    }
    lua_settop(lua, object - 1);
  }
}

std::string Fixtures::path(std::uint32_t number) const {
  constexpr int most_parts = 8;
  std::vector<std::uint32_t> way;
  for (; number != root; number = fixtures_[number].is_upvalue ? root : fixtures_[number].parent)
    way.push_back(number);
  std::string path;
  for (int part = 0; !way.empty() && part < most_parts; ++part, way.pop_back())
    path = joined_path(path, fixtures_[way.back()].name);
  return path;
}

}  // namespace shadowbox
