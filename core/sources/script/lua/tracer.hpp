#pragma once

#include "core/run/run.hpp"
#include "core/sources/script/lua/sandbox.hpp"

namespace shadowbox {

/// The line, and the variables that are in scope there.
PhaseReport report_at(lua_State* lua, const lua_Debug& frame);

/// Makes a phase of each line of a script that moves or tests a body, or that the user has marked.
class Tracer {
 public:
  explicit Tracer(const World& world) : world_(world) {}

  /// It does nothing without a log that keeps phases.
  void begin(lua_State* lua, TickLog* log);
  void end(lua_State* lua);

  // Each adds to the phase of the line that is under way.
  void looked_at(lua_State* lua, BodyIndex body) {
    if (log_ != nullptr && open(lua)) name(body);
  }
  void moved(lua_State* lua, BodyIndex body, const Figure& from, const Figure& to) {
    if (log_ != nullptr && open(lua)) add_move(body, from, to);
  }
  /// `words()` is called only if somebody listens.
  template <class Words>
  void tell(lua_State* lua, Words&& words) {
    if (log_ != nullptr && open(lua)) add_words(words());
  }

 private:
  bool open(lua_State* lua);
  void close();
  void name(BodyIndex body);
  void add_move(BodyIndex body, const Figure& from, const Figure& to);
  void add_words(const std::string& words);

  const World& world_;
  TickLog* log_ = nullptr;
  /// Of the log's last phase, while its line is under way.
  std::shared_ptr<PhaseReport> report_;
};

}  // namespace shadowbox
