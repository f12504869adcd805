#include "core/sources/script/load_script.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "core/io/unicode.hpp"
#include "core/sources/script/lua/standard_library.hpp"
#include "core/sources/script/lua/tables.hpp"
#include "core/sources/script/program.hpp"

namespace shadowbox {
namespace {

/// Its entry is a number, a boolean, or a table with a `default`.
ScriptParameter read_parameter(lua_State* lua, int entry, const std::string& name) {
  ScriptParameter parameter{.name = name, .type = ScriptParameter::Type::whole};
  const auto refuse = [&](std::string_view field, std::string_view expected) {
    raise_error(lua, fmt::format("parameters.{}.{}: found {}, expected {}", name, field, value_text(lua, -1),
                                 expected));
  };
  const auto push_field = [&](const char* field) {
    if (lua_istable(lua, entry)) return lua_getfield(lua, entry, field);
    std::string_view(field) == "default" ? lua_pushvalue(lua, entry) : lua_pushnil(lua);
    return lua_type(lua, -1);
  };
  const auto number = [&](const char* field) -> std::optional<double> {
    if (push_field(field) == LUA_TNIL) return std::nullopt;
    if (lua_type(lua, -1) != LUA_TNUMBER || !(std::abs(lua_tonumber(lua, -1)) <= 1e9))
      refuse(field, "a number within 1,000,000,000 of 0");
    if (lua_isinteger(lua, -1) == 0) parameter.type = ScriptParameter::Type::real;
    return lua_tonumber(lua, -1);
  };
  const auto text = [&](const char* field) {
    const int type = push_field(field);
    if (type != LUA_TNIL && type != LUA_TSTRING) refuse(field, "a string");
    return type == LUA_TNIL ? "" : printable(text_at(lua, -1).substr(0, 400));
  };
  parameter.unit = text("unit");
  parameter.help = text("help");
  if (push_field("default") == LUA_TBOOLEAN) {
    parameter.type = ScriptParameter::Type::flag;
    parameter.usual = lua_toboolean(lua, -1);
    return parameter;
  }
  parameter.min = number("min");
  parameter.max = number("max");
  const std::optional<double> usual = number("default");
  if (!usual) refuse("default", "a number, true or false");
  if (usual < parameter.min || usual > parameter.max.value_or(*usual))
    refuse("default", "a number from min to max");
  parameter.usual = *usual;
  return parameter;
}

std::vector<ScriptParameter> read_parameters(lua_State* lua, int globals, const ScriptFile& file) {
  constexpr std::size_t most_parameters = 100;
  const std::string_view source = file.text;
  const std::size_t start =
      std::min({source.find("parameters ="), source.find("parameters="), source.size()});
  const auto blame = [&](std::size_t place) {
    Sandbox::of(lua).fallback.line = 1 + static_cast<std::int32_t>(std::ranges::count(
                                             source.substr(0, place < source.size() ? place : 0), '\n'));
  };
  blame(start);
  if (lua_getfield(lua, globals, "parameters") == LUA_TNIL) return {};
  if (!lua_istable(lua, -1))
    raise_error(lua, fmt::format("parameters: found {}, expected a table", value_text(lua, -1)));
  std::vector<TableKey> keys;
  push_entries(lua, lua_gettop(lua), keys);
  if (keys.size() > most_parameters) raise_error(lua, "parameters: there are more than the limit of 100");
  std::multimap<std::size_t, ScriptParameter> by_place;
  for (const TableKey& key : keys) {
    const std::string name = key_name(lua, key.slot);
    if (name[0] == '[')
      raise_error(lua, fmt::format("parameters{}: a name is letters, digits and underscores", name));
    const std::size_t place = std::min(source.find(name + " =", start), source.find(name + '=', start));
    const int top = lua_gettop(lua);
    blame(place < source.size() ? place : start);
    by_place.emplace(place, read_parameter(lua, key.slot + 1, name));
    lua_settop(lua, top);
  }
  std::vector<ScriptParameter> parameters;
  for (auto& [place, parameter] : by_place) parameters.push_back(std::move(parameter));
  return parameters;
}

}  // namespace

Script load_script(const std::string& path) {
  const auto program = std::make_shared<Program>(path);
  if (program->failure) return {path, program};
  Sandbox sandbox;
  StandardLibrary library(*program);
  const auto failure = sandbox.run(Sandbox::start_instructions, [&](lua_State* lua) {
    library.open(lua);
    library.run_script(lua);
    const int globals = library.globals.push(lua);
    if (lua_getfield(lua, globals, "tick") != LUA_TFUNCTION)
      raise_error(lua, "the script has no global `function tick(game)`");
    program->parameters = read_parameters(lua, globals, program->main());
  });
  if (failure) program->failure = program->located(*failure);
  return {path, program};
}

}  // namespace shadowbox
