#pragma once

// The one declaration of each rule. The panel, `--set`, validation and the scene file all read it.

#include <shadowbox/scene.hpp>

#include <span>
#include <string>
#include <string_view>

namespace shadowbox {

struct Parameter {
  /// How the 32-bit value is meant: a Model, a Speed, a count, 0 or 1, or a count where -1 is no limit.
  enum class Type : std::uint8_t { model, speed, whole, flag, limit };

  std::string_view key;
  std::string_view label;
  std::string_view unit;
  std::string_view help;
  Type type = Type::whole;
  std::int32_t min = 0;
  std::int32_t max = 0;
  /// The top of the range that is worth a slider.
  std::int32_t usual_max = 0;
  /// The models that read it, a bit each.
  unsigned models = 0;
  std::int32_t (*get)(const Rules&) = nullptr;
  void (*set)(Rules&, std::int32_t) = nullptr;
  bool affects_tick = true;

  bool applies_to(Model model) const { return (models >> static_cast<unsigned>(model) & 1U) != 0; }
  Result<std::int32_t> parse(std::string_view text) const;
  /// The inverse of `parse`.
  std::string text(std::int32_t value) const;
};

/// In the order of the panel and of a saved file.
std::span<const Parameter> parameters();
/// Null when there is none.
const Parameter* find_parameter(std::string_view key);

/// Checks every range, and the limits that tie one rule to another. The error starts with the rule's key.
Result<void> validate(const Rules& rules);

}  // namespace shadowbox
