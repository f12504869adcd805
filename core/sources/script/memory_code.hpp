// How `ScriptState::memory` is laid out.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shadowbox {

/// The bytes begin with whether a win was declared and the generator's state. Then come sections, each a
/// mark, a hash and a name, and then either one value, or keys and values in turn up to an `end`, after which
/// comes the metatable. Equal states have equal bytes. A state that could not be saved has one section
/// instead, as history.hpp says.
enum class MemoryMark : char {
  nil,
  no,
  yes,
  whole,
  real,
  text,
  /// By name.
  body,
  /// By hash.
  fixture,
  /// A table or a function that a tick made, and one that has come before, by number. A function has the hash
  /// of its code, and then upvalues up to an `end`.
  table,
  function,
  again,
  /// Goes before a table or a function that `tostring` has given a number.
  label,
  end,
  /// An upvalue is a value, or one of these two: a fixture's by hash, or one of a function that has come
  /// before.
  fixture_upvalue,
  earlier_upvalue,
  // Sections: a fixture's changed fields, a body's extras, and a variable's value.
  fields,
  extras,
  variable,
  history,
};

inline constexpr std::size_t memory_header = 9;
/// A table with no fields and no metatable.
inline constexpr std::string_view no_fields{"\x0c\x00", 2};
static_assert(no_fields[0] == static_cast<char>(MemoryMark::end));

template <class Value>
void put_bytes(std::string& bytes, Value value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
}
inline void put_text(std::string& bytes, std::string_view text) {
  put_bytes(bytes, static_cast<std::uint32_t>(text.size()));
  bytes += text;
}

/// Reads only what was written in this process.
struct MemoryReader {
  std::string_view rest;

  template <class Value>
  Value take() {
    Value value;
    std::memcpy(&value, take_bytes(sizeof(value)).data(), sizeof(value));
    return value;
  }
  std::string_view take_text() { return take_bytes(take<std::uint32_t>()); }
  std::string_view take_bytes(std::size_t count) {
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }
  /// Takes the mark if it is next.
  bool takes(MemoryMark mark) { return rest[0] == static_cast<char>(mark) && !take_bytes(1).empty(); }
};

struct MemorySection {
  /// Of its table or variable: "memory", "hero.speed", "vx". It is empty for the globals.
  std::string_view name;
  /// All of it.
  std::string_view bytes;
};

struct MemoryNumber {
  /// "memory.kicks", "hero.vy".
  std::string path;
  double value = 0;
};

struct MemoryContents {
  std::vector<MemorySection> sections;
  /// The numbers and booleans, down to a few tables deep. The generator's state is `math.random`.
  std::vector<MemoryNumber> numbers;
};

/// A state that could not be saved has none.
MemoryContents contents_of(std::string_view memory);

/// FNV-1a, going on from a hash.
std::uint64_t hash_text(std::string_view text, std::uint64_t hash = 0xCBF29CE484222325U);

/// "world" and "rects" make "world.rects".
std::string joined_path(const std::string& path, const std::string& name);

}  // namespace shadowbox
