#pragma once

#include "core/sources/script/bodies.hpp"
#include "core/sources/script/program.hpp"

namespace shadowbox {

/// `game`, which is all that a script knows of the scene.
class GameTable {
 public:
  GameTable(const Program& program, Board& board, BodyTables& bodies, Tracer& tracer)
      : program_(program), board_(board), bodies_(bodies), tracer_(tracer) {}

  void open(lua_State* lua);
  /// The log may be null.
  void begin_tick(Keys keys, TickLog* log);
  void note(lua_State* lua, std::string_view text);

  Anchor game;
  /// Its keys are the tables that were given to `game.cache`.
  Anchor caches;
  // What the script has declared.
  bool won = false;
  bool lost = false;
  /// Each is this tick's keys and one more, which the script asked for after it had seen all that are held.
  KeySets other_keys() const;

 private:
  void push_rules(lua_State* lua);
  void push_keys(lua_State* lua);
  bool is_held(std::size_t key);
  int read_key(lua_State* lua);
  int all_keys(lua_State* lua);

  /// A body, or any table with x, y, w and h.
  Figure figure_at(lua_State* lua, int index, std::string_view function);
  void report(EventKind kind, BodyIndex body, BodyIndex other, const std::string* text = nullptr);
  int overlap(lua_State* lua);
  int push_out(lua_State* lua);
  int near(lua_State* lua);
  int move(lua_State* lua);
  int take_note(lua_State* lua);
  int fault(lua_State* lua);
  int cache(lua_State* lua);
  int win(lua_State* lua);
  int lose(lua_State* lua);

  const Program& program_;
  Board& board_;
  BodyTables& bodies_;
  Tracer& tracer_;
  bool has_started_ = false;
  TickLog* log_ = nullptr;
  // A bit for each key.
  unsigned held_ = 0;
  unsigned asked_ = 0;
  unsigned asked_since_held_ = 0;
};

}  // namespace shadowbox
