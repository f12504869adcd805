#pragma once

#include "core/script/holdings.hpp"
#include "core/script/program.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

/// Notices when a tick changes anything that is not in the state.
class Watch {
 public:
  explicit Watch(const Program& program) : program_(program) {}

  /// Remembers all that these lead to, a table of values by name, as it now is.
  void begin(lua_State* lua, const Anchor& roots);
  /// After a tick.
  void look(lua_State* lua);
  const Kept& kept() const { return kept_; }

  /// A hash of all the numbers, strings and booleans that the script now keeps, by the path of each table or
  /// function that has them.
  std::map<std::string, std::uint64_t> weigh(lua_State* lua);

 private:
  /// Tells two values apart without keeping them.
  struct Print {
    int type = LUA_TNIL;
    std::uint64_t bits = 0;

    auto operator<=>(const Print&) const = default;  // NOLINT(modernize-use-nullptr): its 0 is no pointer
  };
  struct Entry {
    Print key;
    Print value;

    auto operator<=>(const Entry&) const = default;  // NOLINT(modernize-use-nullptr): its 0 is no pointer
  };

  static Print print_of(lua_State* lua, int value);
  /// Calls `visit(entry, name)` for each field or upvalue of the value at the top, until it returns false.
  template <class Visit>
  static void each_entry(lua_State* lua, Visit&& visit);
  void remember(lua_State* lua);
  bool is_unchanged(lua_State* lua, int type, std::uint32_t number) const;
  void judge_change(lua_State* lua, std::uint32_t number);
  /// The variable that a part of an index belongs to.
  std::string index_path(std::uint32_t number) const;
  void flag(const std::string*& slot, const std::string& path);

  const Program& program_;
  Anchor roots_;
  Holdings holdings_;
  Holdings weighed_;
  std::vector<std::vector<Entry>> entries_;
  /// Those that are looked at after every tick, and those that take turns.
  std::vector<std::uint32_t> close_;
  std::vector<std::uint32_t> distant_;
  std::size_t turn_ = 0;
  std::int64_t credit_ = 0;
  int renewals_ = 0;
  /// It names what is too large to watch, until something is seen to change.
  bool only_suspects_ = false;
  Kept kept_;
};

}  // namespace shadowbox
