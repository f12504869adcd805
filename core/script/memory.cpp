#include "core/script/memory.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <unordered_set>

namespace shadowbox {
namespace {

constexpr std::size_t longest_memory = std::size_t{1} << 20U;
constexpr int deepest_memory = 100;
constexpr std::string_view no_extras{"\x0a\x00", 2};
static_assert(no_extras[0] == static_cast<char>(MemoryMark::end));

/// Whether a table leads to one that has a table as a key, as a library's index of bodies does.
bool is_index(lua_State* lua, int table, std::unordered_set<const void*>& seen, int depth) {
  if (tag_of(lua, table)->role != ObjectTag::Role::plain || depth > deepest_memory ||
      !seen.insert(lua_topointer(lua, table)).second)
    return false;
  luaL_checkstack(lua, 4, nullptr);
  bool found = false;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    Sandbox::of(lua).spend(lua, 1);
    found = found || lua_istable(lua, -2) ||
            (lua_istable(lua, -1) && is_index(lua, lua_gettop(lua), seen, depth + 1));
  }
  return found;
}

void clear_table(lua_State* lua, int table) {
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_copy(lua, -2, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
}

}  // namespace

struct Memory::Adoption {
  Holdings holdings;
  int roots = 0;
  std::unordered_set<const void*> seen;
  /// The slot of a list of the state's tables, and its length.
  int tables = 0;
  lua_Integer count = 0;
};

void Memory::adopt_fields(lua_State* lua, int table, const std::string& path, int depth, Adoption& adoption) {
  const int top = lua_gettop(lua);
  std::vector<TableKey> keys;
  push_entries(lua, table, keys);
  for (const TableKey& key : keys) {
    if (key.sort >= TableKey::Sort::object) adopt_value(lua, key.slot, path + "(a key)", depth, adoption);
    if (lua_type(lua, key.slot + 1) >= LUA_TTABLE)
      adopt_value(lua, key.slot + 1, joined_path(path, key_name(lua, key.slot)), depth, adoption);
  }
  lua_settop(lua, top);
}

void Memory::adopt_value(lua_State* lua, int value, const std::string& path, int depth, Adoption& adoption) {
  ObjectTag* tag = tag_of(lua, value);
  if ((tag != nullptr && tag->role != ObjectTag::Role::plain) || depth > deepest_memory ||
      !adoption.seen.insert(lua_topointer(lua, value)).second)
    return;
  const auto hold = [&](int slot, const std::string& name) {
    if (adoption.holdings.has(lua, slot)) return;
    std::string unique = name;
    for (int twin = 2; lua_getfield(lua, adoption.roots, unique.c_str()) != LUA_TNIL; lua_pop(lua, 1))
      unique = fmt::format("{} {}", name, twin++);
    lua_copy(lua, slot, -1);
    lua_setfield(lua, adoption.roots, unique.c_str());
    adoption.holdings.add(lua, slot, unique);
  };
  const int top = lua_gettop(lua);
  const bool has_metatable = lua_istable(lua, value) && lua_getmetatable(lua, value) != 0;
  std::unordered_set<const void*> seen;
  if (!lua_istable(lua, value) || (has_metatable && is_index(lua, value, seen, 0))) {
    hold(value, path);
  } else {
    if (has_metatable) hold(top + 1, path + ".(metatable)");
    adopt_fields(lua, value, path, depth + 1, adoption);
    lua_pushvalue(lua, value);
    lua_rawseti(lua, adoption.tables, ++adoption.count);
  }
  lua_settop(lua, top);
}

std::uint64_t Memory::add_fixture(lua_State* lua, int value, std::uint64_t hash) {
  const int fixtures = fixtures_.push(lua);
  for (; lua_rawgeti(lua, fixtures, static_cast<lua_Integer>(hash)) != LUA_TNIL; lua_pop(lua, 1))
    hash = hash_text("twin", hash + static_cast<std::uint64_t>(++twins_));
  lua_pushvalue(lua, value);
  lua_rawseti(lua, fixtures, static_cast<lua_Integer>(hash));
  lua_pushvalue(lua, value);
  lua_pushinteger(lua, static_cast<lua_Integer>(hash));
  lua_rawset(lua, fixtures);
  lua_settop(lua, fixtures - 1);
  return hash;
}

void Memory::adopt(lua_State* lua, const Anchor& roots, const Anchor& first_memory) {
  const int top = lua_gettop(lua);
  lua_newtable(lua);
  fixtures_.take(lua);
  Adoption adoption{.roots = roots.push(lua)};
  lua_newtable(lua);
  adoption.tables = lua_gettop(lua);
  const int memory = first_memory.push(lua);
  tag_of(lua, memory)->role = ObjectTag::Role::saved;
  first_memory_ = lua_topointer(lua, memory);
  shared_.push_back(add_fixture(lua, memory, hash_text("game.memory")));
  const int game = game_.game.push(lua);
  add_fixture(lua, game, hash_text("game"));
  adoption.holdings.find(lua, adoption.roots);
  adopt_fields(lua, memory, "game.memory", 0, adoption);
  adopt_fields(lua, game, "game", 0, adoption);
  std::vector<BodyIndex> written = bodies_.written;
  std::ranges::sort(written);
  written.erase(std::unique(written.begin(), written.end()), written.end());
  for (const BodyIndex body : written) {
    adopt_fields(lua, bodies_.push_extras(lua, body), bodies_.name(body), 0, adoption);
    lua_pop(lua, 1);
  }
  // A table of the state is shared if anything else leads to it.
  for (lua_Integer number = 1; number <= adoption.count; ++number) {
    lua_rawgeti(lua, adoption.tables, number);
    tag_of(lua, -1)->role = ObjectTag::Role::saved;
    lua_pop(lua, 1);
  }
  const int list = adoption.holdings.push_list(lua);
  for (std::uint32_t number = 0; number < adoption.holdings.size(); ++number) {
    const bool is_shared =
        lua_rawgeti(lua, list, number + 1) == LUA_TTABLE && tag_of(lua, -1)->role == ObjectTag::Role::saved;
    const std::uint64_t hash = add_fixture(lua, list + 1, adoption.holdings[number].hash);
    if (is_shared) shared_.push_back(hash);
    lua_pop(lua, 1);
  }
  const int views = bodies_.views.push(lua);
  for (lua_pushnil(lua); lua_next(lua, views) != 0; lua_pop(lua, 1))
    add_fixture(lua, views + 2, hash_text(text_at(lua, -2), 1));
  fixtures_slot_ = fixtures_.push(lua);
  for (const BodyIndex body : written) {
    std::string bytes;
    tables_ = 0;
    first_serial_ = Sandbox::of(lua).new_serial();
    owner_ = bodies_.name(body);
    write_table(lua, bodies_.push_extras(lua, body), bytes);
    first_extras_[body] = tables_ == 0 ? bytes : "";
    lua_pop(lua, 1);
  }
  lua_settop(lua, top);
}

void Memory::refuse(lua_State* lua, std::string_view cause) const {
  std::string path(owner_);
  for (std::size_t i = 0; i < std::min<std::size_t>(way_.size(), 6); ++i)
    path = joined_path(path, key_name(lua, way_[i]));
  raise_error(lua, fmt::format("{} {}", path, cause));
}

void Memory::write_table(lua_State* lua, int table, std::string& bytes) {
  if (std::ssize(way_) > deepest_memory) refuse(lua, "is over the limit of 100 tables deep");
  const int top = lua_gettop(lua);
  const std::size_t first = keys_.size();
  push_entries(lua, table, keys_);
  for (std::size_t i = first; i < keys_.size(); ++i) {
    const int slot = keys_[i].slot;
    has_holes_ = has_holes_ || (keys_[i].sort == TableKey::Sort::counting &&
                                keys_[i].whole != static_cast<std::int64_t>(i - first + 1));
    way_.push_back(slot);
    write_value(lua, slot, bytes);
    write_value(lua, slot + 1, bytes);
    if (bytes.size() > longest_memory) refuse(lua, "takes the state over its limit of 1 MiB");
    way_.pop_back();
  }
  keys_.resize(first);
  put_bytes(bytes, MemoryMark::end);
  if (tag_of(lua, table)->role == ObjectTag::Role::overlay || lua_getmetatable(lua, table) == 0) {
    put_bytes(bytes, MemoryMark::nil);
  } else {
    if (++metatables_ > deepest_memory) refuse(lua, "is over the limit of 100 tables deep");
    write_value(lua, lua_gettop(lua), bytes);
    --metatables_;
  }
  lua_settop(lua, top);
}

void Memory::write_value(lua_State* lua, int value, std::string& bytes) {
  const auto put = [&](MemoryMark mark, auto content) {
    put_bytes(bytes, mark);
    put_bytes(bytes, content);
  };
  const int type = lua_type(lua, value);
  if (type == LUA_TBOOLEAN)
    return put_bytes(bytes, lua_toboolean(lua, value) != 0 ? MemoryMark::yes : MemoryMark::no);
  if (type == LUA_TNUMBER)
    return lua_isinteger(lua, value) != 0 ? put(MemoryMark::whole, lua_tointeger(lua, value))
                                          : put(MemoryMark::real, lua_tonumber(lua, value));
  ObjectTag* tag = tag_of(lua, value);
  if (type == LUA_TSTRING || (tag != nullptr && tag->role == ObjectTag::Role::body)) {
    put_bytes(bytes, type == LUA_TSTRING ? MemoryMark::text : MemoryMark::body);
    return put_text(bytes, type == LUA_TSTRING ? text_at(lua, value) : bodies_.name(tag->index));
  }
  lua_pushvalue(lua, value);
  const bool is_fixture = lua_rawget(lua, fixtures_slot_) != LUA_TNIL;
  const lua_Integer hash = lua_tointeger(lua, -1);
  lua_pop(lua, 1);
  if (is_fixture) return put(MemoryMark::fixture, hash);
  if (type != LUA_TTABLE || tag->role > ObjectTag::Role::saved)
    refuse(lua, fmt::format("is a {} that cannot be saved: the state is numbers, strings, booleans, bodies "
                            "and tables of them",
                            type == LUA_TTHREAD ? "coroutine" : lua_typename(lua, type)));
  if (tag->serial > first_serial_) return put(MemoryMark::again, lua_Integer{tag->index});
  // It becomes as old as its copy will be when this is restored, so `pairs` cannot tell the two apart.
  *tag = {Sandbox::of(lua).new_serial(), ++tables_, ObjectTag::Role::saved};
  put_bytes(bytes, MemoryMark::table);
  write_table(lua, value, bytes);
}

bool Memory::holds_only_its_memory(lua_State* lua, int game) const {
  lua_pushnil(lua);
  bool holds = lua_next(lua, game) != 0 && lua_topointer(lua, -1) == first_memory_ &&
               lua_type(lua, -2) == LUA_TSTRING && text_at(lua, -2) == "memory";
  if (holds) lua_pop(lua, 1);
  holds = holds && lua_next(lua, game) == 0;
  lua_settop(lua, game);
  return holds;
}

void Memory::save(lua_State* lua, std::string& bytes) {
  const int top = lua_gettop(lua);
  fixtures_slot_ = fixtures_.push(lua);
  first_serial_ = Sandbox::of(lua).new_serial();
  tables_ = 0;
  has_holes_ = false;
  bytes.clear();
  put_bytes(bytes, game_.won);
  put_bytes(bytes, library_.random);
  owner_ = "game";
  put_bytes(bytes, MemoryMark::game);
  const int game = game_.game.push(lua);
  const bool is_plain = holds_only_its_memory(lua, game);
  if (is_plain && !plain_game_.empty()) {
    bytes += plain_game_;
  } else {
    write_table(lua, game, bytes);
    if (is_plain) plain_game_ = bytes.substr(memory_header + 1);
  }
  for (const std::uint64_t hash : shared_) {
    owner_ = hash == shared_[0] ? "game.memory" : "a table in the state";
    put_bytes(bytes, MemoryMark::shared);
    put_bytes(bytes, hash);
    lua_rawgeti(lua, fixtures_slot_, static_cast<lua_Integer>(hash));
    write_table(lua, lua_gettop(lua), bytes);
    lua_pop(lua, 1);
  }
  listed_.insert(listed_.end(), bodies_.written.begin(), bodies_.written.end());
  std::ranges::sort(listed_);
  listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
  std::size_t kept = 0;
  for (const BodyIndex body : listed_) {
    const std::size_t before = bytes.size();
    put_bytes(bytes, MemoryMark::extras);
    put_text(bytes, owner_ = bodies_.name(body));
    const std::size_t start = bytes.size();
    write_table(lua, bodies_.push_extras(lua, body), bytes);
    lua_pop(lua, 1);
    const auto first = first_extras_.find(body);
    std::string_view(bytes).substr(start) == (first == first_extras_.end() ? no_extras : first->second)
        ? bytes.resize(before)
        : void(listed_[kept++] = body);
  }
  listed_.resize(kept);
  bodies_.written.clear();
  // The length of a list with holes depends on how it was built, so such a state is always built again.
  has_holes_ ? forget() : void(current_ = bytes);
  lua_settop(lua, top);
}

void Memory::read_table(lua_State* lua, int table, MemoryReader& reader) {
  luaL_checkstack(lua, 8, nullptr);
  while (!reader.takes(MemoryMark::end)) {
    read_value(lua, reader);
    read_value(lua, reader);
    // An edit to the scene may have taken away the body that was the key.
    lua_isnil(lua, -2) ? lua_pop(lua, 2) : lua_rawset(lua, table);
  }
  read_value(lua, reader);
  if (!lua_istable(lua, -1)) {
    lua_pop(lua, 1);
    lua_pushnil(lua);
  } else {
    // It may have gained `__gc` since it was set, and Lua would now honour that.
    push_text(lua, "__gc");
    if (lua_rawget(lua, -2) != LUA_TNIL)
      raise_error(lua, "__gc is refused, since a finalizer runs outside any tick");
    lua_pop(lua, 1);
  }
  tag_of(lua, table)->role >= ObjectTag::Role::overlay ? lua_pop(lua, 1) : void(lua_setmetatable(lua, table));
}

void Memory::read_value(lua_State* lua, MemoryReader& reader) {
  switch (const auto mark = reader.take<MemoryMark>()) {
    case MemoryMark::no:
    case MemoryMark::yes: return lua_pushboolean(lua, mark == MemoryMark::yes ? 1 : 0);
    case MemoryMark::whole: return lua_pushinteger(lua, reader.take<lua_Integer>());
    case MemoryMark::real: return lua_pushnumber(lua, reader.take<double>());
    case MemoryMark::text: return push_text(lua, reader.take_text());
    case MemoryMark::body: return bodies_.push_any(lua, bodies_.find(lua, reader.take_text()));
    case MemoryMark::fixture: return void(lua_rawgeti(lua, fixtures_slot_, reader.take<lua_Integer>()));
    case MemoryMark::again: return void(lua_rawgeti(lua, tables_slot_, reader.take<lua_Integer>()));
    case MemoryMark::table: break;
    default: return lua_pushnil(lua);
  }
  if (tables_ == 0) {
    lua_newtable(lua);
    lua_replace(lua, tables_slot_);
  }
  lua_newtable(lua);
  tag_of(lua, -1)->role = ObjectTag::Role::saved;
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, tables_slot_, ++tables_);
  read_table(lua, lua_gettop(lua), reader);
}

void Memory::restore(lua_State* lua, std::string_view bytes) {
  MemoryReader reader{bytes};
  game_.won = reader.take<bool>();
  library_.random = reader.take<std::uint64_t>();
  if (bytes == current_) return;
  const int top = lua_gettop(lua);
  fixtures_slot_ = fixtures_.push(lua);
  lua_pushnil(lua);
  tables_slot_ = top + 2;
  tables_ = 0;
  for (const BodyIndex body : listed_) {
    const int extras = bodies_.push_extras(lua, body);
    clear_table(lua, extras);
    const auto first = first_extras_.find(body);
    MemoryReader of_body{first == first_extras_.end() || first->second.empty() ? no_extras : first->second};
    read_table(lua, extras, of_body);
    lua_pop(lua, 1);
  }
  listed_.clear();
  while (!reader.rest.empty()) {
    const auto section = reader.take<MemoryMark>();
    if (section == MemoryMark::game) {
      game_.game.push(lua);
    } else if (section == MemoryMark::shared) {
      lua_rawgeti(lua, fixtures_slot_, reader.take<lua_Integer>());
    } else if (const BodyIndex body = bodies_.find(lua, reader.take_text()); body != no_body) {
      bodies_.push_extras(lua, listed_.emplace_back(body));
    }
    // Whoever it belonged to may be gone, after an edit.
    if (lua_gettop(lua) == tables_slot_ || !lua_istable(lua, -1)) lua_newtable(lua);
    clear_table(lua, lua_gettop(lua));
    read_table(lua, lua_gettop(lua), reader);
    lua_settop(lua, tables_slot_);
  }
  bodies_.written.clear();
  lua_settop(lua, top);
}

}  // namespace shadowbox
