#include "core/sources/script/lua/standard_library.hpp"

#include <lualib.h>
#include <array>

#include "assets/assets.hpp"
#include "core/sources/script/lua/lengths.hpp"
#include "core/sources/script/lua/tables.hpp"
#include "core/sources/script/program.hpp"

namespace shadowbox {
namespace {

constexpr std::array<luaL_Reg, 6> stock_libraries{{{"_G", luaopen_base},
                                                   {"string", luaopen_string},
                                                   {"table", luaopen_table},
                                                   {"math", luaopen_math},
                                                   {"utf8", luaopen_utf8},
                                                   {"coroutine", luaopen_coroutine}}};

constexpr std::array<luaL_Reg, 10> helpers{
    {{"pairs", ordered_pairs},
     {"length", length},
     {"raw_length", raw_length},
     {"spend",
      [](lua_State* lua) {
        Sandbox::of(lua).spend(lua, static_cast<std::int64_t>(std::clamp(lua_tonumber(lua, 1), 0.0, 1e12)));
        return 0;
      }},
     {"overlay",
      [](lua_State* lua) {
        make_overlay(lua);
        return 1;
      }},
     {"contents",
      [](lua_State* lua) {
        if (lua_istable(lua, 1)) push_contents(lua, 1);
        return 1;
      }},
     {"is_proxy",
      [](lua_State* lua) {
        lua_pushboolean(
            lua, static_cast<int>(lua_istable(lua, 1) && tag_of(lua, 1)->role >= ObjectTag::Role::view));
        return 1;
      }},
     {"metafield",
      [](lua_State* lua) { return push_metafield(lua, 1, lua_tostring(lua, 2)) == LUA_TNIL ? 0 : 1; }},
     {"guard",
      [](lua_State* lua) {
        return lua_istable(lua, 1) && tag_of(lua, 1)->role == ObjectTag::Role::guarded
                   ? lua_getmetatable(lua, 1)
                   : 0;
      }},
     {nullptr, nullptr}}};

void push_asset(lua_State* lua, std::string_view name) {
  const std::string_view text = asset(name);
  if (luaL_loadbufferx(lua, text.data(), text.size(), "=shadowbox", "t") != LUA_OK) lua_error(lua);
}

}  // namespace

void StandardLibrary::open(lua_State* lua) {
  const int top = lua_gettop(lua);
  for (const luaL_Reg& library : stock_libraries) luaL_requiref(lua, library.name, library.func, 1);
  lua_settop(lua, top);
  install_length(lua);
  push_asset(lua, "lua/library.lua");
  lua_newtable(lua);
  luaL_setfuncs(lua, helpers.data(), 0);
  push_next(lua);
  lua_setfield(lua, -2, "next");
  push_member<&StandardLibrary::module>(lua, this);
  lua_setfield(lua, -2, "module");
  push_member<&StandardLibrary::random_bits>(lua, this);
  lua_setfield(lua, -2, "random_bits");
  push_member<&StandardLibrary::address>(lua, this);
  lua_setfield(lua, -2, "address");
  push_member<&StandardLibrary::resuming>(lua, this);
  lua_setfield(lua, -2, "resuming");
  push_member<&StandardLibrary::say>(lua, this);
  lua_setfield(lua, -2, "say");
  for (const char* part : {"lua/patterns.lua", "lua/lists.lua", "lua/bit.lua"}) {
    push_asset(lua, part);
    lua_pushvalue(lua, top + 2);
    lua_call(lua, 1, 1);
  }
  lua_call(lua, 4, 2);
  writable.take(lua);
  globals.take(lua);
}

void StandardLibrary::push_chunk(lua_State* lua, const ScriptFile& file) {
  std::string_view rest = file.text;
  if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
  const std::string code = with_our_lengths(rest);
  rest = code;
  // In pieces, so that parsing is on the clock.
  const lua_Reader read = [](lua_State* reader, void* data, std::size_t* size) {
    auto& text = *static_cast<std::string_view*>(data);
    *size = std::min<std::size_t>(text.size(), 1024);
    Sandbox::of(reader).spend(reader, static_cast<std::int64_t>(*size));
    return std::exchange(text, text.substr(*size)).data();
  };
  if (lua_load(lua, read, &rest, ('@' + file.name).c_str(), "t") != LUA_OK) lua_error(lua);
  globals.push(lua);
  lua_setupvalue(lua, -2, 1);
}

void StandardLibrary::run_script(lua_State* lua) {
  Sandbox::of(lua).fallback = {program_.main().name, 1};
  push_chunk(lua, program_.main());
  lua_call(lua, 0, 0);
}

int StandardLibrary::module(lua_State* lua) {
  constexpr std::int64_t cost = 5000;
  Sandbox::of(lua).spend(lua, cost);
  luaL_checktype(lua, 1, LUA_TSTRING);
  const auto file = program_.module(text_at(lua, 1));
  if (!file) raise_error(lua, file.error().message);
  push_chunk(lua, **file);
  return 1;
}

/// With a seed it starts again. The generator is SplitMix64.
int StandardLibrary::random_bits(lua_State* lua) {
  if (lua_gettop(lua) > 0) {
    random = static_cast<std::uint64_t>(lua_tointeger(lua, 1));
    return 0;
  }
  std::uint64_t bits = random += 0x9E3779B97F4A7C15U;
  bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
  lua_pushinteger(lua, static_cast<lua_Integer>(bits ^ bits >> 31U));
  return 1;
}

/// A number that no other object has while this one is kept, and that a state restores with it.
int StandardLibrary::address(lua_State* lua) {
  constexpr lua_Integer made_in_a_tick = 0x4000'0000;
  ObjectTag* tag = tag_of(lua, 1);
  if (tag == nullptr) return 0;
  if (Sandbox::of(lua).is_from_start(*tag)) {
    lua_pushinteger(lua, static_cast<lua_Integer>(tag->serial));
    return 1;
  }
  if (tag->label == 0) tag->label = labels.take() & 0xFF'FFFFU;
  lua_pushinteger(lua, made_in_a_tick + tag->label);
  return 1;
}

int StandardLibrary::resuming(lua_State* lua) {
  const Sandbox& sandbox = Sandbox::of(lua);
  if (has_resumed_fixture || !lua_isthread(lua, 1) || !sandbox.has_started() ||
      !sandbox.is_from_start(*tag_of(lua, 1)))
    return 0;
  has_resumed_fixture = true;
  lua_settop(lua, 1);
  resumed_fixture.take(lua);
  return 0;
}

int StandardLibrary::say(lua_State* lua) {
  if (print) print(lua, text_at(lua, 1));
  return 0;
}

}  // namespace shadowbox
