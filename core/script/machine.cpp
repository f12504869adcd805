#include "core/script/machine.hpp"

#include "core/script/history.hpp"
#include "core/script/referee.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

Machine::Machine(const Program& program, const World& world, std::span<const Figure> first)
    : program_(program), library_(program), board_(first), game_(program, board_, bodies_, tracer_) {
  board_.load(world, {});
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
  Telling told = frame && line_of(*frame) == error.where ? telling_at(sandbox_.thread(), *frame) : Telling{};
  told.source = error.where;
  told.text = error.cause;
  throw RefusedTick(error.text(), std::make_shared<const Telling>(std::move(told)));
}

void Machine::call(lua_State* lua, const char* name) {
  const int globals = library_.globals.push(lua);
  if (lua_getfield(lua, globals, name) != LUA_TNIL) {
    game_.game.push(lua);
    lua_call(lua, 1, 0);
  }
  lua_settop(lua, globals - 1);
}

void Machine::finish(State& state) {
  board_.store(state);
  state.lost = state.lost || game_.lost;
  state.won = !state.lost && (game_.won || goals_are_filled(board_, state));
}

void Machine::begin(State& state) {
  state.memory = first_memory_;
  finish(state);
}

bool Machine::can_go_on_from(std::string_view memory) const {
  return history_.empty() ? !has_played_ || !is_history(memory) : memory == history_;
}

void Machine::play_history(const World& world, const std::string& history) {
  State state = world.start();
  state.memory = last_saved_in(history);
  TickContext context(max_tick_work);
  each_tick_in(history, [&](Keys keys, const std::vector<BodyFigure>* figures) {
    if (figures != nullptr) {
      for (const BodyFigure& old : std::vector(state.figures))
        world.put(old.body, world.ruleset().first_figure(old.body), state);
      for (const auto& [body, given] : *figures) {
        Figure figure = world.ruleset().first_figure(body);
        std::tie(figure.position, figure.size, figure.gone) =
            std::tie(given.position, given.size, given.gone);
        world.put(body, figure, state);
      }
    }
    context.take_positions(world, state);
    context.begin(state, keys, nullptr);
    tick(context, keys);
  });
  // After an edit to the scene the same ticks may end elsewhere, and the run still goes on from here.
  history_ = history;
}

void Machine::tick(TickContext& context, Keys keys) {
  State& state = context.state();
  if (is_history(state.memory) && history_.empty()) play_history(context.world(), state.memory);
  has_played_ = true;
  if (sandbox_.tidy()) memory_.forget();  // A weak table may have lost something.
  board_.load(context.world(), state);
  game_.begin(&context, keys);
  run(Sandbox::tick_instructions, [this, &context](lua_State* lua) {
    std::string& memory = context.state().memory;
    if (history_.empty()) {
      last_saved_ = memory;
      memory_.restore(lua, last_saved_.empty() ? first_memory_ : last_saved_);
    }
    tracer_.begin(lua, context);
    call(lua, "tick");
    tracer_.end(lua);
    if (const auto unsaved = history_.empty() ? memory_.save(lua, memory) : std::nullopt)
      history_ = begin_history(*unsaved, last_saved_);
    context.state().lost = game_.lost;
    judge_tick(lua, board_, context);
  });
  const World& world = context.world();
  for (const BodyIndex body : board_.touched()) {
    if (world.moves(body) && board_.motion(body).move() != Point{}) context.mover(body).frame ^= 1U;
  }
  if (keys.any_arrow()) state.facing = keys.first();
  state.walking = keys.any_arrow();
  const std::vector<BodyFigure> before = history_.empty() ? std::vector<BodyFigure>{} : state.figures;
  finish(state);
  if (!history_.empty()) {
    add_to_history(history_, keys, before, state.figures);
    state.memory = history_;
    if (unsaved_ == nullptr) unsaved_ = program_.pooled(cause_of(history_));
  }
  if (TickLog* log = context.log()) {
    log->other_keys = game_.other_keys();
    log->caveats = {unsaved_, caches_};
  }
}

}  // namespace shadowbox
