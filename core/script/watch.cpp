#include "core/script/watch.hpp"

#include <algorithm>
#include <bit>

#include <iterator>
#include "core/script/lua/tables.hpp"
#include "core/script/memory_code.hpp"

namespace shadowbox {
namespace {

/// How many fields of tables are compared after every tick, besides the globals and the upvalues.
constexpr std::size_t closely_watched = 256;
constexpr int whole_number = LUA_NUMTYPES;

bool is_scalar(int type) {
  return type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == whole_number || type == LUA_TSTRING;
}

}  // namespace

Watch::Print Watch::print_of(lua_State* lua, int value) {
  const int type = lua_type(lua, value);
  if (type == LUA_TBOOLEAN) return {type, static_cast<std::uint64_t>(lua_toboolean(lua, value))};
  if (type != LUA_TNUMBER) return {type, reinterpret_cast<std::uintptr_t>(lua_topointer(lua, value))};
  if (lua_isinteger(lua, value) != 0)
    return {whole_number, static_cast<std::uint64_t>(lua_tointeger(lua, value))};
  return {type, std::bit_cast<std::uint64_t>(lua_tonumber(lua, value))};
}

template <class Visit>
void Watch::each_entry(lua_State* lua, Visit&& visit) {
  const int object = lua_gettop(lua);
  bool goes_on = true;
  if (lua_istable(lua, object)) {
    for (lua_pushnil(lua); goes_on && lua_next(lua, object) != 0; lua_pop(lua, 1))
      goes_on = visit(Entry{print_of(lua, -2), print_of(lua, -1)},
                      [lua] { return key_name(lua, lua_gettop(lua) - 1); });
    if (goes_on && lua_getmetatable(lua, object) != 0)
      visit(Entry{{}, print_of(lua, -1)}, [] { return std::string("(metatable)"); });
  } else if (const ObjectTag* tag = tag_of(lua, object);
             lua_isfunction(lua, object) && tag != nullptr && !Sandbox::of(lua).is_builtin(*tag)) {
    for (int upvalue = 1; const char* name = goes_on ? lua_getupvalue(lua, object, upvalue) : nullptr;
         ++upvalue) {
      goes_on = visit(Entry{{whole_number, static_cast<std::uint64_t>(upvalue)}, print_of(lua, -1)},
                      [name] { return std::string(name); });
      lua_pop(lua, 1);
    }
  }
  lua_settop(lua, object);
}

std::string Watch::index_path(std::uint32_t number) const {
  while (holdings_[number].parent != Holdings::root && !holdings_[number].is_upvalue &&
         !holdings_[holdings_[number].parent].is_variable)
    number = holdings_[number].parent;
  return holdings_.path(number);
}

void Watch::flag(const std::string*& slot, const std::string& path) {
  if (slot == nullptr || (&slot == &kept_.index && std::exchange(only_suspects_, false)))
    slot = program_.pooled(path);
}

void Watch::begin(lua_State* lua, const Anchor& roots) {
  roots_ = roots;
  remember(lua);
}

void Watch::remember(lua_State* lua) {
  const int top = lua_gettop(lua);
  holdings_.find(lua, roots_.push(lua));
  const int list = holdings_.push_list(lua);
  entries_.assign(holdings_.size(), {});
  close_.clear();
  distant_.clear();
  std::size_t fields = 0;
  for (std::uint32_t number = 0; number < holdings_.size(); ++number) {
    const int type = lua_rawgeti(lua, list, number + 1);
    if (type == LUA_TTHREAD)
      flag(kept_.unsaved,
           "a coroutine of " +
               holdings_.path(holdings_[number].is_upvalue ? holdings_[number].parent : number));
    each_entry(lua, [&](const Entry& entry, const auto&) {
      entries_[number].push_back(entry);
      return true;
    });
    lua_pop(lua, 1);
    // Once there is known to be an index, the inside of one has nothing more to tell.
    if (type != LUA_TTABLE ? entries_[number].empty()
                           : !holdings_[number].is_variable && kept_.index != nullptr && !only_suspects_)
      continue;
    const bool is_close = type != LUA_TTABLE || holdings_[number].parent == Holdings::root ||
                          fields + entries_[number].size() < closely_watched;
    if (is_close && type == LUA_TTABLE) fields += entries_[number].size() + 1;
    (is_close ? close_ : distant_).push_back(number);
  }
  if (!distant_.empty() && kept_.index == nullptr) {
    flag(kept_.index, index_path(distant_[0]));
    only_suspects_ = true;
  }
  lua_settop(lua, top);
}

/// This runs after every tick, so it asks Lua as little as it can. It leaves the stack untidy.
bool Watch::is_unchanged(lua_State* lua, int type, std::uint32_t number) const {
  const std::vector<Entry>& old = entries_[number];
  auto known = old.begin();
  const auto is_same = [lua](const Print& print, int slot) {
    // Equal addresses are one object or string, whatever its type.
    return print.type > LUA_TNUMBER && print.type != whole_number
               ? print.bits == reinterpret_cast<std::uintptr_t>(lua_topointer(lua, slot))
               : print == print_of(lua, slot);
  };
  if (type != LUA_TTABLE) {
    for (int upvalue = 1; known != old.end(); ++upvalue, ++known) {
      lua_getupvalue(lua, -1, upvalue);
      if (!is_same(known->value, -1)) return false;
      lua_pop(lua, 1);
    }
    return true;
  }
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1), ++known) {
    if (known == old.end() || !is_same(known->key, -2) || !is_same(known->value, -1)) return false;
  }
  if (lua_getmetatable(lua, -1) == 0) return known == old.end();
  return old.end() - known == 1 && is_same(known->value, -1);
}

/// A variable that has a new number, string or boolean is state. So is a global or an upvalue that gains or
/// loses one. So is a field that the source names. A table that only gains or loses other entries may be a
/// cache.
void Watch::judge_change(lua_State* lua, std::uint32_t number) {
  const bool is_function = !lua_istable(lua, -1);
  const std::string path = is_function ? "" : holdings_.path(number);
  std::vector<Entry> old = std::exchange(entries_[number], {});
  std::ranges::sort(old);
  // The least name is told, since the order of the entries differs from process to process.
  std::array<std::optional<std::string>, 2> names;
  std::size_t still_there = 0;
  each_entry(lua, [&](const Entry& entry, const auto& name) {
    entries_[number].push_back(entry);
    const auto found = std::ranges::lower_bound(old, entry.key, {}, &Entry::key);
    const Print was = found != old.end() && found->key == entry.key ? found->value : Print{};
    still_there += found != old.end() && found->key == entry.key ? 1U : 0U;
    if (was == entry.value) return true;
    const bool is_state =
        entry.value.type == LUA_TTHREAD ||
        (path.empty() ? is_scalar(was.type) || is_scalar(entry.value.type)
                      : holdings_[number].is_variable && is_scalar(entry.key.type) &&
                            (is_scalar(was.type) ||
                             (is_scalar(entry.value.type) && entry.key.type == LUA_TSTRING &&
                              entries_[number].size() <= closely_watched && program_.mentions(name()))));
    std::optional<std::string>& least = names[is_state ? 0 : 1];
    least = std::min(least.value_or(name()), name());
    return true;
  });
  Sandbox::of(lua).spend(lua, std::ssize(old));
  if (names[0]) flag(kept_.unsaved, joined_path(path, *names[0]));
  if (names[1] || still_there < old.size())
    flag(kept_.index, path.empty() ? names[1].value_or("a global") : index_path(number));
}

void Watch::look(lua_State* lua) {
  constexpr int most_renewals = 8;
  constexpr std::int64_t fields_in_turn = 16;
  if (kept_.unsaved != nullptr) return;
  const int list = holdings_.push_list(lua);
  bool changed = false;
  bool has_grown = false;
  const auto compare = [&](std::uint32_t number) {
    if (!is_unchanged(lua, lua_rawgeti(lua, list, number + 1), number)) {
      lua_settop(lua, list + 1);
      judge_change(lua, number);
      changed = true;
      has_grown = has_grown || entries_[number].size() > closely_watched;
    }
    lua_settop(lua, list);
  };
  for (const std::uint32_t number : close_) compare(number);
  for (credit_ += distant_.empty() ? 0 : fields_in_turn; credit_ > 0 && !distant_.empty();) {
    const std::uint32_t number = distant_[turn_++ % distant_.size()];
    compare(number);
    credit_ -= std::ssize(entries_[number]) + 1;
  }
  lua_pop(lua, 1);
  if (has_grown) {
    const auto is_large = [this](std::uint32_t number) {
      return holdings_[number].parent != Holdings::root && entries_[number].size() > closely_watched;
    };
    std::ranges::copy_if(close_, std::back_inserter(distant_), is_large);
    std::erase_if(close_, is_large);
  }
  // What has been added may hold variables too.
  if (changed && kept_.unsaved == nullptr && renewals_ < most_renewals) {
    ++renewals_;
    remember(lua);
  }
}

std::map<std::string, std::uint64_t> Watch::weigh(lua_State* lua) {
  const int top = lua_gettop(lua);
  weighed_.find(lua, roots_.push(lua));
  const int list = weighed_.push_list(lua);
  std::map<std::string, std::uint64_t> weights;
  std::vector<std::uint64_t*> totals;
  for (std::uint32_t number = 0; number < weighed_.size(); ++number) {
    // What is deep inside a variable is counted with it.
    const std::uint32_t parent = weighed_[number].parent;
    const bool is_named =
        parent == Holdings::root || weighed_[number].is_upvalue || weighed_[parent].parent == Holdings::root;
    std::uint64_t& total = *totals.emplace_back(is_named ? &weights[weighed_.path(number)] : totals[parent]);
    const auto weight = [lua](const Print& print, int slot) {
      return print.type == LUA_TSTRING
                 ? hash_text(text_at(lua, slot).substr(0, 256), lua_rawlen(lua, slot))
                 : (is_scalar(print.type) ? print.bits : 0) * 31 + static_cast<std::uint64_t>(print.type);
    };
    lua_rawgeti(lua, list, number + 1);
    each_entry(lua, [&](const Entry& entry, const auto&) {
      const std::uint64_t both =
          (weight(entry.key, -2) * 0x9E3779B97F4A7C15U ^ weight(entry.value, -1)) * 0xBF58476D1CE4E5B9U;
      total += (both ^ both >> 32U) + 1;
      return true;
    });
    lua_pop(lua, 1);
  }
  lua_settop(lua, top);
  return weights;
}

}  // namespace shadowbox
