#include "core/sources/script/lua/sandbox.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <new>

#include "core/io/unicode.hpp"

namespace shadowbox {
namespace {

constexpr int hook_spacing = 100;
constexpr std::size_t most_allocated = std::size_t{128} << 20U;
constexpr std::size_t most_live = std::size_t{256} << 20U;
static_assert(sizeof(ObjectTag) % alignof(std::max_align_t) == 0);

/// Takes "FILE:LINE: " off the front of a message.
std::optional<SourceLine> take_place(std::string_view& message) {
  const std::size_t colon = message.find(':', message.starts_with("builtin:") ? 8 : 0);
  if (colon == std::string_view::npos) return std::nullopt;
  std::int32_t line = 0;
  const char* end = message.data() + message.size();
  const std::string_view rest(std::from_chars(message.data() + colon + 1, end, line).ptr, end);
  if (line <= 0 || !rest.starts_with(": ")) return std::nullopt;
  return SourceLine{std::string(std::exchange(message, rest.substr(2)).substr(0, colon)), line};
}

}  // namespace

ObjectTag* tag_of(lua_State* lua, int index) {
  const void* block = nullptr;
  const int type = lua_type(lua, index);
  if (type == LUA_TTHREAD) block = lua_getextraspace(lua_tothread(lua, index));
  if (type == LUA_TTABLE || type == LUA_TFUNCTION) block = lua_topointer(lua, index);
  // A C function with no upvalue is a bare pointer.
  if (type == LUA_TFUNCTION && lua_iscfunction(lua, index) != 0 && lua_upvalueid(lua, index, 1) == nullptr)
    return nullptr;
  return block == nullptr ? nullptr : static_cast<ObjectTag*>(const_cast<void*>(block)) - 1;
}

void raise_error(lua_State* lua, std::string_view cause) {
  push_text(lua, cause);
  lua_error(lua);
  std::abort();
}

std::optional<lua_Debug> user_frame(lua_State* lua) {
  constexpr int deepest = 200;
  lua_Debug frame;
  for (int level = 0; level < deepest && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.source[0] == '@') return frame;
  }
  return std::nullopt;
}

Sandbox::Sandbox() : state_(lua_newstate(allocate, this), lua_close) {
  if (!state_) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(state_.get())) = this;
  lua_gc(state_.get(), LUA_GCSTOP);
  thread_ = lua_newthread(state_.get());
}

bool Sandbox::allows(std::size_t more, std::size_t size, bool is_string) {
  if (work_ == nullptr) return true;
  const char* cause = nullptr;
  if (is_string && size > longest_string + 64) cause = "a string is over the limit of 1 MiB";
  if ((allocated_ += std::min(more, most_live)) > most_allocated)
    cause = "the script is over its limit of 128 MiB of new memory at a time";
  if (cause == nullptr && live_ + more > most_live) cause = "the script keeps more than its limit of 256 MiB";
  if (stop_ == nullptr) stop_ = cause;
  return cause == nullptr;
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  ObjectTag* tag = block == nullptr ? nullptr : static_cast<ObjectTag*>(block) - 1;
  // For a new block Lua gives its type in place of a size.
  const std::size_t had = block == nullptr ? 0 : old_size + sizeof(ObjectTag);
  if (size == 0) {
    std::free(tag);
    self.live_ -= had;
    return nullptr;
  }
  const std::size_t wanted = std::min(size, most_live) + sizeof(ObjectTag);
  if (wanted > had && !self.allows(wanted - had, size, block == nullptr && old_size == LUA_TSTRING))
    return nullptr;
  void* moved = std::realloc(tag, wanted);
  if (moved == nullptr) return nullptr;
  self.live_ += wanted - had;
  if (block != nullptr) return static_cast<ObjectTag*>(moved) + 1;
  // When a table's insides are allocated depends on addresses, so only objects count.
  const bool is_object = old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD;
  return new (moved) ObjectTag{is_object ? ++self.serial_ : 0} + 1;
}

/// One instruction can be slow, as when it compares long strings, so counting them is not enough.
void Sandbox::read_clock() {
  using namespace std::chrono_literals;
  const auto now = std::chrono::steady_clock::now();
  // A longer gap is a computer that slept, or a process that was held up.
  if (timed_at_ > 0) elapsed_ += std::min<std::chrono::steady_clock::duration>(now - clock_, 500ms);
  clock_ = now;
  timed_at_ = spent_;
  if (elapsed_ > 1200ms && stop_ == nullptr) stop_ = "the script has run for over a second without finishing";
}

void Sandbox::spend(lua_State* lua, std::int64_t instructions) {
  spent_ += std::clamp<std::int64_t>(instructions, 0, allowed_ + 1);
  if (spent_ > allowed_ && stop_ == nullptr)
    stop_ = allowed_ == tick_instructions
                ? "the tick is over its limit of 10,000,000 instructions: does a loop never end?"
                : "starting is over its limit of 30,000,000 instructions: does a loop never end?";
  if (spent_ >= timed_at_ + hook_spacing) read_clock();
  if (stop_ == nullptr) return;
  if (const auto frame = stopped_at_ ? std::nullopt : user_frame(lua)) stopped_at_ = line_of(*frame);
  lua_sethook(lua, hook, LUA_MASKCOUNT, 1);
  lua_pushboolean(lua, 0);
  lua_error(lua);
}

void Sandbox::hook(lua_State* lua, lua_Debug* event) {
  Sandbox& self = of(lua);
  if (event->event == LUA_HOOKCOUNT) return self.spend(lua, hook_spacing);
  if (!self.listener_) return lua_sethook(lua, hook, LUA_MASKCOUNT, hook_spacing);
  lua_getinfo(lua, "S", event);
  // The listener may end its own listening.
  if (event->source[0] == '@') std::function(self.listener_)(lua, *event);
}

void Sandbox::follow_lines(lua_State* lua, std::function<void(lua_State*, const lua_Debug&)> listener) {
  listener_ = std::move(listener);
  if (listener_) lua_sethook(lua, hook, LUA_MASKCOUNT | LUA_MASKLINE, hook_spacing);
}

std::optional<ScriptError> Sandbox::run(std::int64_t instructions,
                                        const std::function<void(lua_State*)>& work) {
  ++runs_;
  work_ = &work;
  allowed_ = instructions;
  spent_ = timed_at_ = 0;
  allocated_ = 0;
  elapsed_ = {};
  lua_sethook(thread_, hook, LUA_MASKCOUNT, hook_spacing);
  lua_pushcfunction(thread_, [](lua_State* lua) {
    (*of(lua).work_)(lua);
    return 0;
  });
  // Unlike a protected call, a coroutine that fails keeps its calls, with their lines and variables.
  int results = 0;
  const int status = lua_resume(thread_, nullptr, 0, &results);
  work_ = nullptr;
  listener_ = nullptr;
  return status == LUA_OK && stop_ == nullptr ? std::nullopt : std::optional{failure(status)};
}

ScriptError Sandbox::failure(int status) {
  constexpr std::size_t longest = 400;
  const auto frame = user_frame(thread_);
  const SourceLine here = stopped_at_.value_or(frame ? line_of(*frame) : fallback);
  if (stop_ != nullptr) return {here, stop_};
  if (status != LUA_ERRRUN) return {here, "there is not enough memory"};
  if (lua_isstring(thread_, -1) == 0)
    return {here, fmt::format("the script raised an error that is a {}", luaL_typename(thread_, -1))};
  std::string_view message = text_at(thread_, -1);
  SourceLine where = here;
  while (const auto place = take_place(message)) {
    if (place->file != "shadowbox") where = *place;
  }
  if (message.find("stack overflow") != std::string_view::npos)
    message = "stack overflow: does a function call itself without end?";
  return {where, printable(message.substr(0, longest))};
}

bool Sandbox::tidy() {
  constexpr std::size_t slack = std::size_t{256} << 10U;
  if (live_ < live_when_tidy_ + std::min(live_when_tidy_, most_live / 8) + slack) return false;
  lua_gc(state_.get(), LUA_GCCOLLECT);
  live_when_tidy_ = live_;
  return true;
}

}  // namespace shadowbox
