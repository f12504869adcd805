#include "core/sources/script/machine.hpp"

#include "core/sources/script/history.hpp"

namespace shadowbox {

Machine::Machine(const Program& program, const ScriptState& start)
    : program_(program),
      start_(start),
      library_(program),
      board_(start),
      game_(program, board_, bodies_, tracer_) {
  library_.print = [this](lua_State* lua, std::string_view text) { game_.note(lua, text); };
  run(Sandbox::start_instructions, [&](lua_State* lua) {
    sandbox_.fallback = {program.main().name};
    library_.open(lua);
    game_.open(lua);
    sandbox_.seal();
    const int game = game_.game.push(lua);
    lua_newtable(lua);
    lua_setfield(lua, game, "memory");
  });
  run(Sandbox::start_instructions, [&](lua_State* lua) {
    library_.run_script(lua);
    call(lua, "start");
  });
  run(Sandbox::start_instructions, [&](lua_State* lua) {
    memory_.begin(lua);
    if (const auto unsaved = memory_.save(lua, first_memory_))
      raise_error(lua, "starting leaves " + *unsaved);
    if (!memory_.caches().empty()) caches_ = program.pooled(memory_.caches());
    // What goes wrong between ticks is laid at the door of `tick`.
    lua_Debug definition;
    if (lua_getfield(lua, library_.globals.push(lua), "tick") == LUA_TFUNCTION &&
        lua_getinfo(lua, ">S", &definition) != 0 && definition.source[0] == '@')
      sandbox_.fallback = {definition.source + 1, definition.linedefined};
  });
}

void Machine::run(std::int64_t instructions, const std::function<void(lua_State*)>& work) {
  const std::optional<ScriptError> failure = sandbox_.run(instructions, work);
  if (!failure) return;
  const ScriptError error = program_.located(*failure);
  const auto frame = user_frame(sandbox_.thread());
  PhaseReport report =
      frame && line_of(*frame) == error.where ? report_at(sandbox_.thread(), *frame) : PhaseReport{};
  report.source = error.where;
  report.text = error.cause;
  throw RefusedTick(error.text(), std::make_shared<const PhaseReport>(std::move(report)));
}

void Machine::call(lua_State* lua, const char* name) {
  const int globals = library_.globals.push(lua);
  if (lua_getfield(lua, globals, name) != LUA_TNIL) {
    game_.game.push(lua);
    lua_call(lua, 1, 0);
  }
  lua_settop(lua, globals - 1);
}

void Machine::decide_outcome(ScriptState& state) {
  state.lost = state.lost || game_.lost;
  state.won = !state.lost && (game_.won || referee_.goals_are_filled(state));
}

void Machine::begin(ScriptState& state) {
  state.memory = first_memory_;
  board_.store(state);
  decide_outcome(state);
}

bool Machine::can_go_on_from(std::string_view memory) const {
  return history_.empty() ? !has_played_ || !is_history(memory) : memory == history_;
}

void Machine::play_history(const std::string& history) {
  ScriptState state = start_;
  state.memory = last_saved_in(history);
  each_tick_in(history, [&](Keys keys, const std::vector<BodyFigure>* figures) {
    if (figures != nullptr) {
      state.changed.clear();
      for (const auto& [body, given] : *figures) {
        Figure figure = state.first_figure(body);
        std::tie(figure.position, figure.size, figure.gone) =
            std::tie(given.position, given.size, given.gone);
        state.put(body, figure);
      }
    }
    tick(state, keys, nullptr);
  });
  // After an edit to the scene the same ticks may end elsewhere, and the run still goes on from here.
  history_ = history;
}

void Machine::play_tick(lua_State* lua, ScriptState& state, Keys keys, TickLog* log) {
  if (history_.empty()) {
    last_saved_ = state.memory;
    memory_.restore(lua, last_saved_.empty() ? first_memory_ : last_saved_);
  }
  tracer_.begin(lua, log);
  call(lua, "tick");
  tracer_.end(lua);
  if (const auto unsaved = history_.empty() ? memory_.save(lua, state.memory) : std::nullopt)
    history_ = begin_history(*unsaved, last_saved_);
  if (log != nullptr)
    referee_.report_faults(keys, *log, [lua](std::int64_t work) { Sandbox::of(lua).spend(lua, work); });
}

void Machine::tick(ScriptState& state, Keys keys, TickLog* log) {
  if (is_history(state.memory) && history_.empty()) play_history(state.memory);
  has_played_ = true;
  if (sandbox_.tidy()) memory_.forget();  // A weak table may have lost something.
  board_.load(state);
  game_.begin_tick(keys, log);
  const auto play = [&](lua_State* lua) { play_tick(lua, state, keys, log); };
  run(Sandbox::tick_instructions, std::cref(play));

  const std::vector<BodyFigure> before = history_.empty() ? std::vector<BodyFigure>{} : state.changed;
  state.lost = game_.lost;
  referee_.let_parts_act(state, log);
  decide_outcome(state);
  const World& world = board_.world();
  for (const BodyIndex body : board_.touched()) {
    if (world.moves(body) && board_.figure(body).position != board_.motion(body).before.position)
      state.frames[world.slot(body)] ^= 1;
  }
  if (keys.any_arrow()) state.facing = keys.first();
  state.walking = keys.any_arrow();
  if (history_.empty()) return;
  add_to_history(history_, keys, before, state.changed);
  state.memory = history_;
  if (unsaved_ == nullptr) unsaved_ = program_.pooled(cause_of(history_));
}

}  // namespace shadowbox
