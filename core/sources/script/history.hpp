// The memory of a script whose state cannot be saved, as when a coroutine is under way. It holds the last
// state that could be, and the ticks since, so that a new machine can get there by playing them again.
#pragma once

#include <functional>
#include "core/run/phase_report.hpp"
#include "core/sim/keys.hpp"

namespace shadowbox {

bool is_history(std::string_view memory);

/// With no ticks yet. `cause` is what cannot be saved.
std::string begin_history(std::string_view cause, std::string_view last_saved);
std::string_view cause_of(std::string_view history);
std::string_view last_saved_in(std::string_view history);

/// Adds a tick that began with the figures `before` and ended with `after`.
void add_to_history(std::string& history, Keys keys, const std::vector<BodyFigure>& before,
                    const std::vector<BodyFigure>& after);

/// Calls `play(keys, figures)` for each tick. The figures are null unless they differ from those that the
/// tick before left, as they do at first and after a body was placed by hand. They have only a place, a size
/// and whether they are gone.
void each_tick_in(std::string_view history,
                  const std::function<void(Keys, const std::vector<BodyFigure>*)>& play);

}  // namespace shadowbox
