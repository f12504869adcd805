#include "core/sources/script/bodies.hpp"

#include <fmt/format.h>
#include <cmath>

#include "core/io/json/json.hpp"
#include "core/scene/words.hpp"
#include "core/sources/script/lua/tables.hpp"

namespace shadowbox {
namespace {

constexpr std::array<std::string_view, 10> body_fields{"x",    "y",    "w",    "h",       "angle",
                                                       "gone", "name", "kind", "one_way", "properties"};

int push_item(lua_State* lua, const Anchor& list, BodyIndex body) {
  list.push(lua);
  const int type = lua_rawgeti(lua, -1, body + 1);
  lua_remove(lua, -2);
  return type;
}

}  // namespace

void BodyTables::make_named_view(lua_State* lua, const std::string& name) {
  make_view(lua, name);
  views.push(lua);
  push_text(lua, name);
  lua_pushvalue(lua, -3);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
}

void BodyTables::push_json(lua_State* lua, const Json& json, const std::string& name) {
  luaL_checkstack(lua, 8, nullptr);
  if (json.type == Json::Type::string) return push_text(lua, json.text);
  if (json.type == Json::Type::flag) return lua_pushboolean(lua, json.text == "true" ? 1 : 0);
  if (json.type == Json::Type::number && lua_stringtonumber(lua, json.text.c_str()) != 0) return;
  if (json.type != Json::Type::array && json.type != Json::Type::object) return lua_pushnil(lua);
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const Json& item : json.items) {
    json.type == Json::Type::array ? lua_pushinteger(lua, ++count) : push_text(lua, item.key);
    push_json(lua, item,
              item.items.empty() && item.type < Json::Type::array
                  ? ""
                  : fmt::format("{}[{}]", name, value_text(lua, -1)));
    lua_rawset(lua, -3);
  }
  make_named_view(lua, name);
}

void BodyTables::push_properties(lua_State* lua, const Body& body) {
  Json all{Json::Type::object};
  for (const UnknownKey& property : body.properties) {
    auto parsed = parse_json(property.json);
    if (parsed) all.items.emplace_back(std::move(parsed->root)).key = property.key;
  }
  push_json(lua, all, body.name + ".properties");
}

void BodyTables::open(lua_State* lua) {
  const World& world = board_.world();
  const int game = lua_gettop(lua);
  for (Anchor* table : {&views, &field_list_, &list_, &names_, &extras_, &properties_, &by_name_}) {
    lua_newtable(lua);
    table->take(lua);
  }
  const int fields = field_list_.push(lua);
  for (std::size_t i = 0; i < body_fields.size(); ++i) {
    field_names_[i] = lua_pushlstring(lua, body_fields[i].data(), body_fields[i].size());
    lua_rawseti(lua, fields, static_cast<lua_Integer>(i) + 1);
  }
  const int list = list_.push(lua);
  const int names = names_.push(lua);
  const int properties = properties_.push(lua);
  const int by_name = by_name_.push(lua);
  push_properties(lua, Body{.name = "body"});
  const int no_properties = lua_gettop(lua);
  lua_newtable(lua);
  const int metatable = lua_gettop(lua);
  push_member<&BodyTables::read>(lua, this);
  lua_setfield(lua, metatable, "__index");
  push_member<&BodyTables::write>(lua, this);
  lua_setfield(lua, metatable, "__newindex");
  push_member<&BodyTables::contents>(lua, this);
  lua_setfield(lua, metatable, "contents");
  lua_pushcfunction(lua, [](lua_State* caller) {
    push_text(caller, value_text(caller, 1));
    return 1;
  });
  lua_setfield(lua, metatable, "__tostring");
  lua_pushvalue(lua, names);
  lua_setfield(lua, metatable, "names");
  for (BodyIndex index = 0; index < world.scene().bodies.size(); ++index) {
    const Body& body = world.body(index);
    push_text(lua, body.name);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, names, index + 1);
    lua_pushvalue(lua, metatable);
    make_proxy(lua, ObjectTag::Role::body);
    tag_of(lua, -1)->index = index;
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, list, index + 1);
    lua_rawset(lua, by_name);
    body.properties.empty() ? lua_pushvalue(lua, no_properties) : push_properties(lua, body);
    lua_rawseti(lua, properties, index + 1);
  }
  for (const auto& [table, name] : {std::pair{list, "bodies"}, {by_name, "named"}}) {
    lua_pushvalue(lua, table);
    make_named_view(lua, fmt::format("game.{}", name));
    lua_setfield(lua, game, name);
  }
  push_any(lua, world.player());
  lua_setfield(lua, game, "player");
  lua_settop(lua, game);
}

void BodyTables::push(lua_State* lua, BodyIndex body) const { push_item(lua, list_, body); }

BodyIndex BodyTables::body_at(lua_State* lua, int index) {
  const ObjectTag* tag = tag_of(lua, index);
  return tag != nullptr && tag->role == ObjectTag::Role::body ? tag->index : no_body;
}

BodyIndex BodyTables::find(lua_State* lua, std::string_view name) const {
  by_name_.push(lua);
  push_text(lua, name);
  lua_rawget(lua, -2);
  const BodyIndex body = body_at(lua, -1);
  lua_pop(lua, 2);
  return body;
}

double BodyTables::coordinate_at(lua_State* lua, int index, const std::function<std::string()>& name) {
  const bool is_number = lua_type(lua, index) == LUA_TNUMBER;
  const double value = is_number ? lua_tonumber(lua, index) : 0;
  // Adding 0 makes -0 into 0, so that one place is one state.
  if (is_number && std::abs(value) <= 1e9) return value + 0.0;
  raise_error(
      lua,
      fmt::format("{}: found {}, expected a number{}", name(),
                  std::isnan(value) ? "NaN" : (lua_isnone(lua, index) ? "nothing" : value_text(lua, index)),
                  is_number && !std::isnan(value) ? " within 1,000,000,000 of 0" : ""));
}

void BodyTables::put(lua_State* lua, BodyIndex body, const Figure& figure) {
  tracer_.moved(lua, body, board_.figure(body), figure);
  board_.put(body, figure);
}

int BodyTables::push_extras(lua_State* lua, BodyIndex body) {
  if (written.empty() || written.back() != body) written.push_back(body);
  if (push_item(lua, extras_, body) == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_newtable(lua);
    extras_.push(lua);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, body + 1);
    lua_pop(lua, 1);
  }
  return lua_gettop(lua);
}

BodyTables::Field BodyTables::field_at(lua_State* lua, int key) const {
  const char* name = lua_type(lua, key) == LUA_TSTRING ? lua_tostring(lua, key) : nullptr;
  return static_cast<Field>(std::ranges::find(field_names_, name) - field_names_.begin());
}

void BodyTables::push_field(lua_State* lua, BodyIndex body, Field field) {
  const Figure& figure = board_.figure(body);
  if (field <= Field::angle) tracer_.looked_at(lua, body);
  switch (field) {
    case Field::x: return lua_pushnumber(lua, figure.position.x);
    case Field::y: return lua_pushnumber(lua, figure.position.y);
    case Field::w: return lua_pushnumber(lua, figure.size.x);
    case Field::h: return lua_pushnumber(lua, figure.size.y);
    case Field::angle: return lua_pushnumber(lua, figure.angle);
    case Field::gone: return lua_pushboolean(lua, figure.gone ? 1 : 0);
    case Field::kind: return push_text(lua, name_of(board_.world().body(body).kind));
    case Field::one_way: return lua_pushboolean(lua, board_.world().body(body).one_way ? 1 : 0);
    default: push_item(lua, field == Field::name ? names_ : properties_, body);
  }
}

int BodyTables::read(lua_State* lua) {
  const BodyIndex body = tag_of(lua, 1)->index;
  if (const Field field = field_at(lua, 2); field != Field::extra) {
    push_field(lua, body, field);
  } else if (push_item(lua, extras_, body) != LUA_TNIL) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
  }
  return 1;
}

int BodyTables::write(lua_State* lua) {
  const BodyIndex body = tag_of(lua, 1)->index;
  const Field field = field_at(lua, 2);
  if (field == Field::extra) {
    push_extras(lua, body);
    lua_replace(lua, 1);
    lua_rawset(lua, 1);
    return 0;
  }
  const auto name = [lua] { return fmt::format("{}.{}", value_text(lua, 1), text_at(lua, 2)); };
  if (field > Field::gone) raise_error(lua, name() + " belongs to the scene, and a script cannot change it");
  Figure figure = board_.figure(body);
  if (field == Field::gone) {
    if (!lua_isboolean(lua, 3) && !lua_isnil(lua, 3))
      raise_error(lua, fmt::format("{}: found {}, expected true or false", name(), value_text(lua, 3)));
    figure.gone = lua_toboolean(lua, 3) != 0;
  } else if (field == Field::angle) {
    figure.angle = coordinate_at(lua, 3, name);
  } else {
    const double value = coordinate_at(lua, 3, name);
    if (field >= Field::w && value <= 0)
      raise_error(lua, fmt::format("{}: found {}, expected a size above 0", name(), value));
    (field >= Field::w ? figure.size
                       : figure.position)[field == Field::x || field == Field::w ? Axis::x : Axis::y] = value;
    if (field >= Field::w && figure.round) figure.size = {value, value};
  }
  put(lua, body, figure);
  return 0;
}

int BodyTables::contents(lua_State* lua) {
  const BodyIndex body = tag_of(lua, 1)->index;
  lua_newtable(lua);
  if (push_item(lua, extras_, body) != LUA_TNIL) copy_fields(lua, 3, 2);
  lua_settop(lua, 2);
  for (std::size_t i = 0; i < body_fields.size(); ++i) {
    push_field(lua, body, static_cast<Field>(i));
    lua_setfield(lua, 2, field_names_[i]);
  }
  return 1;
}

}  // namespace shadowbox
