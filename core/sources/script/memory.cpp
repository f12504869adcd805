#include "core/sources/script/memory.hpp"

#include <algorithm>

#include "core/scene/words.hpp"
#include "core/sources/script/lua/guarded_tables.hpp"

namespace shadowbox {

void Memory::find_fixtures(lua_State* lua) {
  const int top = lua_gettop(lua);
  fixtures_.begin(lua, game_.caches);
  const int game = game_.game.push(lua);
  if (lua_getfield(lua, game, "memory") == LUA_TTABLE)
    fixtures_.add_root(lua, game + 1, "memory", true, true);
  fixtures_.add_root(lua, game, "game", false, true);
  for (const Anchor* tables : {&library_.writable, &bodies_.views}) {
    std::vector<TableKey> keys;
    push_entries(lua, tables->push(lua), keys);
    for (const TableKey& key : keys)
      fixtures_.add_root(lua, key.slot + 1, std::string(key.text), false, true);
    lua_settop(lua, top);
  }
  // A body's extras have a way of their own to be saved, since any body may gain them.
  for (const BodyIndex body : listed_) {
    fixtures_.add_root(lua, bodies_.push_extras(lua, body), bodies_.name(body), true, false);
    lua_pop(lua, 1);
  }
  fixtures_.finish(lua);
}

void Memory::begin(lua_State* lua) {
  const int top = lua_gettop(lua);
  listed_ = bodies_.written;
  std::ranges::sort(listed_);
  listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
  find_fixtures(lua);
  for (const BodyIndex body : std::exchange(listed_, {})) {
    write_table(lua, bodies_.push_extras(lua, body), first_extras_[body]);
    lua_pop(lua, 1);
  }
  bodies_.written.clear();
  std::vector<TableKey> keys;
  push_entries(lua, game_.caches.push(lua), keys);
  std::vector<std::string> names;
  for (const TableKey& key : keys) {
    const auto number = fixtures_.number_of(lua, key.slot);
    if (number) names.push_back(fixtures_.path(*number));
  }
  if (!names.empty()) caches_ = listed(std::vector<std::string_view>(names.begin(), names.end()), "and");
  lua_settop(lua, top);
  changes_.begin(lua);
  Sandbox::of(lua).end_start();
}

/// Pushes it, or nil.
void Memory::read_metatable(lua_State* lua, MemoryReader& reader) {
  read_value(lua, reader);
  if (lua_istable(lua, -1)) return;
  lua_pop(lua, 1);
  lua_pushnil(lua);
}

void Memory::read_table(lua_State* lua, int table, MemoryReader& reader) {
  while (!reader.takes(MemoryMark::end)) {
    read_value(lua, reader);
    read_value(lua, reader);
    // An edit to the scene may have taken away the body that was the key.
    lua_isnil(lua, -2) ? lua_pop(lua, 2) : lua_rawset(lua, table);
  }
  read_metatable(lua, reader);
  give_metatable(lua, table);
}

/// Gives the new object at the top the next number.
void Memory::list_object(lua_State* lua, std::uint32_t label) {
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  tag_of(lua, -1)->label = label & 0xFF'FFFFU;
  if (label != 0) library_.labels.keep(label);
  if (objects_ == 0) {
    lua_newtable(lua);
    lua_replace(lua, objects_slot_);
  }
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, objects_slot_, ++objects_);
}

void Memory::read_function(lua_State* lua, MemoryReader& reader, std::uint32_t label) {
  // This is bytecode that the sandbox itself made, in this process.
  const std::string_view code = program_.kept_code(reader.take<std::uint64_t>());
  if (luaL_loadbufferx(lua, code.data(), code.size(), "", "b") != LUA_OK) lua_error(lua);
  list_object(lua, label);
  const int function = lua_gettop(lua);
  for (int place = 1; !reader.takes(MemoryMark::end); ++place) {
    if (reader.takes(MemoryMark::earlier_upvalue)) {
      const auto where = reader.take<std::uint64_t>();
      lua_rawgeti(lua, objects_slot_, static_cast<lua_Integer>(where / 256));
      lua_upvaluejoin(lua, function, place, -1, static_cast<int>(where % 256));
    } else if (!reader.takes(MemoryMark::fixture_upvalue)) {
      read_value(lua, reader);
      lua_setupvalue(lua, function, place);
    } else if (const auto number = fixtures_.variable_with_hash(reader.take<std::uint64_t>())) {
      const Fixtures::Variable& variable = fixtures_.variables()[*number];
      lua_upvaluejoin(lua, function, place, fixtures_.push(lua, variable.function), variable.place);
    } else {
      // Loading puts the real globals into the first upvalue, and a script must not have those.
      lua_pushnil(lua);
      lua_setupvalue(lua, function, place);
    }
    lua_settop(lua, function);
  }
}

void Memory::read_value(lua_State* lua, MemoryReader& reader, std::uint32_t label) {
  switch (const auto mark = reader.take<MemoryMark>()) {
    case MemoryMark::no:
    case MemoryMark::yes: return lua_pushboolean(lua, mark == MemoryMark::yes ? 1 : 0);
    case MemoryMark::whole: return lua_pushinteger(lua, reader.take<lua_Integer>());
    case MemoryMark::real: return lua_pushnumber(lua, reader.take<double>());
    case MemoryMark::text: return push_text(lua, reader.take_text());
    case MemoryMark::body: return bodies_.push_any(lua, bodies_.find(lua, reader.take_text()));
    case MemoryMark::again: return void(lua_rawgeti(lua, objects_slot_, reader.take<lua_Integer>()));
    case MemoryMark::label: return read_value(lua, reader, reader.take<std::uint32_t>());
    case MemoryMark::function: return read_function(lua, reader, label);
    case MemoryMark::fixture: {
      const auto fixture = fixtures_.with_hash(reader.take<std::uint64_t>());
      return fixture ? void(fixtures_.push(lua, *fixture)) : lua_pushnil(lua);
    }
    case MemoryMark::table:
      lua_newtable(lua);
      list_object(lua, label);
      return read_table(lua, lua_gettop(lua), reader);
    default: return lua_pushnil(lua);
  }
}

/// Whatever the section belonged to may be gone, after an edit to the scene. It is then read and dropped.
void Memory::read_section(lua_State* lua, MemoryReader& reader) {
  const auto mark = reader.take<MemoryMark>();
  const auto hash = reader.take<std::uint64_t>();
  const std::string_view name = reader.take_text();
  if (mark == MemoryMark::variable) {
    read_value(lua, reader);
    if (const auto variable = fixtures_.variable_with_hash(hash)) changes_.set_variable(lua, *variable);
    return;
  }
  if (const auto table = mark == MemoryMark::fields ? fixtures_.with_hash(hash) : std::nullopt;
      table && fixtures_[*table].can_change) {
    while (!reader.takes(MemoryMark::end)) {
      read_value(lua, reader);
      read_value(lua, reader);
      lua_isnil(lua, -2) ? lua_pop(lua, 2) : changes_.set_field(lua, *table);
    }
    read_metatable(lua, reader);
    return changes_.set_metatable(lua, *table);
  }
  if (const BodyIndex body = mark == MemoryMark::extras ? bodies_.find(lua, name) : no_body;
      body != no_body) {
    clear_table(lua, bodies_.push_extras(lua, listed_.emplace_back(body)));
  } else {
    lua_newtable(lua);
  }
  read_table(lua, lua_gettop(lua), reader);
}

void Memory::restore(lua_State* lua, std::string_view bytes) {
  MemoryReader reader{bytes};
  game_.won = reader.take<bool>();
  library_.random = reader.take<std::uint64_t>();
  if (bytes == current_) return;
  lua_pushnil(lua);
  objects_slot_ = lua_gettop(lua);
  objects_ = 0;
  library_.labels = {};
  changes_.undo(lua);
  for (const BodyIndex body : std::exchange(listed_, {})) {
    const int extras = bodies_.push_extras(lua, body);
    clear_table(lua, extras);
    const auto first = first_extras_.find(body);
    MemoryReader of_body{first == first_extras_.end() ? no_fields : first->second};
    read_table(lua, extras, of_body);
    lua_pop(lua, 1);
  }
  for (; !reader.rest.empty(); lua_settop(lua, objects_slot_)) read_section(lua, reader);
  bodies_.written.clear();
  lua_settop(lua, objects_slot_ - 1);
}

}  // namespace shadowbox
