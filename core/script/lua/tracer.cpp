#include "core/script/lua/tracer.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/run/pair_words.hpp"
#include "core/script/lua/tables.hpp"

namespace shadowbox {

Telling telling_at(lua_State* lua, const lua_Debug& frame) {
  constexpr std::size_t most_locals = 40;
  Telling told{.title = fmt::format("Line {}", frame.currentline), .source = line_of(frame)};
  if (lua_checkstack(lua, LUA_MINSTACK) == 0) return told;
  for (int number = 1; told.locals.size() < most_locals; ++number) {
    const char* name = lua_getlocal(lua, &frame, number);
    if (name == nullptr) break;
    const bool is_game = lua_istable(lua, -1) && tag_of(lua, -1)->role == ObjectTag::Role::overlay;
    if (is_game) {
      push_text(lua, "memory");
      if (lua_rawget(lua, -2) != LUA_TNIL)
        told.locals.emplace_back(fmt::format("{}.memory", name), value_text(lua, -1, 2));
      lua_pop(lua, 1);
    } else if (name[0] != '(' && std::string_view(name) != "_") {
      told.locals.emplace_back(name, value_text(lua, -1));
    }
    lua_pop(lua, 1);
  }
  return told;
}

void Tracer::begin(lua_State* lua, TickContext& context) {
  told_ = nullptr;
  context_ = context.keeps_phases() ? &context : nullptr;
  if (context_ == nullptr) return;
  Sandbox::of(lua).follow_lines(lua, [this](lua_State* thread, const lua_Debug& frame) {
    close();
    const std::set<SourceLine>* marked = context_->log()->marked_lines;
    if (marked != nullptr && !marked->empty() && marked->contains(line_of(frame))) open(thread);
  });
}

void Tracer::end(lua_State* lua) {
  if (context_ == nullptr) return;
  close();
  context_ = nullptr;
  Sandbox::of(lua).follow_lines(lua, nullptr);
}

bool Tracer::open(lua_State* lua) {
  constexpr std::size_t most_phases = 2000;
  std::vector<Phase>& phases = context_->log()->phases;
  if (told_ && phases.size() > most_phases) return true;
  const auto frame = user_frame(lua);
  if (!frame) return told_ != nullptr;
  // No new line is announced when a call returns to the middle of one.
  if (told_ && told_->source == line_of(*frame)) return true;
  close();
  told_ = std::make_shared<Telling>(telling_at(lua, *frame));
  phases.push_back({.kind = PhaseKind::told, .told = told_});
  if (phases.size() > most_phases) {
    told_->title = "The rest of the tick";
    Sandbox::of(lua).follow_lines(lua, nullptr);
  }
  return true;
}

void Tracer::close() {
  if (!told_) return;
  Phase& phase = context_->log()->phases.back();
  const World& world = context_->world();
  if (told_->text.empty() && phase.body != no_body)
    told_->text = fmt::format("reads {}{}", world.body(phase.body).name,
                              phase.other == no_body ? "" : " and " + world.body(phase.other).name);
  if (told_->text.empty()) told_->text = "is reached";
  if (phase.body == no_body) phase.body = world.player();
  told_ = nullptr;
}

void Tracer::name(BodyIndex body) {
  Phase& phase = context_->log()->phases.back();
  if (!is_shaped(context_->world().body(body).kind)) return;
  if (phase.body == no_body) phase.body = body;
  if (phase.other == no_body && phase.body != body) phase.other = body;
}

void Tracer::add_move(BodyIndex body, const Figure& from, const Figure& to) {
  name(body);
  const auto known = std::ranges::find(told_->figures, body, &BodyFigure::body);
  (known == told_->figures.end() ? told_->figures.emplace_back() : *known) = {body, to};
  if (from != to) add_words(context_->world().body(body).name + ' ' + change_text(from, to));
}

void Tracer::add_words(const std::string& words) {
  constexpr std::size_t longest = 400;
  std::string& text = told_->text;
  if (text.size() < longest) text += (text.empty() ? "" : "; ") + words;
}

}  // namespace shadowbox
