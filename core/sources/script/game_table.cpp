#include "core/sources/script/game_table.hpp"

#include <fmt/format.h>

#include "core/geometry/pair_view.hpp"
#include "core/io/unicode.hpp"
#include "core/run/pair_words.hpp"
#include "core/scene/words.hpp"
#include "core/sources/script/lua/tables.hpp"

namespace shadowbox {
namespace {

/// In the order of their bits.
constexpr std::array<std::string_view, 6> key_fields{"up", "down", "left", "right", "jump", "action"};

void push_whole_or_real(lua_State* lua, double value, bool may_be_whole) {
  may_be_whole&& value == std::floor(value) && std::abs(value) < 1e15
      ? lua_pushinteger(lua, static_cast<lua_Integer>(value))
      : lua_pushnumber(lua, value);
}

/// Of the first argument.
std::string message_at(lua_State* lua, std::string_view otherwise) {
  constexpr std::size_t longest = 300;
  if (lua_isnoneornil(lua, 1)) return std::string(otherwise);
  return lua_type(lua, 1) == LUA_TSTRING ? printable(text_at(lua, 1).substr(0, longest)) : value_text(lua, 1);
}

}  // namespace

void GameTable::open(lua_State* lua) {
  lua_newtable(lua);
  caches.take(lua);
  lua_newtable(lua);
  bodies_.open(lua);
  const auto name = [lua](const char* field) { lua_setfield(lua, -2, field); };
  lua_pushinteger(lua, board_.world().field().max.x);
  name("width");
  lua_pushinteger(lua, board_.world().field().max.y);
  name("height");
  push_rules(lua);
  name("rules");
  push_keys(lua);
  name("keys");
  push_member<&GameTable::overlap>(lua, this);
  name("overlap");
  push_member<&GameTable::push_out>(lua, this);
  name("push_out");
  push_member<&GameTable::near>(lua, this);
  name("near");
  push_member<&GameTable::move>(lua, this);
  name("move");
  push_member<&GameTable::take_note>(lua, this);
  name("note");
  push_member<&GameTable::fault>(lua, this);
  name("fault");
  push_member<&GameTable::cache>(lua, this);
  name("cache");
  push_member<&GameTable::win>(lua, this);
  name("win");
  push_member<&GameTable::lose>(lua, this);
  name("lose");
  make_overlay(lua);
  game.take(lua);
}

void GameTable::push_rules(lua_State* lua) {
  const Rules& rules = board_.world().rules();
  lua_newtable(lua);
  for (const Parameter& rule : parameters()) {
    const std::int64_t value = rule.get(rules);
    if (value == Parameter::absent) continue;
    push_text(lua, rule.key);
    if (rule.type == Parameter::Type::word) {
      push_text(lua, rule.text(value));
    } else if (rule.type == Parameter::Type::flag) {
      lua_pushboolean(lua, static_cast<int>(value));
    } else {
      push_whole_or_real(
          lua, static_cast<double>(value) / (rule.type == Parameter::Type::fine ? fine_pixel : 1), true);
    }
    lua_rawset(lua, -3);
  }
  for (const ScriptParameter& parameter : program_.parameters) {
    const Result<double> value = parameter.value_in(rules);
    if (!value) raise_error(lua, value.error().message);
    parameter.type == ScriptParameter::Type::flag
        ? lua_pushboolean(lua, *value != 0 ? 1 : 0)
        : push_whole_or_real(lua, *value, parameter.type == ScriptParameter::Type::whole);
    lua_setfield(lua, -2, parameter.name.c_str());
  }
  bodies_.make_named_view(lua, "game.rules");
}

void GameTable::push_keys(lua_State* lua) {
  lua_newtable(lua);
  bodies_.make_named_view(lua, "game.keys");
  lua_getmetatable(lua, -1);
  push_member<&GameTable::read_key>(lua, this);
  lua_setfield(lua, -2, "__index");
  push_member<&GameTable::all_keys>(lua, this);
  lua_setfield(lua, -2, "contents");
  lua_pop(lua, 1);
}

void GameTable::begin_tick(Keys keys, TickLog* log) {
  has_started_ = true;
  log_ = log;
  held_ = key_set_of(keys);
  asked_ = asked_since_held_ = 0;
  lost = false;
}

bool GameTable::is_held(std::size_t key) {
  const unsigned bit = 1U << key;
  if ((asked_ & bit) == 0) asked_since_held_ = (held_ & bit) != 0 ? 0 : asked_since_held_ | bit;
  asked_ |= bit;
  return (held_ & bit) != 0;
}

KeySets GameTable::other_keys() const {
  KeySets sets = 0;
  for (unsigned rest = asked_since_held_; rest != 0; rest &= rest - 1)
    sets |= only(held_ | (rest & ~(rest - 1)));
  return sets;
}

int GameTable::read_key(lua_State* lua) {
  const auto key = std::ranges::find(key_fields, lua_type(lua, 2) == LUA_TSTRING ? text_at(lua, 2) : "");
  if (key == key_fields.end()) return 0;
  lua_pushboolean(lua, is_held(static_cast<std::size_t>(key - key_fields.begin())) ? 1 : 0);
  return 1;
}

int GameTable::all_keys(lua_State* lua) {
  lua_newtable(lua);
  for (std::size_t key = 0; key < key_fields.size(); ++key) {
    lua_pushboolean(lua, is_held(key) ? 1 : 0);
    lua_setfield(lua, -2, key_fields[key].data());
  }
  return 1;
}

Figure GameTable::figure_at(lua_State* lua, int index, std::string_view function) {
  if (const BodyIndex body = BodyTables::body_at(lua, index); body != no_body) {
    tracer_.looked_at(lua, body);
    Figure figure = board_.figure(body);
    figure.gone = figure.gone || !is_shaped(board_.world().body(body).kind);
    if (!figure.is_upright_box()) Sandbox::of(lua).spend(lua, 200);
    return figure;
  }
  if (!lua_istable(lua, index))
    raise_error(lua, fmt::format("game.{}: found {}, expected a body or a table with x, y, w and h", function,
                                 lua_isnone(lua, index) ? "nothing" : value_text(lua, index)));
  const auto field = [&](const char* name) {
    lua_getfield(lua, index, name);
    return BodyTables::coordinate_at(lua, -1, [&] { return fmt::format("game.{}, {}", function, name); });
  };
  return {{field("x"), field("y")}, {field("w"), field("h")}};
}

void GameTable::report(EventKind kind, BodyIndex body, BodyIndex other, const std::string* text) {
  constexpr std::size_t most_events = 10'000;
  if (log_ == nullptr ||
      (log_->events.size() >= most_events && (!is_fault(kind) || is_fault(log_->events.back().kind))))
    return;
  Event& event = log_->add_event(kind, body, other);
  const Rect where = board_.figure(body).bounds();
  if (is_fault(kind)) event.where = {to_pixel(where.min), to_pixel(where.max)};
  event.text = text;
}

int GameTable::overlap(lua_State* lua) {
  lua_settop(lua, 2);
  const Figure a = figure_at(lua, 1, "overlap");
  const Figure b = figure_at(lua, 2, "overlap");
  const bool overlaps = !a.gone && !b.gone && a.bounds().meets(b.bounds()) && depth_of(a, b) > 0;
  const BodyIndex first = BodyTables::body_at(lua, 1);
  const BodyIndex second = BodyTables::body_at(lua, 2);
  tracer_.tell(lua, [&] {
    return fmt::format("{} and {} {}", value_text(lua, 1, 0), value_text(lua, 2, 0),
                       overlaps ? "overlap" : "do not overlap");
  });
  if (overlaps && first != no_body && second != no_body && first != second)
    report(EventKind::contact, first, second);
  lua_pushboolean(lua, overlaps ? 1 : 0);
  return 1;
}

int GameTable::push_out(lua_State* lua) {
  lua_settop(lua, 2);
  const Figure a = figure_at(lua, 1, "push_out");
  const Figure b = figure_at(lua, 2, "push_out");
  Point way;
  if (!a.gone && !b.gone && a.bounds().meets(b.bounds()) && depth_of(a, b) > 0) {
    Sandbox::of(lua).spend(lua, 50);
    way = PairView(a, b).push_out.value_or(Point{}) + Point{};
  }
  tracer_.tell(lua, [&] {
    return fmt::format("the way for {} out of {} is ({}, {})", value_text(lua, 1, 0), value_text(lua, 2, 0),
                       real_text(way.x), real_text(way.y));
  });
  lua_pushnumber(lua, way.x);
  lua_pushnumber(lua, way.y);
  return 2;
}

int GameTable::near(lua_State* lua) {
  const auto part = [lua](int index) {
    return BodyTables::coordinate_at(lua, index,
                                     [index] { return fmt::format("game.near, {}", " xywh"[index]); });
  };
  const Point corner{part(1), part(2)};
  const std::span<const BodyIndex> found = board_.near(between(corner, corner + Point{part(3), part(4)}));
  Sandbox::of(lua).spend(lua, 4 * std::ssize(found));
  tracer_.tell(lua, [&] {
    std::vector<std::string_view> names;
    for (const BodyIndex body : found.first(found.size() > 6 ? 0 : found.size()))
      names.emplace_back(board_.world().body(body).name);
    return "near: " + (names.empty() ? counted(found.size(), "body", "bodies") : listed(names, "and"));
  });
  lua_createtable(lua, static_cast<int>(found.size()), 0);
  lua_Integer count = 0;
  for (const BodyIndex body : found) {
    bodies_.push(lua, body);
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

int GameTable::move(lua_State* lua) {
  lua_settop(lua, 3);
  const BodyIndex body = BodyTables::body_at(lua, 1);
  if (body == no_body)
    raise_error(lua, fmt::format("game.move: found {}, expected a body", value_text(lua, 1)));
  const Point by{BodyTables::coordinate_at(lua, 2, [] { return "game.move, dx"; }),
                 BodyTables::coordinate_at(lua, 3, [] { return "game.move, dy"; })};
  tracer_.looked_at(lua, body);
  for (const Axis axis : both_axes) {
    const Board::Halt halt = board_.sweep(body, axis, by[axis]);
    Sandbox::of(lua).spend(lua, 10 + board_.take_work());
    lua_pushnumber(lua, halt.position);
    Figure figure = board_.figure(body);
    figure.position[axis] = BodyTables::coordinate_at(lua, -1, [] { return "game.move, the new position"; });
    lua_pop(lua, 1);
    if (figure != board_.figure(body)) bodies_.put(lua, body, figure);
    bodies_.push_any(lua, halt.solid);
    if (halt.solid == no_body) continue;
    tracer_.looked_at(lua, halt.solid);
    tracer_.tell(lua, [&] {
      return fmt::format("{} stops it on {}", board_.world().body(halt.solid).name,
                         axis == Axis::x ? 'X' : 'Y');
    });
    report(EventKind::contact, body, halt.solid);
    report(EventKind::blocked, body, halt.solid);
  }
  return 2;
}

void GameTable::note(lua_State* lua, std::string_view text) {
  if (log_ == nullptr) return;
  tracer_.tell(lua, [&] { return printable(text.substr(0, 300)); });
  report(EventKind::note, board_.world().player(), no_body,
         log_->keeps_phases ? program_.pooled(printable(text.substr(0, 300))) : nullptr);
}

int GameTable::take_note(lua_State* lua) {
  note(lua, lua_type(lua, 1) == LUA_TSTRING ? std::string(text_at(lua, 1).substr(0, 300))
                                            : message_at(lua, "a note"));
  return 0;
}

int GameTable::fault(lua_State* lua) {
  const std::string text = message_at(lua, "the script reports a fault");
  if (!has_started_) raise_error(lua, "a fault while starting: " + text);
  Sandbox::of(lua).spend(lua, 50);
  tracer_.tell(lua, [&] { return "fault: " + text; });
  if (log_ != nullptr) report(EventKind::script, board_.world().player(), no_body, program_.pooled(text));
  return 0;
}

int GameTable::cache(lua_State* lua) {
  if (has_started_) raise_error(lua, "game.cache can only be called while starting, as in `start(game)`");
  if (!lua_istable(lua, 1) || tag_of(lua, 1)->role != ObjectTag::Role::plain)
    raise_error(lua, fmt::format("game.cache: found {}, expected a table of your own",
                                 lua_isnone(lua, 1) ? "nothing" : value_text(lua, 1, 0)));
  lua_settop(lua, 1);
  caches.push(lua);
  lua_pushvalue(lua, 1);
  lua_pushboolean(lua, 1);
  lua_rawset(lua, 2);
  lua_pop(lua, 1);
  return 1;
}

int GameTable::win(lua_State* lua) {
  tracer_.tell(lua, [] { return "the script declares a win"; });
  won = true;
  return 0;
}

int GameTable::lose(lua_State* lua) {
  tracer_.tell(lua, [] { return "the script declares a loss"; });
  if (!std::exchange(lost, true))
    report(EventKind::loss, board_.world().player(), no_body, program_.pooled("the script declares a loss"));
  return 0;
}

}  // namespace shadowbox
