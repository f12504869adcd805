#pragma once

// The words for what happened, shared by the window and the command line.

#include <string>

#include "core/run/run.hpp"

namespace shadowbox {

/// As in `run --explain --json`: "input", "back_off".
std::string_view name_of(PhaseKind kind);
std::optional<PhaseKind> find_phase_kind(std::string_view name);
std::string_view name_of(EventKind kind);

/// "X", "Y" or "(3, -4)".
std::string axis_name(Vec2 axis);
/// "Up and Right", or "no key".
std::string key_names(Keys keys);

/// "Project on X".
std::string phase_title(const Phase& phase);
/// "player x 130 → 140".
std::string phase_text(const Phase& phase, const TickRecord& record);
/// "player passed through ball".
std::string event_text(const Event& event, const Scene& scene);

enum class Verdict : std::uint8_t { overlapping, touching, separated };

struct PairVerdict {
  Verdict verdict = Verdict::separated;
  /// "Separated on X by 10 px".
  std::string text;
};

PairVerdict judge(const Placed& a, const Placed& b);
/// A shadow's end: whole, or else to two decimals.
std::string end_text(double end);
/// "160 > 150 and 140 < 166: 10 px shared".
std::string projection_text(const Projection& projection);
/// "(-26, 0)".
std::string push_out_text(const PushOut& push_out);

}  // namespace shadowbox
