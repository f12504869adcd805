#pragma once

// The words for what happened, shared by the window and the command line.

#include <string>

#include "core/run/pair_words.hpp"
#include "core/run/run.hpp"

namespace shadowbox {

/// As in `run --explain --json`: "input", "back_off".
std::string_view name_of(PhaseKind kind);
std::optional<PhaseKind> find_phase_kind(std::string_view name);
std::string_view name_of(EventKind kind);

/// "escape,teleport".
Result<EventMask> parse_fault_kinds(std::string_view list);
std::vector<std::string_view> names_in(EventMask kinds);

/// "Up and Right", or "no key".
std::string key_names(Keys keys);

/// "Project on X".
std::string phase_title(const Phase& phase);
/// "player x 130 → 140".
std::string phase_text(const Phase& phase, const TickRecord& record);
/// "player passed through ball".
std::string event_text(const Event& event, const Scene& scene);

/// What is wrong when a script's caches turn out to matter.
std::string false_cache_text(std::string_view caches);

}  // namespace shadowbox
