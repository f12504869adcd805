// `check` or `solve` for each value of one or two settings.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/search/proofs.hpp"
#include "core/search/requirements.hpp"

namespace shadowbox {

/// A setting's key, as `--set` takes it, and the values to try.
struct Variation {
  std::string key;
  std::vector<std::string> values;

  bool operator==(const Variation&) const = default;
};

/// Reads `step=1..40`, `gravity=0.25..1:0.25` or `model=classic,swept`.
Result<Variation> parse_variation(std::string_view text);

enum class Soundness : std::uint8_t { pending, safe, winnable, faulty, unwinnable, unknown, holds, fails };
inline constexpr std::array<std::string_view, 8> soundness_names{
    "pending", "safe", "winnable", "faulty", "unwinnable", "unknown", "holds", "fails"};
constexpr std::string_view name_of(Soundness soundness) {
  return soundness_names[static_cast<std::size_t>(soundness)];
}
/// One letter, for a map.
constexpr std::string_view symbol_of(Soundness soundness) {
  return std::string_view(" SWF-?+x").substr(static_cast<std::size_t>(soundness), 1);
}

struct SweepCell {
  Soundness soundness = Soundness::pending;
  /// The fault if it is faulty, and the win if it is winnable.
  std::optional<Example> example;
  std::size_t states = 0;
  std::size_t depth = 0;
  /// For a sweep with requirements: what fails or is not known.
  std::string cause;
  std::optional<DeadEnd> dead_end;
  /// As `Findings::caches`.
  std::string caches;
};

/// The cells run through the first variation's values, and then through the second's.
struct ParameterSweep {
  /// Looks for a win in each cell rather than for faults.
  bool solves = false;
  std::vector<Variation> variations;
  std::vector<SweepCell> cells;
  /// With any, a cell that has no fault `holds` or `fails`.
  Requirements required;
  /// What an importer guessed of the scene, which the table then names in a last column.
  std::vector<std::string> guessed;

  std::size_t columns() const { return variations[0].values.size(); }
  std::vector<Soundness> possible_answers() const {
    if (!required.empty()) return {Soundness::holds, Soundness::fails, Soundness::faulty, Soundness::unknown};
    return {Soundness::safe, Soundness::winnable, Soundness::faulty, Soundness::unwinnable,
            Soundness::unknown};
  }
  /// A cell's value of each variation.
  std::vector<std::string> values(std::size_t cell) const;
  /// The same as `KEY=VALUE`.
  std::vector<std::string> settings(std::size_t cell) const;
  /// "tunnel in 9 ticks", "none of 1,190 states has a fault".
  std::string reason(std::size_t cell) const;
  /// The settings, the result and the reason.
  std::string description(std::size_t cell) const;
  std::string csv() const;
};

/// A cell's limit unless another is asked for, which keeps it to a second or two.
inline constexpr std::size_t states_for_a_cell = 5'000'000;

/// Reads one or two variations, and leaves every cell pending.
Result<ParameterSweep> parse_sweep(const std::vector<std::string>& texts, bool solves, Requirements required);
/// The same, but it refuses any value that the scene cannot take.
Result<ParameterSweep> plan_sweep(const Scene& scene, const std::vector<std::string>& texts, bool solves,
                                  Requirements required = {});

/// The budget is for this one cell. An interrupted one stays pending.
SweepCell try_cell(const Scene& scene, const ParameterSweep& sweep, std::size_t cell, const Budget& budget);

}  // namespace shadowbox
