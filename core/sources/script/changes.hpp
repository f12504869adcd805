#pragma once

#include "core/sources/script/fixtures.hpp"
#include "core/sources/script/lua/tables.hpp"

namespace shadowbox {

/// How the fixtures differ from what they were when the script had started. A few small tables, the
/// metatables and the upvalues are compared after every tick. Every other table is guarded, and costs nothing
/// until it is written to.
class Changes {
 public:
  explicit Changes(const Fixtures& fixtures) : fixtures_(fixtures) {}

  void begin(lua_State* lua);

  /// Works out the two lists below, which are in rising order.
  void find(lua_State* lua);
  /// By a fixture's number.
  const std::vector<std::uint32_t>& tables() const { return changed_tables_; }
  /// By their place in `Fixtures::variables`.
  const std::vector<std::uint32_t>& variables() const { return changed_variables_; }

  /// Pushes each key of a table that has changed and its value, which may be nil, and lists the keys in their
  /// order.
  void push_fields(lua_State* lua, std::uint32_t number, std::vector<TableKey>& keys) const;
  /// Pushes nil for none.
  void push_metatable(lua_State* lua, std::uint32_t table) const;
  void push_variable(lua_State* lua, std::uint32_t number) const;

  /// Puts back all that `find` last found.
  void undo(lua_State* lua);
  // Each of these three takes its values off the stack.
  void set_field(lua_State* lua, std::uint32_t number);
  void set_metatable(lua_State* lua, std::uint32_t number);
  void set_variable(lua_State* lua, std::uint32_t number);

 private:
  struct Table {
    /// Has what it had at the start. For a guarded one, only under the keys that have been written, and with
    /// itself in place of nil.
    Anchor first;
    bool has_first = false;
    std::size_t first_count = 0;
    Anchor first_metatable;
    const void* first_metatable_address = nullptr;
    bool is_guarded = false;
    /// It is in `written_`.
    bool is_written = false;
    /// It counts as having started empty, so that a state has all of it.
    bool is_whole = false;
  };

  /// Of a guarded table, the hidden one.
  int push_store(lua_State* lua, std::uint32_t table) const;
  bool has_first_metatable(lua_State* lua, int store, const Table& table) const;
  bool is_unchanged(lua_State* lua, std::uint32_t number);
  void compare_from_now(lua_State* lua, std::uint32_t number);
  /// Pushes the `first` of a guarded table that is about to change.
  int note_writing(lua_State* lua, std::uint32_t number);
  // What the guard calls.
  int write(lua_State* lua);
  int write_metatable(lua_State* lua);

  const Fixtures& fixtures_;
  /// By a fixture's number.
  std::vector<Table> tables_;
  std::vector<std::uint32_t> compared_;
  std::vector<std::uint32_t> written_;
  /// A list of the variables' values at the start.
  Anchor first_values_;
  std::vector<std::uint32_t> changed_tables_;
  std::vector<std::uint32_t> changed_variables_;
};

}  // namespace shadowbox
