#pragma once

#include <array>

#include "core/judge/board.hpp"
#include "core/sources/script/lua/tracer.hpp"

namespace shadowbox {

struct Json;

/// The bodies as a script has them. Each is an empty table whose metatable reads and writes the board, so a
/// tick costs by the bodies that it touches. What the script adds to one, its extras, is in a table apart.
class BodyTables {
 public:
  BodyTables(Board& board, Tracer& tracer) : board_(board), tracer_(tracer) {}

  /// Adds `bodies`, `named` and `player` to the table at the top.
  void open(lua_State* lua);

  void push(lua_State* lua, BodyIndex body) const;
  /// Pushes nil for `no_body`.
  void push_any(lua_State* lua, BodyIndex body) const {
    body == no_body ? lua_pushnil(lua) : push(lua, body);
  }
  /// `no_body` if the value is none.
  static BodyIndex body_at(lua_State* lua, int index);
  const std::string& name(BodyIndex body) const { return board_.world().body(body).name; }
  BodyIndex find(lua_State* lua, std::string_view name) const;
  /// Raises an error unless the value may be a position or a distance.
  static double coordinate_at(lua_State* lua, int index, const std::function<std::string()>& name);
  void put(lua_State* lua, BodyIndex body, const Figure& figure);

  /// Pushes a table, which is made if there is none, and notes that it may change.
  int push_extras(lua_State* lua, BodyIndex body);

  /// Those whose extras may have changed, with repeats. Whoever reads it clears it.
  std::vector<BodyIndex> written;
  /// By name: views that a script may put into its state.
  Anchor views;
  /// Makes a view of the table at the top, and lists it there.
  void make_named_view(lua_State* lua, const std::string& name);

 private:
  enum class Field : std::uint8_t { x, y, w, h, angle, gone, name, kind, one_way, properties, extra };

  Field field_at(lua_State* lua, int key) const;
  void push_field(lua_State* lua, BodyIndex body, Field field);
  void push_json(lua_State* lua, const Json& json, const std::string& name);
  void push_properties(lua_State* lua, const Body& body);
  int read(lua_State* lua);
  int write(lua_State* lua);
  int contents(lua_State* lua);

  Board& board_;
  Tracer& tracer_;
  /// Lua keeps one copy of each short string, so its address tells which it is.
  std::array<const char*, 10> field_names_{};
  Anchor field_list_;
  // By body, from 1.
  Anchor list_;
  Anchor names_;
  Anchor extras_;
  Anchor properties_;
  Anchor by_name_;
};

}  // namespace shadowbox
