#pragma once

// The one declaration of each rule. The panel, `--set`, validation and the scene file all read it.

#include <shadowbox/scene.hpp>

#include <span>
#include <string>
#include <string_view>
#include "core/scene/speeds.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

struct Parameter {
  /// How the value is meant: a place among `words`, ten-thousandths, a count, or 0 or 1.
  enum class Type : std::uint8_t { word, fine, whole, flag };
  /// The headings of the panel.
  enum class Group : std::uint8_t { main, run, jump, assists, walls, ball, level };
  /// The value of a rule that is not given.
  static constexpr std::int64_t absent = -1;

  struct Access {
    std::int64_t (*get)(const Rules&) = nullptr;
    void (*set)(Rules&, std::int64_t) = nullptr;
  };

  std::string_view key;
  std::string_view label;
  std::string_view help;
  Access access;
  Group group = Group::main;
  /// The models that read it, a bit each.
  unsigned models = 0;
  Type type = Type::fine;
  std::string_view unit = "px/tick";
  std::int64_t min = 0;
  std::int64_t max = max_nudged_speed;
  /// The top of the range that is worth a slider.
  std::int64_t usual_max = 0;
  /// What it comes to when it is absent, as in "no limit". Empty if it cannot be.
  std::string_view when_absent;
  Words words;
  bool affects_tick = true;
  /// The version of the file format that brought it.
  int format = 2;

  std::int64_t get(const Rules& rules) const { return access.get(rules); }
  void set(Rules& rules, std::int64_t value) const { access.set(rules, value); }
  bool is_default(const Rules& rules) const;
  bool applies_to(Model model) const { return (models >> static_cast<unsigned>(model) & 1U) != 0; }
  Result<std::int64_t> parse(std::string_view text) const;
  /// The inverse of `parse`.
  std::string text(std::int64_t value) const;
};

/// In the order of a saved file, and of each group of the panel.
std::span<const Parameter> parameters();
/// Null when there is none.
const Parameter* find_parameter(std::string_view key);

/// Checks every range, and the limits that tie one rule to another. The error starts with the rule's key.
Result<void> validate(const Rules& rules);

}  // namespace shadowbox
