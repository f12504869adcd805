#include <fmt/format.h>
#include <algorithm>

#include "core/sources/script/memory.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t longest_memory = std::size_t{1} << 20U;
constexpr int deepest_memory = 200;

}  // namespace

void Memory::give_up(lua_State* lua, std::string_view what) const {
  std::string path(owner_);
  for (std::size_t i = 0; i < std::min<std::size_t>(way_.size(), 6); ++i)
    path = joined_path(path, key_name(lua, way_[i]));
  throw Unsavable{fmt::format("{} in {}", what, path)};
}

void Memory::write_fields(lua_State* lua, std::size_t first, std::string& bytes) {
  const int metatable = lua_gettop(lua);
  for (std::size_t i = first; i < keys_.size(); ++i) {
    const int slot = keys_[i].slot;
    way_.push_back(slot);
    write_value(lua, slot, bytes);
    write_value(lua, slot + 1, bytes);
    way_.pop_back();
  }
  keys_.resize(first);
  put_bytes(bytes, MemoryMark::end);
  write_value(lua, metatable, bytes);
}

void Memory::write_table(lua_State* lua, int table, std::string& bytes) {
  const int top = lua_gettop(lua);
  const std::size_t first = keys_.size();
  push_entries(lua, table, keys_);
  if (lua_getmetatable(lua, table) == 0) lua_pushnil(lua);
  write_fields(lua, first, bytes);
  lua_settop(lua, top);
}

void Memory::write_function(lua_State* lua, int function, std::string& bytes) {
  const std::uint64_t number = objects_;
  std::string code;
  lua_pushvalue(lua, function);
  const lua_Writer append = [](lua_State*, const void* part, std::size_t size, void* all) {
    static_cast<std::string*>(all)->append(static_cast<const char*>(part), size);
    return 0;
  };
  lua_dump(lua, append, &code, 0);
  lua_pop(lua, 1);
  Sandbox::of(lua).spend(lua, std::ssize(code) / 16);
  put_bytes(bytes, program_.keep_code(std::move(code)));
  for (int place = 1; lua_getupvalue(lua, function, place) != nullptr; ++place, lua_pop(lua, 1)) {
    const void* id = lua_upvalueid(lua, function, place);
    if (const auto variable = fixtures_.variable_of(id)) {
      put_bytes(bytes, MemoryMark::fixture_upvalue);
      put_bytes(bytes, fixtures_.variables()[*variable].hash);
    } else if (const auto [known, is_new] =
                   upvalues_.emplace(id, number * 256 + static_cast<std::uint64_t>(place));
               !is_new) {
      put_bytes(bytes, MemoryMark::earlier_upvalue);
      put_bytes(bytes, known->second);
    } else {
      write_value(lua, lua_gettop(lua), bytes);
    }
  }
  put_bytes(bytes, MemoryMark::end);
}

void Memory::write_value(lua_State* lua, int value, std::string& bytes) {
  const auto put = [&](MemoryMark mark, auto content) {
    put_bytes(bytes, mark);
    put_bytes(bytes, content);
  };
  if (bytes.size() > longest_memory) give_up(lua, "over 1 MiB of changes, the last of them");
  const int type = lua_type(lua, value);
  if (type == LUA_TNIL) return put_bytes(bytes, MemoryMark::nil);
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
  if (const auto fixture = fixtures_.number_of(lua, value))
    return put(MemoryMark::fixture, fixtures_[*fixture].hash);
  if (type == LUA_TTHREAD) give_up(lua, "a coroutine");
  if (tag == nullptr || lua_iscfunction(lua, value) != 0 || Sandbox::of(lua).is_builtin(*tag))
    give_up(lua, "a coroutine or an iterator");
  if (tag->serial > first_serial_) return put(MemoryMark::again, lua_Integer{tag->index});
  // It becomes as old as its copy will be when this is restored, so `pairs` cannot tell the two apart.
  tag->serial = Sandbox::of(lua).new_serial();
  tag->index = ++objects_;
  if (const std::uint32_t label = tag->label; label != 0) {
    put(MemoryMark::label, label);
    library_.labels.keep(label);
  }
  if (++depth_ > deepest_memory) give_up(lua, "tables over 200 deep");
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  put_bytes(bytes, type == LUA_TTABLE ? MemoryMark::table : MemoryMark::function);
  type == LUA_TTABLE ? write_table(lua, value, bytes) : write_function(lua, value, bytes);
  --depth_;
}

void Memory::write_head(std::string& bytes, MemoryMark mark, std::uint64_t hash, std::string_view name) {
  put_bytes(bytes, mark);
  put_bytes(bytes, hash);
  put_text(bytes, owner_ = name);
}

void Memory::write_extras(lua_State* lua, std::string& bytes) {
  listed_.insert(listed_.end(), bodies_.written.begin(), bodies_.written.end());
  std::ranges::sort(listed_);
  listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
  std::size_t kept = 0;
  for (const BodyIndex body : listed_) {
    const std::size_t before = bytes.size();
    write_head(bytes, MemoryMark::extras, 0, bodies_.name(body));
    const std::size_t start = bytes.size();
    write_table(lua, bodies_.push_extras(lua, body), bytes);
    lua_pop(lua, 1);
    const auto first = first_extras_.find(body);
    if (std::string_view(bytes).substr(start) == (first == first_extras_.end() ? no_fields : first->second)) {
      bytes.resize(before);
    } else {
      listed_[kept++] = body;
    }
  }
  listed_.resize(kept);
  bodies_.written.clear();
}

void Memory::write_sections(lua_State* lua, std::string& bytes) {
  const int top = lua_gettop(lua);
  changes_.find(lua);
  for (const std::uint32_t table : changes_.tables()) {
    const auto [path, is_new] = paths_.try_emplace(table);
    if (is_new) path->second = fixtures_.path(table);
    write_head(bytes, MemoryMark::fields, fixtures_[table].hash, path->second);
    changes_.push_fields(lua, table, keys_);
    changes_.push_metatable(lua, table);
    write_fields(lua, 0, bytes);
    lua_settop(lua, top);
  }
  for (const std::uint32_t number : changes_.variables()) {
    const Fixtures::Variable& variable = fixtures_.variables()[number];
    write_head(bytes, MemoryMark::variable, variable.hash, variable.name);
    changes_.push_variable(lua, number);
    write_value(lua, top + 1, bytes);
    lua_settop(lua, top);
  }
  write_extras(lua, bytes);
}

std::optional<std::string> Memory::save(lua_State* lua, std::string& bytes) {
  const int top = lua_gettop(lua);
  if (library_.has_resumed_fixture) {
    const auto coroutine = fixtures_.number_of(lua, library_.resumed_fixture.push(lua));
    lua_settop(lua, top);
    if (!coroutine) return "a coroutine";
    // One that is wrapped is known by its wrapper.
    const Fixtures::Fixture& fixture = fixtures_[*coroutine];
    return "a coroutine in " +
           fixtures_.path(fixture.name == wrapped_coroutine ? fixture.parent : *coroutine);
  }
  first_serial_ = Sandbox::of(lua).new_serial();
  objects_ = 0;
  if (!upvalues_.empty()) upvalues_.clear();
  Labels labels = std::exchange(library_.labels, {});
  bytes.clear();
  put_bytes(bytes, game_.won);
  put_bytes(bytes, library_.random);
  try {
    write_sections(lua, bytes);
  } catch (Unsavable& unsavable) {
    lua_settop(lua, top);
    library_.labels = std::move(labels);
    return std::move(unsavable.what);
  }
  current_ = bytes;
  return std::nullopt;
}

}  // namespace shadowbox
