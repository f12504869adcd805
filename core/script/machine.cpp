#include "core/script/machine.hpp"

#include "core/script/referee.hpp"

namespace shadowbox {

Machine::Machine(const Program& program, const World& world, std::span<const Figure> first)
    : program_(program),
      library_(program),
      board_(first),
      game_(program, board_, bodies_, tracer_),
      watch_(program) {
  board_.load(world, {});
  library_.print = [this](lua_State* lua, std::string_view text) { game_.note(lua, text); };
  Anchor memory;
  run(Sandbox::start_instructions, [&](lua_State* lua) {
    sandbox_.fallback = {program.main().name};
    library_.open(lua);
    game_.open(lua);
    sandbox_.seal();
    const int game = game_.game.push(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    memory.take(lua);
    lua_setfield(lua, game, "memory");
  });
  run(Sandbox::start_instructions, [&](lua_State* lua) {
    library_.run_script(lua);
    call(lua, "start");
  });
  run(Sandbox::start_instructions, [&](lua_State* lua) {
    memory_.adopt(lua, library_.writable, memory);
    memory_.save(lua, first_memory_);
    watch_.begin(lua, library_.writable);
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

void Machine::tick(TickContext& context, Keys keys) {
  State& state = context.state();
  if (sandbox_.tidy()) memory_.forget();  // A weak table may have lost something.
  board_.load(context.world(), state);
  game_.begin(&context, keys);
  run(Sandbox::tick_instructions, [this, &context](lua_State* lua) {
    std::string& memory = context.state().memory;
    memory_.restore(lua, memory.empty() ? first_memory_ : memory);
    tracer_.begin(lua, context);
    call(lua, "tick");
    tracer_.end(lua);
    memory_.save(lua, memory);
    context.state().lost = game_.lost;
    judge_tick(lua, board_, context);
    watch_.look(lua);
  });
  const World& world = context.world();
  for (const BodyIndex body : board_.touched()) {
    if (world.moves(body) && board_.motion(body).move() != Point{}) context.mover(body).frame ^= 1U;
  }
  if (keys.any_arrow()) state.facing = keys.first();
  state.walking = keys.any_arrow();
  finish(state);
  if (TickLog* log = context.log()) {
    log->other_keys = game_.other_keys();
    log->kept = watch_.kept();
  }
}

std::map<std::string, std::uint64_t> Machine::weigh() {
  std::map<std::string, std::uint64_t> weights;
  run(Sandbox::start_instructions, [&](lua_State* lua) { weights = watch_.weigh(lua); });
  return weights;
}

}  // namespace shadowbox
