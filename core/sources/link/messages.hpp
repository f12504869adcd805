// What a linked game and we say to each other. docs/link-protocol.md has the protocol.
#pragma once

#include <map>
#include <span>

#include "core/scene/script_code.hpp"
#include "core/sim/keys.hpp"

namespace shadowbox {

using ParameterValues = std::map<std::string, double>;

/// What a game says of itself as it connects.
struct Greeting {
  Keys keys;
  std::int32_t tick_rate = 60;
  std::optional<Vec2> field;
  /// How far its engine lets solids sink into each other, in pixels.
  std::optional<double> tolerance;
  std::vector<std::string> levels;
  std::vector<ScriptParameter> parameters;
  bool saves = false;

  /// Null if it has none of that name.
  const ScriptParameter* parameter(std::string_view name) const;
};

/// Whether the line is a JSON object with this token.
bool has_token(const std::string& line, std::string_view token);
/// An error starts with the key.
Result<Greeting> parse_greeting(const std::string& line);

// Each of these is a line, with its end. Values that the game has no parameter for are left out.
/// A parameter with no value gets its default.
std::string start_message(const Greeting& game, const std::optional<std::string>& level,
                          const ParameterValues& values);
std::string set_message(const Greeting& game, const ParameterValues& values);
std::string play_message(std::span<const Keys> keys);
/// The verb is `save`, `load` or `forget`.
std::string slot_message(std::string_view verb, std::size_t slot);

}  // namespace shadowbox
