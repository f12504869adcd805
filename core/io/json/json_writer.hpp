#pragma once

// Builds JSON as text, since the layout of a saved file is part of its format.

#include <shadowbox/scene.hpp>

#include <string>
#include <string_view>

#include "core/io/json/json.hpp"

namespace shadowbox {

enum class Spacing : std::uint8_t {
  /// {"a":[1,2]}
  tight,
  /// {"a": [1, 2]}
  spaced,
};

std::string json_string(std::string_view text);
std::string json_pair(Vec2 pair, Spacing spacing = Spacing::spaced);
inline std::string json_flag(bool flag) { return flag ? "true" : "false"; }
std::string json_text(const Json& value);

/// An array or an object, filled with values that are already JSON.
class JsonList {
 public:
  static JsonList array(Spacing spacing = Spacing::spaced) { return {"[]", spacing}; }
  static JsonList object(Spacing spacing = Spacing::spaced) { return {"{}", spacing}; }
  /// Puts each value on a line of its own, for a list that is this many levels deep.
  JsonList on_lines(std::size_t depth) &&;

  JsonList& add(std::string_view json);
  JsonList& add(std::string_view key, std::string_view json);
  JsonList& add(const UnknownKeys& keys);

  bool empty() const { return content_.empty(); }
  std::string text() const;

 private:
  JsonList(std::string_view brackets, Spacing spacing) : brackets_(brackets), spacing_(spacing) {}

  std::string_view brackets_;
  Spacing spacing_;
  std::string line_break_;
  std::string content_;
};

}  // namespace shadowbox
