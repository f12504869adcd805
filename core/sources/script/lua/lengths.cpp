#include "core/sources/script/lua/lengths.hpp"

#include <fmt/format.h>

#include "core/sources/script/lua/tables.hpp"

namespace shadowbox {
namespace {

/// A place that is filled and whose next is not. Like Lua's own, it mostly looks past a short hole.
lua_Integer border_of(lua_State* lua, int table) {
  constexpr lua_Integer longest_hole = 4;
  constexpr lua_Integer furthest = lua_Integer{1} << 60U;
  const auto has = [&](lua_Integer place) {
    const bool is_filled = lua_rawgeti(lua, table, place) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_filled;
  };
  for (lua_Integer filled = 0;;) {
    lua_Integer stride = 1;
    while (filled < furthest && has(filled + stride)) filled += std::exchange(stride, 2 * stride);
    while ((stride /= 2) > 0) filled += has(filled + stride) ? stride : 0;
    lua_Integer hole = 1;
    while (hole <= longest_hole && !has(filled + hole + 1)) ++hole;
    if (hole > longest_hole) return filled;
    filled += hole + 1;
    Sandbox::of(lua).spend(lua, 4);
  }
}

/// The place after a long string or comment that opens here, or else this place.
std::size_t after_long_brackets(std::string_view source, std::size_t at) {
  if (!source.substr(at).starts_with('[')) return at;
  const std::size_t second = source.find_first_not_of('=', at + 1);
  if (second == std::string_view::npos || source[second] != '[') return at;
  const std::string closing = ']' + std::string(second - at - 1, '=') + ']';
  const std::size_t end = source.find(closing, second);
  return end == std::string_view::npos ? source.size() : end + closing.size();
}

/// The place after the string, the comment or the single character that is here.
std::size_t after_piece(std::string_view source, std::size_t at) {
  if (source.substr(at).starts_with("--")) {
    const std::size_t end = after_long_brackets(source, at + 2);
    return end > at + 2 ? end : source.find_first_of("\r\n", at);
  }
  if (source[at] != '"' && source[at] != '\'') return std::max(after_long_brackets(source, at), at + 1);
  std::size_t end = at + 1;
  while (end < source.size() && source[end] != source[at]) end += source[end] == '\\' ? 2U : 1U;
  return end + 1;
}

}  // namespace

int raw_length(lua_State* lua) {
  const int type = lua_type(lua, 1);
  if (type != LUA_TTABLE && type != LUA_TSTRING)
    raise_error(lua, fmt::format("attempt to get length of a {} value", luaL_typename(lua, 1)));
  lua_pushinteger(lua,
                  type == LUA_TTABLE ? border_of(lua, push_contents(lua, 1)) : std::ssize(text_at(lua, 1)));
  return 1;
}

int length(lua_State* lua) {
  if (!lua_istable(lua, 1) || push_metafield(lua, 1, "__len") == LUA_TNIL) return raw_length(lua);
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, 1);
  lua_call(lua, 2, 1);
  return 1;
}

std::string with_our_lengths(std::string_view source) {
  std::string code;
  for (std::size_t at = 0; at < source.size();) {
    const std::size_t end = after_piece(source, at);
    code += source[at] == '#' ? " false^" : source.substr(at, end - at);
    at = end;
  }
  return code;
}

void install_length(lua_State* lua) {
  lua_pushboolean(lua, 0);
  lua_newtable(lua);
  lua_pushcfunction(lua, [](lua_State* caller) {
    if (!lua_isboolean(caller, 1) || lua_toboolean(caller, 1) != 0)
      raise_error(caller, "attempt to perform arithmetic on a boolean value");
    lua_remove(caller, 1);
    return length(caller);
  });
  lua_setfield(lua, -2, "__pow");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace shadowbox
