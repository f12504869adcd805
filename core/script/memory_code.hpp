// How `State::memory` is laid out.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shadowbox {

/// The bytes begin with whether a win was declared and the generator's state. Then come sections, each a
/// mark, whose it is, and keys and values in turn up to an `end`, after which comes the metatable. Equal
/// states have equal bytes.
enum class MemoryMark : char {
  nil,
  no,
  yes,
  whole,
  real,
  text,
  /// By name.
  body,
  /// By hash: something that the script made before its first tick, and also holds outside its state.
  fixture,
  /// A new table, and one that has come before, by number.
  table,
  again,
  end,
  // Sections: the fields of `game`, a fixture's, and a body's extras.
  game,
  shared,
  extras,
};

inline constexpr std::size_t memory_header = 9;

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

struct MemoryNumber {
  /// Empty for `game`.
  std::string_view body;
  /// "memory.kicks", "vy".
  std::string path;
  double value = 0;
};

/// The numbers and booleans in a state, down to a few tables deep. The generator's state is `math.random`.
std::vector<MemoryNumber> numbers_in(std::string_view memory);

/// "world" and "rects" make "world.rects".
std::string joined_path(const std::string& path, const std::string& name);

}  // namespace shadowbox
