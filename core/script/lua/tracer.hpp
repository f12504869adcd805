#pragma once

#include "core/script/lua/sandbox.hpp"
#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// The line, and the variables that are in scope there.
Telling telling_at(lua_State* lua, const lua_Debug& frame);

/// Makes a phase of each line of a script that moves or tests a body, or that the user has marked.
class Tracer {
 public:
  /// It does nothing unless the context keeps phases.
  void begin(lua_State* lua, TickContext& context);
  void end(lua_State* lua);

  // Each adds to the phase of the line that is under way.
  void looked_at(lua_State* lua, BodyIndex body) {
    if (context_ != nullptr && open(lua)) name(body);
  }
  void moved(lua_State* lua, BodyIndex body, const Figure& from, const Figure& to) {
    if (context_ != nullptr && open(lua)) add_move(body, from, to);
  }
  /// `words()` is called only if somebody listens.
  template <class Words>
  void tell(lua_State* lua, Words&& words) {
    if (context_ != nullptr && open(lua)) add_words(words());
  }

 private:
  bool open(lua_State* lua);
  void close();
  void name(BodyIndex body);
  void add_move(BodyIndex body, const Figure& from, const Figure& to);
  void add_words(const std::string& words);

  TickContext* context_ = nullptr;
  /// Of the log's last phase, while its line is under way.
  std::shared_ptr<Telling> told_;
};

}  // namespace shadowbox
