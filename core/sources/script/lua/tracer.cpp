#include "core/sources/script/lua/tracer.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/run/pair_words.hpp"
#include "core/sources/script/lua/tables.hpp"

namespace shadowbox {

PhaseReport report_at(lua_State* lua, const lua_Debug& frame) {
  constexpr std::size_t most_locals = 40;
  PhaseReport report{.title = fmt::format("Line {}", frame.currentline), .source = line_of(frame)};
  if (lua_checkstack(lua, LUA_MINSTACK) == 0) return report;
  for (int number = 1; report.locals.size() < most_locals; ++number) {
    const char* name = lua_getlocal(lua, &frame, number);
    if (name == nullptr) break;
    const bool is_game = lua_istable(lua, -1) && tag_of(lua, -1)->role == ObjectTag::Role::overlay;
    if (is_game) {
      push_text(lua, "memory");
      if (lua_rawget(lua, -2) != LUA_TNIL)
        report.locals.emplace_back(fmt::format("{}.memory", name), value_text(lua, -1, 2));
      lua_pop(lua, 1);
    } else if (name[0] != '(' && std::string_view(name) != "_") {
      report.locals.emplace_back(name, value_text(lua, -1));
    }
    lua_pop(lua, 1);
  }
  return report;
}

void Tracer::begin(lua_State* lua, TickLog* log) {
  report_ = nullptr;
  log_ = log != nullptr && log->keeps_phases ? log : nullptr;
  if (log_ == nullptr) return;
  Sandbox::of(lua).follow_lines(lua, [this](lua_State* thread, const lua_Debug& frame) {
    close();
    const std::set<SourceLine>* marked = log_->marked_lines;
    if (marked != nullptr && !marked->empty() && marked->contains(line_of(frame))) open(thread);
  });
}

void Tracer::end(lua_State* lua) {
  if (log_ == nullptr) return;
  close();
  log_ = nullptr;
  Sandbox::of(lua).follow_lines(lua, nullptr);
}

bool Tracer::open(lua_State* lua) {
  constexpr std::size_t most_phases = 2000;
  std::vector<Phase>& phases = log_->phases;
  if (report_ && phases.size() > most_phases) return true;
  const auto frame = user_frame(lua);
  if (!frame) return report_ != nullptr;
  // No new line is announced when a call returns to the middle of one.
  if (report_ && report_->source == line_of(*frame)) return true;
  close();
  report_ = std::make_shared<PhaseReport>(report_at(lua, *frame));
  phases.push_back({.kind = PhaseKind::reported, .report = report_});
  if (phases.size() > most_phases) {
    report_->title = "The rest of the tick";
    Sandbox::of(lua).follow_lines(lua, nullptr);
  }
  return true;
}

void Tracer::close() {
  if (!report_) return;
  Phase& phase = log_->phases.back();

  if (report_->text.empty() && phase.body != no_body)
    report_->text = fmt::format("reads {}{}", world_.body(phase.body).name,
                                phase.other == no_body ? "" : " and " + world_.body(phase.other).name);
  if (report_->text.empty()) report_->text = "is reached";
  if (phase.body == no_body) phase.body = world_.player();
  report_ = nullptr;
}

void Tracer::name(BodyIndex body) {
  Phase& phase = log_->phases.back();
  if (!is_shaped(world_.body(body).kind)) return;
  if (phase.body == no_body) phase.body = body;
  if (phase.other == no_body && phase.body != body) phase.other = body;
}

void Tracer::add_move(BodyIndex body, const Figure& from, const Figure& to) {
  name(body);
  const auto known = std::ranges::find(report_->figures, body, &BodyFigure::body);
  (known == report_->figures.end() ? report_->figures.emplace_back() : *known) = {body, to};
  if (from != to) add_words(world_.body(body).name + ' ' + change_text(from, to));
}

void Tracer::add_words(const std::string& words) {
  constexpr std::size_t longest = 400;
  std::string& text = report_->text;
  if (text.size() < longest) text += (text.empty() ? "" : "; ") + words;
}

}  // namespace shadowbox
